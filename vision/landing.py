"""Tells a die that has just landed from one that lay there all along."""

from collections.abc import Sequence

import numpy as np

from vision.motion import Thumbnail
from vision.reading import Die

_FAINTEST_TRACE = 0.35
_SAME_SURFACE = 0.3


def has_landed(die: Die, now: Thumbnail, earlier: Sequence[Thumbnail]) -> bool:
    """Whether the die's place was bare tray in any earlier picture. Hidden is not bare."""
    x, y, width = (length * now.scale for length in (*die.centre, die.width))
    rows, columns = np.indices(now.detail.shape)
    distance = np.hypot(columns + 0.5 - x, rows + 0.5 - y) / width
    face = np.nonzero(distance < 0.5)
    around = np.nonzero((distance > 1.1) & (distance < 1.3))
    if not face[0].size or not around[0].size:
        return False
    pictures = [now, *earlier]
    faces = np.array([picture.colour[face] for picture in pictures], np.float32)
    surfaces = np.median([picture.colour[around] for picture in pictures], axis=1)
    brightness = surfaces.mean(axis=1) + 1
    traces = np.abs(faces - surfaces[:, None]).mean(axis=(1, 2)) / brightness
    same_surface = np.abs(surfaces - surfaces[0]).max(axis=1) < _SAME_SURFACE * brightness[0]
    return bool(np.any(same_surface & (traces < _FAINTEST_TRACE * traces[0])))
