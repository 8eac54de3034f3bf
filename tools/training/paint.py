"""Painting on a canvas of blue, green and red floats from 0 to 1."""

import math

import cv2
import numpy as np

from vision.crops import UNIT_SQUARE, Floats, Quad, carry
from vision.reading import Image

WHITE: Floats = np.ones(3, np.float32)


def floats(array: object) -> Floats:
    return np.asarray(array, np.float32)


def to_canvas(image: Image) -> Floats:
    return floats(image) * np.float32(1 / 255)


def to_image(canvas: Floats) -> Image:
    return np.asarray(cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255), np.uint8)


def filled(height: int, width: int, colour: Floats) -> Floats:
    return floats(np.tile(colour, (1, width, 1)).repeat(height, axis=0))


def thrice(plane: Floats) -> Floats:
    """One channel as three. Much quicker to multiply by than a broadcast."""
    return floats(cv2.merge([plane] * 3))


def blurred(plane: Floats, sigma: float) -> Floats:
    if sigma > 3:
        side = int(sigma * 2.4) | 1
        return floats(cv2.blur(cv2.blur(plane, (side, side)), (side, side)))
    return floats(cv2.GaussianBlur(plane, (0, 0), max(sigma, 0.1)))


def resized(picture: Floats, width: float, height: float) -> Floats:
    size = max(1, round(width)), max(1, round(height))
    while picture.shape[1] > 1.8 * size[0] and picture.shape[0] > 1.8 * size[1]:
        half = picture.shape[1] // 2, picture.shape[0] // 2
        picture = floats(cv2.resize(picture, half))
    return floats(cv2.resize(picture, size))


def polygon(shape: tuple[int, ...], corners: Floats) -> Floats:
    """A mask of the polygon, with smooth edges."""
    mask = np.zeros(shape[:2], np.uint8)
    cv2.fillPoly(mask, [(corners * 16).astype(np.int32)], (255,), cv2.LINE_AA, shift=4)
    return to_canvas(mask)


def stroke(shape: tuple[int, ...], points: Floats, width: float) -> Floats:
    """A mask of a line with round ends."""
    mask = np.zeros(shape[:2], np.uint8)
    line = (points * 16).astype(np.int32)
    cv2.polylines(mask, [line], False, (255,), max(1, round(width)), cv2.LINE_AA, shift=4)
    return to_canvas(mask)


def rounded_box(width: int, height: int, radius: float) -> Floats:
    """A mask of a rectangle with rounded corners."""
    x = np.maximum(
        np.abs(np.arange(width, dtype=np.float32) - (width - 1) / 2) - width / 2 + radius, 0
    )
    y = np.maximum(
        np.abs(np.arange(height, dtype=np.float32) - (height - 1) / 2) - height / 2 + radius, 0
    )
    return floats(np.clip(radius + 0.5 - np.sqrt(x * x + (y * y)[:, None]), 0, 1))


def blend(canvas: Floats, paint: Floats, mask: Floats) -> None:
    """Lay a colour, or a picture of the canvas's size, over it wherever the mask is 1."""
    if paint.ndim == 1:
        paint = filled(mask.shape[0], mask.shape[1], paint)
    canvas += (paint - canvas) * thrice(mask)


def stamp(canvas: Floats, mask: Floats, paint: Floats, x: float, y: float) -> None:
    """Print a small mask with its centre at (x, y), in a colour or a picture of its size."""
    left, top = round(x - mask.shape[1] / 2), round(y - mask.shape[0] / 2)
    area = canvas[
        max(top, 0) : max(top + mask.shape[0], 0), max(left, 0) : max(left + mask.shape[1], 0)
    ]
    if area.size:
        part = np.s_[
            max(-top, 0) : max(-top, 0) + area.shape[0],
            max(-left, 0) : max(-left, 0) + area.shape[1],
        ]
        blend(area, paint if paint.ndim == 1 else paint[part], np.ascontiguousarray(mask[part]))


def paste(canvas: Floats, picture: Floats, mask: Floats, corners: Quad) -> None:
    """Lay a picture on the canvas, in perspective, with its outer corners at `corners`."""
    left, top = np.maximum(np.floor(corners.min(axis=0)) - 1, 0).astype(int)
    right, bottom = np.maximum(np.ceil(corners.max(axis=0)) + 2, 0).astype(int)
    area = canvas[top:bottom, left:right]
    if not area.size:
        return
    width, height = math.dist(corners[0], corners[1]), math.dist(corners[0], corners[3])
    if mask.shape[1] > 1.4 * width:
        picture, mask = (resized(part, 1.2 * width, 1.2 * height) for part in (picture, mask))
    source = floats(UNIT_SQUARE * mask.shape[::-1] - 0.5)
    transform = cv2.getPerspectiveTransform(source, floats(corners - (left, top)))
    size = area.shape[1], area.shape[0]
    warped = cv2.warpPerspective(picture, transform, size, borderMode=cv2.BORDER_REPLICATE)
    blend(area, floats(warped), floats(cv2.warpPerspective(mask, transform, size)))


def cast_shadow(canvas: Floats, outline: Floats, softness: float, passed: Floats) -> None:
    """Darken the hull of `outline`, where only the fraction `passed` of each colour arrives."""
    left, top = np.maximum(outline.min(axis=0) - 3 * softness - 2, 0).astype(int)
    right, bottom = np.maximum(outline.max(axis=0) + 3 * softness + 2, 0).astype(int)
    area = canvas[top:bottom, left:right]
    if area.size:
        hull = floats(cv2.convexHull(floats(outline - (left, top)))).reshape(-1, 2)
        mask = blurred(polygon(area.shape, hull), softness)
        area *= 1 - thrice(mask) * filled(area.shape[0], area.shape[1], 1 - passed)


def within(quad: Quad, points: object) -> Floats:
    """Points given as fractions of the way across and down `quad`, in the canvas's pixels."""
    return carry(floats(points), UNIT_SQUARE, quad)
