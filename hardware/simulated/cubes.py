"""Draws dice as rounded cubes, seen in perspective from above the middle of the tray."""

import math
from collections.abc import Sequence
from itertools import product
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.simulated.scene import DIE_WIDTH, HEIGHT, WIDTH, Die, Picture

_Vectors: TypeAlias = NDArray[np.float64]

_LENS = np.array([WIDTH / 2, HEIGHT / 2, 1500.0])
_TO_LIGHT = np.array([-0.3, -0.36, 0.88])
_IVORY = np.array([236.0, 246.0, 252.0])
_INK = np.array([36.0, 30.0, 30.0])
_SUBPIXEL_BITS = 4

# Shapes are measured in half-widths of a die.
_ROUNDING = 0.26
_ANGLES = (np.arange(24) + 0.5) * math.tau / 24
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def draw_dice(canvas: Picture, dice: Sequence[Die]) -> None:
    """Draw the dice and their shadows, the highest last."""
    cubes = [_Cube(die) for die in sorted(dice, key=lambda die: die.lift)]
    for cube in cubes:
        cube.cast_shadow(canvas)
    for cube in cubes:
        cube.draw(canvas)


class _Cube:
    def __init__(self, die: Die) -> None:
        self._die = die
        axle = np.array([math.sin(die.heading), -math.cos(die.heading), 0])
        self._axes = _rotation(axle * die.tumble) @ _rotation(np.array([0, 0, die.turn]))
        # A tilted die stands on an edge or a corner, which raises its centre.
        stance = (1 - _ROUNDING) * np.abs(self._axes[2]).sum() + _ROUNDING
        self._centre = np.array([die.place.real, die.place.imag, die.lift + stance * DIE_WIDTH / 2])

    def cast_shadow(self, canvas: Picture) -> None:
        corners = self._in_tray(0.95 * np.array(list(product((-1, 1), repeat=3))))
        outline = corners[:, :2] - corners[:, 2:] * _TO_LIGHT[:2] / _TO_LIGHT[2]
        softness = 4 + self._die.lift / 14
        left, top = np.maximum(outline.min(axis=0) - 3 * softness, 0).astype(int)
        right, bottom = np.maximum(outline.max(axis=0) + 3 * softness, 0).astype(int)
        felt = canvas[top:bottom, left:right]
        if felt.size:
            light = np.full_like(felt, 255)
            _fill(light, outline - (left, top), np.full(3, 135 + self._die.lift / 3))
            blur = (round(3 * softness) | 1,) * 2
            felt[:] = cv2.multiply(felt, cv2.blur(cv2.blur(light, blur), (5, 5)), scale=1 / 255)

    def draw(self, canvas: Picture) -> None:
        faces = [(value, axes) for value, axes in self._faces() if self._is_visible(axes[2])]
        body = np.vstack([_slice(math.pi / 4) @ axes for _, axes in self._faces()])
        _fill(canvas, self._seen(body), _IVORY * 0.66)
        for value, axes in sorted(faces, key=lambda face: self._brightness(face[1][2])):
            brightness = self._brightness(axes[2])
            # Slices that shrink and brighten towards the flat of the face round off its edges.
            for slope, dimming in ((0.75, 0.86), (0.5, 0.93), (0.25, 0.97), (0, 1)):
                _fill(canvas, self._seen(_slice(slope) @ axes), _IVORY * brightness * dimming)
            for pip in _PIPS[value]:
                outline = 0.49 * np.array(pip) + 0.165 * _CIRCLE
                _fill(canvas, self._seen(_at_height(outline, 1) @ axes), _INK * brightness)

    def _faces(self) -> list[tuple[int, _Vectors]]:
        """Each face's value and axes, the last pointing outwards. Opposite faces add up to 7."""
        top = self._die.value
        sides = [value for value in (1, 2, 3) if value not in (top, 7 - top)]
        faces = []
        for shift, value in enumerate([top, *sides]):
            axes = np.roll(np.eye(3), shift, axis=0)
            faces += [(value, axes), (7 - value, -axes)]
        return faces

    def _is_visible(self, normal: _Vectors) -> bool:
        return bool((self._axes @ normal) @ (_LENS - self._in_tray(normal)) > 0)

    def _brightness(self, normal: _Vectors) -> float:
        return 0.66 + 0.37 * max(0, float((self._axes @ normal) @ _TO_LIGHT))

    def _in_tray(self, points: _Vectors) -> _Vectors:
        return np.asarray(self._centre + points @ self._axes.T * (DIE_WIDTH / 2))

    def _seen(self, points: _Vectors) -> _Vectors:
        rays = self._in_tray(points) - _LENS
        return np.asarray(_LENS[:2] - rays[:, :2] * _LENS[2] / rays[:, 2:])


def _rotation(axle: _Vectors) -> _Vectors:
    return np.asarray(cv2.Rodrigues(axle.astype(np.float64))[0], np.float64)


def _slice(slope: float) -> _Vectors:
    """The rounded square where a face's edge has curved away by `slope`."""
    outline = (0.95 - _ROUNDING) * np.sign(_CIRCLE) + (0.05 + _ROUNDING * math.sin(slope)) * _CIRCLE
    return _at_height(outline, 1 - _ROUNDING * (1 - math.cos(slope)))


def _at_height(outline: _Vectors, height: float) -> _Vectors:
    return np.column_stack([outline, np.full(len(outline), height)])


def _fill(canvas: Picture, points: _Vectors, colour: _Vectors) -> None:
    hull = cv2.convexHull((points * 2**_SUBPIXEL_BITS).astype(np.int32))
    cv2.fillConvexPoly(canvas, hull, colour.tolist(), cv2.LINE_AA, _SUBPIXEL_BITS)
