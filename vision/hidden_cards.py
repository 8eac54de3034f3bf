"""Tells when there may be more cards than those found: under another, or cut off by the frame."""

import itertools
from collections.abc import Iterator

import cv2
import numpy as np

from vision.bare_table import is_bare_table
from vision.crops import Pyramid, Quad, area, box_of, overlap
from vision.finder import Cover
from vision.networks import CARD_WIDTHS, STRIDE
from vision.reading import Card, Image

_MOST_OVERLAP = 0.08  # Of a card. Less is two cards touching, or an error in their corners.
_LEAST_SHARE = 0.08  # Of a card.
_TYPICAL_CELLS = 100  # The area of a card, when none is found to go by.
_MOST_SHARE = 0.4  # Of the picture. More is the table, which from afar is shaped like a card.
_DETAIL = 3  # A cover is enlarged this much, to follow the edges of cards between its cells.


def may_hide_cards(
    picture: Pyramid, cards: tuple[Card, ...], covers: list[Cover], others: list[Quad]
) -> bool:
    """Say whether there may be more cards than were found.

    `others` are the outlines of things that look like cards, and are known not to be.
    """
    found = [np.array(card.corners, np.float32) for card in cards]
    stacked = any(
        overlap(first, second) > _MOST_OVERLAP * area(first)
        for first, second in itertools.combinations(found, 2)
    )
    return stacked or any(
        not (found and is_bare_table(picture, patch, cover.cell / _DETAIL, found))
        for cover in _suitable(covers, found)
        for patch in _left_over(cover, found + others)
    )


def _suitable(covers: list[Cover], found: list[Quad]) -> Iterator[Cover]:
    """Yield the zooms that could see a missed card, which would be the size of those found.

    Once one sees them all well, a wider one would only blur their edges.
    """
    smallest, largest = CARD_WIDTHS
    for cover in sorted(covers, key=lambda cover: cover.cell):
        widths = [box_of(corners)[1] * STRIDE / cover.cell for corners in found]
        if not found or any(smallest < width < 1.3 * largest for width in widths):
            yield cover
        if found and max(widths) < largest:
            return


def _left_over(cover: Cover, found: list[Quad]) -> list[Image]:
    """Mask each solid patch of card outside those found, if together they are large enough."""
    chances = cv2.resize(cover.chances, None, fx=_DETAIL, fy=_DETAIL)
    left_over = (chances > 0.7).astype(np.uint8)
    outlines = [(corners + 0.5) / cover.cell * _DETAIL - 0.5 for corners in found]
    for outline in outlines:
        border = outline.round().astype(np.int32)
        cv2.fillConvexPoly(left_over, border, (0,))
        cv2.polylines(left_over, [border], True, (0,), thickness=_DETAIL)
    solid = cv2.morphologyEx(left_over, cv2.MORPH_OPEN, np.ones((_DETAIL, _DETAIL), np.uint8))
    card = min(map(cv2.contourArea, outlines), default=_TYPICAL_CELLS * _DETAIL**2)
    if solid.sum() <= _LEAST_SHARE * card or solid.mean() >= _MOST_SHARE:
        return []
    count, labels = cv2.connectedComponents(solid)
    return [np.asarray(labels == label, np.uint8) for label in range(1, count)]
