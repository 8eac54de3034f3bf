"""Notices movement in a small copy of each frame, and ignores light, noise and camera drift."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.crops import halved
from vision.reading import Image

Array: TypeAlias = NDArray[Any]

_LONG_SIDE = 192
_SHORTEST_SIDE = 16
_DARKNESS = 24
# The offset keeps a sensor's noise in the dark from looking like detail.
_LOGARITHM = np.log(np.arange(256, dtype=np.float32) + _DARKNESS)

_LEAST_CHANGE = 0.07
_EDGE_ALLOWANCE = 0.25
_NOISE_ALLOWANCE = 4
_FEWEST_MOVING_PIXELS = 3
_NEW_LIGHT = 0.2
_SHARE_IN_NEW_LIGHT = 0.05
_FURTHEST_DRIFT = 3
# Drift brings new things in at the edges.
_INTERIOR = (slice(_FURTHEST_DRIFT + 1, -_FURTHEST_DRIFT - 1),) * 2


class Thumbnail:
    """A frame shrunk by `scale`, in `colour` and as `detail`.

    Detail is each pixel's grey against its neighbours', as a logarithm. Flicker, a cloud or a soft
    shadow scales both alike, and so leaves it as it was.
    """

    def __init__(self, image: Image) -> None:
        self.frame_shape = image.shape
        self.scale = _LONG_SIDE / max(image.shape[:2])
        size = [max(_SHORTEST_SIDE, round(side * self.scale)) for side in image.shape[1::-1]]
        self.colour = _shrunk(image, *size)
        grey = cv2.GaussianBlur(cv2.cvtColor(self.colour, cv2.COLOR_BGR2GRAY), (3, 3), 0)
        brightness = cv2.LUT(grey, _LOGARITHM)
        self.detail: Array = cv2.subtract(brightness, cv2.blur(brightness, (7, 7)))

    @property
    def is_dark(self) -> bool:
        """Whether there is too little light to see anything by."""
        return bool(self.colour.max() < _DARKNESS)


class Stillness:
    """A picture that later ones are held against, so that even slow movement adds up."""

    def __init__(self, start: Thumbnail) -> None:
        self._start = start
        self._drift = np.zeros(2)
        self._expect(start.detail)

    def holds(self, now: Thumbnail) -> bool:
        """Whether nothing has moved, except perhaps the whole picture by a little."""
        if now.frame_shape != self._start.frame_shape:
            return False
        if self._matches(now.detail):
            return True
        for _ in range(3):
            self._drift += _small_shift(self._expected, now.detail)
            self._expect(shifted(self._start.detail, *self._drift))
        return bool(np.hypot(*self._drift) <= _FURTHEST_DRIFT) and self._matches(now.detail)

    def _expect(self, detail: Array) -> None:
        self._expected = detail
        # A strong edge changes much for a tremor too small to matter.
        contrast = cv2.morphologyEx(detail, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        self._tolerance = _EDGE_ALLOWANCE * contrast[_INTERIOR]

    def _matches(self, detail: Array) -> bool:
        change = cv2.absdiff(detail, self._expected)[_INTERIOR]
        noise = float(np.median(change[::5, ::5]))
        moving = change > self._tolerance + (_LEAST_CHANGE + _NOISE_ALLOWANCE * noise)
        return bool(np.count_nonzero(moving) < _FEWEST_MOVING_PIXELS)


def is_lit_differently(now: Thumbnail, before: Thumbnail) -> bool:
    """Whether a good part of the picture is much brighter or darker than it was."""
    one, other = (cv2.LUT(picture.colour[::4, ::4], _LOGARITHM) for picture in (now, before))
    return bool(np.mean(cv2.absdiff(one, other) > _NEW_LIGHT) > _SHARE_IN_NEW_LIGHT)


def shifted(picture: Array, right: float, down: float) -> Array:
    """The picture moved, with its edges stretched to fill the gap."""
    matrix = np.array([[1, 0, right], [0, 1, down]], np.float64)
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _small_shift(before: Array, after: Array) -> Array:
    """One Lucas-Kanade step: how far right and down the picture moved, if by a pixel or so."""
    slopes = np.array(
        [
            cv2.Sobel(before, cv2.CV_32F, *order, scale=1 / 8)[_INTERIOR].ravel()
            for order in ((1, 0), (0, 1))
        ]
    )
    change = (before - after)[_INTERIOR].ravel()
    # The identity matrix holds a featureless picture where it is.
    return np.linalg.solve(slopes @ slopes.T + 0.01 * np.eye(2), slopes @ change)


def _shrunk(picture: Array, width: int, height: int) -> Array:
    # OpenCV halves a picture many times faster than it averages one to any other size.
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        picture = halved(picture)
    return cv2.resize(picture, (width, height))
