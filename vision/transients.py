"""Finds hands, and dice in flight, in the frames between one rest of the tray and the next.

Either shows as something that is in neither the picture before nor the picture after.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.hands import edge_of, joined_to_edge
from vision.motion import Array

# One level is a change of 1% in the light. The offset allows for noise in the dark.
_LEVELS = (100 * np.log(1 + np.arange(256) / 24)).round().astype(np.uint8)
_LEAST_CHANGE = 10
_SHARP_STEP = 16
_DEEPEST_SHADOW = -80
_MOST_OF_THE_VIEW = 0.6
# Areas, in faces of a die, and lengths, in its width.
_SMALLEST_DIE, _LARGEST_DIE = 0.25, 4.0
_THINNEST_DIE, _LONGEST_DIE = 0.4, 3.5
_SMALLEST_HAND, _LARGEST_HANDFUL = 1.4, 12.0
_CLEAR_OF_THE_HAND = 1.5
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Transients:
    """What one frame shows: a mask of any `hand`, and where dice are moving clear of it.

    A frame that `is_quiet` has nothing else in it as large as a die.
    """

    hand: Array
    flights: list[tuple[float, float]]
    is_quiet: bool


class TransientFinder:
    """Searches small `pictures`, of which the first and last are of the tray at rest.

    `never_bare` masks where both of those have a die, so that the tray itself would seem new.
    """

    def __init__(self, pictures: Sequence[Array], die_width: float, never_bare: Array) -> None:
        self._pictures = pictures
        self._known = ~never_bare
        self._edge = edge_of(pictures[-1])
        self._width = die_width
        self._rests = _Rest(pictures[0]), _Rest(pictures[-1])
        self.found: dict[int, Transients] = {}
        """What is in each picture that has been searched."""

    def search(self, index: int) -> Transients:
        if index not in self.found:
            self.found[index] = self._search(index)
        return self.found[index]

    def _search(self, index: int) -> Transients:
        levels = _levels(self._pictures[index])
        from_first, from_last = (rest.compare(levels) for rest in self._rests)
        changed, solid = map(_closed, from_first & from_last & self._known)
        share = cv2.countNonZero(changed) / changed.size
        if not 0 < share < _MOST_OF_THE_VIEW:
            return Transients(np.zeros_like(changed), [], is_quiet=not share)
        reaching = joined_to_edge(changed, self._pictures[-1])
        _, labels, statistics, centres = cv2.connectedComponentsWithStats(solid)
        areas = statistics[:, cv2.CC_STAT_AREA] / self._width**2
        reaches = np.bincount(labels[reaching > 0], minlength=len(areas)) > 0
        is_hand = areas > np.where(reaches, _SMALLEST_HAND, _LARGEST_HANDFUL)
        hand = is_hand.take(labels.astype(np.intp)) & solid
        others = (areas > _SMALLEST_DIE) & ~is_hand
        die_sized = np.flatnonzero(others & (areas < _LARGEST_DIE))
        free = self._moving_freely(index, die_sized, labels, statistics, hand)
        flights = [(float(x), float(y)) for x, y in centres[list(free)]]
        return Transients(hand, flights, is_quiet=not others.any())

    def _moving_freely(
        self, index: int, blobs: Array, labels: Array, statistics: Array, hand: Array
    ) -> Iterator[int]:
        clearance = cv2.distanceTransform(1 - hand, cv2.DIST_L2, 3)
        for label in blobs:
            left, top, width, height, _ = statistics[label]
            box = np.s_[top : top + height, left : left + width]
            blob = labels[box] == label
            thinnest, longest = sorted(cv2.minAreaRect(np.argwhere(blob).astype(np.int32))[1])
            earlier, now = (_levels(self._pictures[at][box]) for at in (index - 1, index))
            if (
                not self._edge[box][blob].any()
                and thinnest + 1 > _THINNEST_DIE * self._width
                and longest < _LONGEST_DIE * self._width
                and clearance[box][blob].min() > _CLEAR_OF_THE_HAND * self._width
                and np.abs(now - earlier).max(axis=0)[blob].mean() > _LEAST_CHANGE
            ):
                yield label


class _Rest:
    """The tray at rest. A pixel may match any of its neighbours, since a camera trembles."""

    def __init__(self, picture: Array) -> None:
        self._levels = _levels(picture)
        self._darkest = _levels(cv2.erode(picture, _SQUARE)) - _LEAST_CHANGE
        self._brightest = _levels(cv2.dilate(picture, _SQUARE)) + _LEAST_CHANGE

    def compare(self, levels: Array) -> Array:
        """Return masks of all that has changed, and of what is more than a soft shadow."""
        light = np.median((levels[:, ::8, ::8] - self._levels[:, ::8, ::8]).reshape(3, -1), axis=1)
        levels = levels - light.astype(np.int16)[:, None, None]
        changed = ((levels > self._brightest) | (levels < self._darkest)).any(axis=0)
        change = levels - self._levels
        least, most = change.min(axis=0), change.max(axis=0)
        # A shadow darkens every colour, though the offset makes it darken the faint ones less.
        is_shade = (least > _DEEPEST_SHADOW) & (2 * most < least + _LEAST_CHANGE)
        is_sharp = cv2.morphologyEx(change[1], cv2.MORPH_GRADIENT, _SQUARE) > _SHARP_STEP
        return np.array([changed, changed & (is_sharp | ~is_shade)])


def _levels(picture: Array) -> Array:
    """Return the logarithm of each colour, as three planes."""
    return np.array(cv2.split(cv2.LUT(picture, _LEVELS)), np.int16)


def _closed(mask: Array) -> Array:
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, _SQUARE)
