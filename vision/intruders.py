"""Tells when something lies among the deck's cards that may be another, with its corners hidden.

Such a thing has sharp edges, is no longer than a card, and is not a part of the table's pattern.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import Pyramid, Quad, box, box_of
from vision.deck_design import HEIGHT, WIDTH
from vision.reading import Image, Reading

# The picture is shrunk until a pixel is a millimetre, and these lengths are in either.
_REACH = (WIDTH + 20, HEIGHT)
_CLEARANCE = 3
_THINNEST, _LONGEST = 5, 105
_LEAST_LENGTH = 14
# Against the brightness of a card, and against the table's own edges.
_FAINTEST_EDGE = 0.25
_ABOVE_THE_GRAIN = 1.7
_DENSER_THAN_THE_TABLE = 3
_SQUARE = np.ones((3, 3), np.uint8)

_Mask = NDArray[np.uint8]


def has_intruder(grey: Pyramid, found: Reading) -> bool:
    """Whether anything but what was `found` lies within a card's length of its deck cards."""
    cards = [np.array(card.corners, np.float32) for card in found.deck_cards]
    if not cards:
        return False
    scale = min(1, WIDTH * len(cards) / sum(box_of(card)[1] for card in cards))
    small = grey.scaled(scale)
    known = [*cards, *(np.array(card.corners, np.float32) for card in found.cards)]
    # A die's sides and shadow reach well beyond its top.
    known += [box(np.array(die.centre), *[2.6 * die.width] * 2, 0) for die in found.dice]
    table = 1 - _mask(small, [_grown(each * scale, _CLEARANCE, _CLEARANCE) for each in known])
    near = _mask(small, [_grown(card * scale, *_REACH) for card in cards]) & table
    if not near.any():
        return False
    white = np.percentile(small[_mask(small, [card * scale for card in cards]) > 0], 80)
    steps = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, _SQUARE)
    least = max(_FAINTEST_EDGE * white, _ABOVE_THE_GRAIN * np.percentile(steps[near > 0], 80))
    close, far = _lengths_of_things(np.asarray((steps > least) & table, np.uint8), near)
    elsewhere = max(int(table.sum()) - int(near.sum()), 1)
    return bool(
        close >= _LEAST_LENGTH and close / near.sum() > _DENSER_THAN_THE_TABLE * far / elsewhere
    )


def _lengths_of_things(edges: _Mask, near: _Mask) -> tuple[float, float]:
    """Their total length near the cards, and elsewhere. A wall is too long, and a seam too thin."""
    close = far = 0.0
    for outline in cv2.findContours(edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        _, sides, _ = cv2.minAreaRect(outline)
        is_hole = cv2.contourArea(outline, oriented=True) > 0
        if min(sides) >= _THINNEST and math.hypot(*sides) <= _LONGEST and not is_hole:
            if near[outline[:, 0, 1], outline[:, 0, 0]].mean() > 0.5:
                close += max(sides)
            else:
                far += max(sides)
    return close, far


def _grown(quad: Quad, across: float, down: float) -> Quad:
    _, width, height, _ = box_of(quad)
    sideways = (quad[[1, 1, 2, 2]] - quad[[0, 0, 3, 3]]) * np.array([[-1], [1], [1], [-1]])
    downwards = (quad[[3, 2, 2, 3]] - quad[[0, 1, 1, 0]]) * np.array([[-1], [-1], [1], [1]])
    return np.asarray(quad + sideways * across / width + downwards * down / height, np.float32)


def _mask(picture: Image, quads: Sequence[Quad]) -> _Mask:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for quad in quads:
        cv2.fillConvexPoly(mask, quad.round().astype(np.int32), [1])
    return mask
