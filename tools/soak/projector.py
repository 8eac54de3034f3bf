"""Stands in for a webcam's driver, inside the real camera process."""

import os
import time
from itertools import cycle
from pathlib import Path

import cv2

from hardware.cameras.base import Frame
from hardware.cameras.pace import Pace
from hardware.cameras.settings import FRAMES_PER_SECOND

FILM_VARIABLE = "MATHTRAY_SOAK_FILM"


class Projector:
    """Decodes a JPEG for each frame, as a webcam's driver does, round and round in real time."""

    def __init__(self, *_device_and_settings: object) -> None:
        self._files = cycle(sorted(Path(os.environ[FILM_VARIABLE]).iterdir()))
        self._pace = Pace(time.monotonic, time.sleep)

    def read(self) -> Frame:
        return Frame(cv2.imread(str(next(self._files))), self._pace.advance(1 / FRAMES_PER_SECOND))

    def close(self) -> None:
        pass
