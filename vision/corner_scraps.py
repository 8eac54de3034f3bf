"""Finds what is left of a card's four bullseyes when a cover down its middle takes a part of each.

Under white paper on a white table, nothing else shows. Pictures are given at a pixel a millimetre.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.deck_design import BULLSEYE_RADII, BULLSEYES
from vision.odd_patches import Mask
from vision.reading import Image

# Millimetres. The outer edges of the rings are what shows.
_ACROSS = 2 * BULLSEYES[2][0] + BULLSEYE_RADII[-1]
_DOWN = 2 * BULLSEYES[2][1]
_LEEWAY = 4.5
_LONGEST = 14  # A ring, with the points that are printed beside it.
_ELBOW_ROOM = 15
_FAINTEST = 0.15  # Against the card around it.
# More specks than these are the table's pattern.
_MOST_NEIGHBOURS, _MOST_SCRAPS = 3, 24
_MOST_MARKS = 500  # Bounds the time spent on a carpet.
_WINDOW = np.ones((5, 5), np.uint8)


def has_corner_scraps(grey: Image, near: Mask) -> bool:
    """Whether four specks of ink, within `near`, lie like the corners of a card."""
    scraps = _scraps(grey, near)
    if len(scraps) > _MOST_SCRAPS:
        return False
    steps = scraps - scraps[:, None]
    for start, end in np.argwhere(np.abs(np.abs(steps) - _DOWN) < _LEEWAY):
        across = 1j * _ACROSS * steps[start, end] / abs(steps[start, end])
        if (np.abs(steps[[start, end]] - across).min(axis=1) < _LEEWAY).all():
            return True
    return False


def _scraps(grey: Image, near: Mask) -> NDArray[np.complex128]:
    """The middles of the small dark marks that have few others about them."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _WINDOW)
    ink = np.asarray(grey < cv2.convertScaleAbs(paper, alpha=1 - _FAINTEST), np.uint8) & near
    marks = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    boxes = np.array([cv2.boundingRect(mark) for mark in marks if len(mark) > 2]).reshape(-1, 4)
    left, top, width, height = boxes[:_MOST_MARKS].T
    middles = left + width / 2 + 1j * (top + height / 2)
    neighbours = (np.abs(middles - middles[:, None]) < _ELBOW_ROOM).sum(axis=1) - 1
    return np.asarray(
        middles[(np.maximum(width, height) <= _LONGEST) & (neighbours <= _MOST_NEIGHBOURS)]
    )
