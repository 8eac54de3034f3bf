"""Marks the camera against the children's word, so that the teacher sees how well it does."""

import logging
import sqlite3
from dataclasses import dataclass, replace

from kiosk.pictures import as_jpeg
from kiosk.store.readings import Kind, ReadingStore, Values
from vision.reading import Image

_log = logging.getLogger(__name__)

_KEPT_PICTURE_SIDE = 1280


@dataclass(frozen=True)
class Mark:
    """`asked` says that the camera was in doubt, so that `truth` was keyed in."""

    kind: Kind
    read: Values
    truth: Values
    asked: bool
    image: Image | None


class Scorecard:
    def __init__(self, readings: ReadingStore) -> None:
        self._readings = readings
        self._last: tuple[Mark, int | None] | None = None

    def mark(self, mark: Mark) -> None:
        self._store(mark, replacing=None)

    def correct(self, before: Values, after: Values) -> None:
        """The last thing marked was not `before` after all."""
        if self._last and sorted(self._last[0].truth) == sorted(before):
            mark, number = self._last
            self._store(replace(mark, truth=after), replacing=number)

    def _store(self, mark: Mark, replacing: int | None) -> None:
        # The move itself is stored already, and must not be reported as lost over this.
        try:
            misread = mark.asked or sorted(mark.read) != sorted(mark.truth)
            picture = None
            if misread and mark.image is not None and self._readings.keeps_pictures:
                picture = as_jpeg(mark.image, _KEPT_PICTURE_SIDE)
            number = self._readings.put(
                mark.kind,
                mark.read,
                mark.truth,
                asked=mark.asked,
                picture=picture,
                replacing=replacing,
            )
            self._last = mark, number
        except sqlite3.Error as error:
            _log.error("A reading could not be counted: %s", error)
