"""The second opinion on a die: do its pips, one by one, form a pattern that dice have?"""

import cv2
import numpy as np

from vision.crops import Floats

_LEAST_PEAK = 0.45
_NEIGHBOURS = np.ones((3, 3), np.float32)
_RIGHTWARDS = np.array([(-1, 0, 1)] * 3, np.float32)
_TOLERANCE = 0.09  # Of the face's width.


def pips_in(chances: Floats) -> Floats:
    """The (x, y) of each peak in a map, in cells."""
    peaks = (chances > _LEAST_PEAK) & (chances >= cv2.dilate(chances, _NEIGHBOURS))
    rows, columns = np.nonzero(peaks)
    # The centre of gravity of a peak's neighbours places it between cells.
    mass, across, down = (
        cv2.filter2D(chances, -1, weights, borderType=cv2.BORDER_CONSTANT)[rows, columns]
        for weights in (_NEIGHBOURS, _RIGHTWARDS, _RIGHTWARDS.T)
    )
    return np.array([columns + across / mass, rows + down / mass], np.float32).T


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
