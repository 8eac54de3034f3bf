"""Notices movement in a small copy of each frame, and ignores light, noise and camera drift."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Image

Array: TypeAlias = NDArray[Any]

_LONG_SIDE = 192
_SHORTEST_SIDE = 16
# The offset keeps a sensor's noise in the dark from looking like detail.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 24)
_LEAST_CHANGE = 0.07
_EDGE_ALLOWANCE = 0.2
_FEWEST_MOVING_PIXELS = 3
_FURTHEST_DRIFT = 3.0
_MARGIN = 4


class Thumbnail:
    """A frame shrunk by `scale`, in `colour` and as `detail`.

    Detail is each pixel's grey against its neighbours', as a logarithm. Flicker, a cloud or a soft
    shadow scales both alike, and so leaves it as it was.
    """

    def __init__(self, image: Image) -> None:
        self.frame_shape = image.shape
        self.scale = _LONG_SIDE / max(image.shape[:2])
        size = [max(_SHORTEST_SIDE, round(side * self.scale)) for side in image.shape[1::-1]]
        # Sampling to twice the size and halving that is far cheaper than averaging every pixel.
        sampled = cv2.resize(image, (2 * size[0], 2 * size[1]))
        self.colour = cv2.resize(sampled, size, interpolation=cv2.INTER_AREA)
        grey = cv2.GaussianBlur(cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY), (3, 3), 0)
        brightness = cv2.LUT(grey, _LOGARITHM)
        self.detail = cv2.subtract(brightness, cv2.blur(brightness, (9, 9)))


class Stillness:
    """A picture that later ones are held against, so that even slow movement adds up."""

    def __init__(self, start: Thumbnail) -> None:
        self._start = start.detail
        self._expect(start.detail)

    def holds(self, now: Thumbnail) -> bool:
        """Whether nothing has moved, except perhaps the whole picture by a little."""
        if self._matches(now.detail):
            return True
        drift = shift_between(self._start, now.detail)
        if np.hypot(*drift) > _FURTHEST_DRIFT:
            return False
        self._expect(shifted(self._start, drift))
        return self._matches(now.detail)

    def _expect(self, detail: Array) -> None:
        self._expected = detail
        # A strong edge changes much for a tremor too small to matter.
        self._tolerance = _LEAST_CHANGE + _EDGE_ALLOWANCE * local_contrast(detail)

    def _matches(self, detail: Array) -> bool:
        changed = cv2.absdiff(detail, self._expected) > self._tolerance
        return int(changed[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN].sum()) < _FEWEST_MOVING_PIXELS


def local_contrast(picture: Array) -> Array:
    """The range of values round each pixel."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def shift_between(before: Array, after: Array) -> tuple[float, float]:
    """How far right and down a thumbnail's detail has moved as a whole."""
    (right, down), _ = cv2.phaseCorrelate(before, after)
    return right, down


def shifted(picture: Array, shift: tuple[float, float]) -> Array:
    """The picture moved right and down."""
    matrix = np.array([[1, 0, shift[0]], [0, 1, shift[1]]], np.float64)
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
