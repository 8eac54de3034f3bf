"""Frames in, readings out. Knows no game."""

from vision.images import ImageError, load_image
from vision.reader import Reader
from vision.reading import Reading

__all__ = ["ImageError", "Reader", "Reading", "load_image"]
