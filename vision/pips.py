"""The second opinion on a die: do its pips, one by one, form a pattern that dice have?"""

import cv2
import numpy as np

from vision.crops import Floats

_LEAST_PEAK = 0.45
_TOLERANCE = 0.09  # Of the face's width.


def pips_in(chances: Floats) -> Floats:
    """The (x, y) of each peak in a map, in cells."""
    peaks = (chances > _LEAST_PEAK) & (chances >= cv2.dilate(chances, np.ones((3, 3), np.uint8)))
    found = []
    padded = np.pad(chances, 1)
    for row, column in np.argwhere(peaks):
        around = padded[row : row + 3, column : column + 3]
        shift = np.array([around.sum(axis=0), around.sum(axis=1)]) @ (-1, 0, 1) / around.sum()
        found.append(np.add(shift, (column, row)))
    return np.array(found, np.float32).reshape(-1, 2)


def is_legal(pips: Floats) -> bool:
    """Whether pips, measured in face widths from the face's centre, are laid out as on a die.

    Every face looks the same after half a turn, and foreshortening does not change that.
    """
    if not 1 <= len(pips) <= 6 or np.linalg.norm(pips.mean(axis=0)) > 1.5 * _TOLERANCE:
        return False
    pips = pips - pips.mean(axis=0)
    to_opposite = np.linalg.norm(pips[:, None] + pips[None], axis=2).min(axis=1)
    if to_opposite.max() > _TOLERANCE * 1.5:
        return False
    reach = np.linalg.norm(pips, axis=1)
    central = int((reach < _TOLERANCE).sum())
    if central != len(pips) % 2 or reach.max() > 0.65:
        return False
    # From four up, pips fill a square; a row of them is something else.
    return len(pips) < 4 or bool(np.linalg.svd(pips, compute_uv=False)[1] > 0.22)
