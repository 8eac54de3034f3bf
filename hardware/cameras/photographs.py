"""Plays photographs as a camera."""

import logging
import time
import warnings
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray

from hardware.cameras.base import CameraError, Frame
from hardware.cameras.pace import Pace
from hardware.cameras.scaling import shrink
from hardware.cameras.settings import FRAMES_PER_SECOND, CameraSettings

log = logging.getLogger(__name__)

# HEIC is listed so that a phone's pictures are skipped with a reason, not in silence.
PHOTO_SUFFIXES = {".bmp", ".heic", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}

_DARKEST_BLANK = 32  # Any darker, it would pass for a covered lens.
_BLANK_FRAMES = 1 * FRAMES_PER_SECOND
_PHOTO_FRAMES = 4 * FRAMES_PER_SECOND
_MOST_MEGAPIXELS = 100
_NOISE_LEVELS = 2
_NOISE_SHIFTS = 64


class Photographs:
    """Shows one photograph, or a folder of them in name order, round and round.

    Each comes after a second of empty tray, so that it counts as a new roll. Frames take the
    size of their photograph.
    """

    def __init__(
        self,
        path: Path,
        settings: CameraSettings,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._path = path
        self._longest_side = settings.picture_width
        self._files = _list_photos(path)
        self._random = np.random.default_rng(0)
        self._images = self._slide_show()
        self._pace = Pace(clock, sleep)

    def read(self) -> Frame:
        image = next(self._images, None)
        if image is None:
            raise CameraError(f"No photograph in {self._path} can be read: use JPEG or PNG.")
        return Frame(image, self._pace.advance(1 / FRAMES_PER_SECOND), is_recorded=True)

    def close(self) -> None:
        self._images = iter(())

    def _slide_show(self) -> Iterator[NDArray[np.uint8]]:
        while self._files:
            for file in list(self._files):
                photo = _decode(file)
                if photo is None:
                    self._files.remove(file)
                    continue
                photo = shrink(photo, self._longest_side)
                yield from self._with_noise(_empty_tray(photo), _BLANK_FRAMES)
                yield from self._with_noise(photo, _PHOTO_FRAMES)

    def _with_noise(self, image: NDArray[np.uint8], frames: int) -> Iterator[NDArray[np.uint8]]:
        # Sliding one tall sheet of noise costs far less than drawing a new one for each frame.
        height, width = image.shape[:2]
        sheet = self._random.integers(
            -_NOISE_LEVELS, _NOISE_LEVELS + 1, (height + _NOISE_SHIFTS, width, 3), np.int8
        )
        for frame in range(frames):
            noise = sheet[frame % _NOISE_SHIFTS :][:height]
            yield np.asarray(cv2.add(image, noise, dtype=cv2.CV_8U), np.uint8)


def _list_photos(path: Path) -> list[Path]:
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    # A Mac leaves a hidden "._name.jpg" beside each picture on a memory stick.
    photos = [
        file
        for file in files
        if file.suffix.lower() in PHOTO_SUFFIXES and not file.name.startswith(".")
    ]
    if not photos:
        raise CameraError(f"There are no photographs in {path}.")
    return photos


def _decode(file: Path) -> NDArray[np.uint8] | None:
    """Read the picture, turned upright by its EXIF tag."""
    try:
        if _is_too_large(file):
            _log_skipping(file, f"is larger than {_MOST_MEGAPIXELS} megapixels")
            return None
        # cv2.imread cannot open non-ASCII paths on Windows.
        image = cv2.imdecode(np.frombuffer(file.read_bytes(), np.uint8), cv2.IMREAD_COLOR)
    except (OSError, ValueError, cv2.error):
        image = None
    if image is None:
        _log_skipping(file, "cannot be read as a photograph")
        return None
    return np.asarray(image, np.uint8)


def _is_too_large(file: Path) -> bool:
    """Judge by the header alone, as a small file can hold a picture that fills the memory."""
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(file) as picture:
            return picture.width * picture.height > _MOST_MEGAPIXELS * 1_000_000
    except PIL.Image.DecompressionBombError:
        return True


@lru_cache(maxsize=1024)
def _log_skipping(file: Path, why: str) -> None:
    """Log a skipped file once, however often the camera is reopened."""
    log.warning("Skipped %s, which %s", file, why)


def _empty_tray(photo: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Make a blank in the colour of the photograph's table.

    It is a row taller. At the same size, whatever lies at the photograph's edge would seem to have
    reached in, like a hand.
    """
    height, width = photo.shape[:2]
    table = np.maximum(np.median(photo[::16, ::16], axis=(0, 1)), _DARKEST_BLANK)
    return np.full((height + 1, width, 3), table, np.uint8)
