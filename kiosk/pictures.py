"""Frames as JPEGs, for pages and for keeping."""

import cv2

from vision.reading import Image


def as_jpeg(image: Image, longest_side: int) -> bytes:
    scale = min(1, longest_side / max(image.shape[:2]))
    size = [max(1, round(side * scale)) for side in image.shape[1::-1]]
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()
