"""Where the tray is in the picture, so that all else can be blanked."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Image, Point

_SMALLEST_OUTLINE = 0.02
_SMALLEST_FOUND = 0.15
_SEARCH_SIDE = 400
_EDGE_STRENGTHS = (25, 50, 100)
_LEAST_SOLIDITY = 0.6
_ROUND = 0.88
# The top of a die against the wall shows beyond the tray's floor.
_MARGIN = 1.04


@dataclass(frozen=True)
class Outline:
    """Four corners in order round the tray, as shares of the picture's width and height."""

    corners: tuple[Point, ...]

    def __post_init__(self) -> None:
        if len(self.corners) != 4 or not all(0 <= n <= 1 for point in self.corners for n in point):
            raise ValueError("The tray needs four corners inside the picture.")
        points = np.array(self.corners, np.float32)
        if not cv2.isContourConvex(points):
            raise ValueError("The corners are crossed or folded in. Put one at each corner.")
        if cv2.contourArea(points) < _SMALLEST_OUTLINE:
            raise ValueError("That outline is too small. Bring the camera closer to the tray.")

    def cut_out(self, image: Image) -> Image:
        """The tray's part of the picture, in which anything beside the tray is black."""
        rows, columns, mask = _stencil(self.corners, *image.shape[:2])
        return np.asarray(cv2.copyTo(image[rows, columns], mask), np.uint8)

    def distance_to(self, other: "Outline") -> float:
        """How far its furthest-moved corner is from the nearest of the other's."""
        return max(min(math.dist(a, b) for b in other.corners) for a in self.corners)


WHOLE_PICTURE = Outline(((0, 0), (1, 0), (1, 1), (0, 1)))


def find_tray(image: Image) -> Outline | None:
    """The large, plain, walled-in area in the middle of the picture, if there is one."""
    scale = _SEARCH_SIDE / max(image.shape[:2])
    size = [max(8, round(side * scale)) for side in image.shape[1::-1]]
    # The median takes away grain and weave, and leaves the walls.
    small = cv2.medianBlur(cv2.resize(image, size, interpolation=cv2.INTER_AREA), 7)
    for strength in _EDGE_STRENGTHS:
        edges = cv2.dilate(cv2.Canny(small, strength, 2 * strength), np.ones((3, 3), np.uint8))
        floor = _enclosed_floor(np.asarray(edges == 0, np.uint8))
        if floor is not None:
            return _outline_round(floor, size)
    return None


def _enclosed_floor(plain: NDArray[np.uint8]) -> NDArray[np.int32] | None:
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(plain, connectivity=4)
    middle = (plain.shape[1] / 2, plain.shape[0] / 2)
    # The tray may be cut by a side of the picture. What reaches a corner of it is the table.
    table = labels[[0, 0, -1, -1], [0, -1, 0, -1]]
    for label in 1 + np.argsort(-statistics[1:, cv2.CC_STAT_AREA])[:3]:
        area = statistics[label, cv2.CC_STAT_AREA]
        if label in table or area < _SMALLEST_FOUND * plain.size:
            continue
        hull = cv2.convexHull(cv2.findNonZero(np.asarray(labels == label, np.uint8)))
        is_solid = area >= _LEAST_SOLIDITY * cv2.contourArea(hull)
        if is_solid and cv2.pointPolygonTest(hull, middle, measureDist=False) > 0:
            return np.asarray(hull, np.int32)
    return None


def _outline_round(hull: NDArray[np.int32], size: list[int]) -> Outline | None:
    corners = cv2.boxPoints(cv2.minAreaRect(hull))
    # Every rectangle fits a round tray about as well, and the upright one holds still.
    if cv2.contourArea(hull) < _ROUND * cv2.contourArea(corners):
        left, top, wide, tall = cv2.boundingRect(hull)
        corners = np.array([(0, 0), (wide, 0), (wide, tall), (0, tall)]) + np.array([left, top])
    middle = corners.mean(axis=0)
    corners = np.clip((middle + _MARGIN * (corners - middle)) / size, 0, 1)
    try:
        return Outline(tuple((round(float(x), 4), round(float(y), 4)) for x, y in corners))
    except ValueError:
        return None


@lru_cache(maxsize=2)
def _stencil(corners: tuple[Point, ...], height: int, width: int) -> tuple[slice, slice, Image]:
    points = np.round(np.array(corners) * (width - 1, height - 1)).astype(np.int32)
    left, top, wide, tall = cv2.boundingRect(points)
    mask = np.zeros((tall, wide), np.uint8)
    cv2.fillConvexPoly(mask, points - np.array([left, top], np.int32), [1])
    return slice(top, top + tall), slice(left, left + wide), mask
