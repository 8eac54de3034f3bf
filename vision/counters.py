"""Tells when something round and die-sized, such as a counter, lies on a table that seems bare.

The finder is taught to pass over dots and blots, and so misses many such things. Other shapes are
left to it, because a piece of tape or a stain would otherwise cast a doubt for ever.
"""

import math

import cv2
import numpy as np

from vision.crops import Pyramid
from vision.reading import Image

# The picture is shrunk to this long side, and the other lengths are in its pixels.
_SIDE = 160
_NARROWEST, _WIDEST = 5, 30
_SURROUNDINGS = 2 * _WIDEST + 1
_LEAST_CONTRAST = 30  # Levels, in any one colour.
_LEAST_SHARPNESS = 0.55  # The share of its contrast that is reached within its outline's pixels.
_LEAST_ROUNDNESS = 0.76  # The share that it fills of the circle round it. A square fills 0.64.
_MOST_THINGS = 8  # More are the table's pattern.
_SQUARE = np.ones((3, 3), np.uint8)


def has_counter(picture: Pyramid) -> bool:
    scale = _SIDE / max(picture.width, picture.height)
    if scale > 1 or scale * min(picture.width, picture.height) < _WIDEST:
        return False
    small = picture.scaled(scale)
    contrast = cv2.absdiff(small, cv2.medianBlur(small, _SURROUNDINGS)).max(axis=2)
    steps = cv2.morphologyEx(contrast, cv2.MORPH_GRADIENT, _SQUARE)
    unlike = cv2.morphologyEx(
        (contrast > _LEAST_CONTRAST).astype(np.uint8), cv2.MORPH_OPEN, _SQUARE
    )
    outlines = cv2.findContours(unlike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    return len(outlines) <= _MOST_THINGS and any(
        _is_small_disc(outline) and _stands_out(outline, contrast, steps) for outline in outlines
    )


def _is_small_disc(outline: cv2.typing.MatLike) -> bool:
    _, radius = cv2.minEnclosingCircle(outline)
    is_round = cv2.contourArea(outline) > _LEAST_ROUNDNESS * math.pi * radius**2
    return is_round and _NARROWEST <= 2 * radius + 1 <= _WIDEST


def _stands_out(outline: cv2.typing.MatLike, contrast: Image, steps: cv2.typing.MatLike) -> bool:
    """Say whether a patch is clear of the picture's edge, and sharper than light or shade is."""
    x, y = outline[:, 0].T
    height, width = contrast.shape
    if min(x.min(), y.min(), width - 1 - x.max(), height - 1 - y.max()) == 0:
        return False
    inside = np.median(contrast[y.min() : y.max() + 1, x.min() : x.max() + 1])
    return bool(np.percentile(steps[y, x], 25) > _LEAST_SHARPNESS * inside)
