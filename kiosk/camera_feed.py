"""The thread that keeps the camera open and passes on what the watcher sees."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Self

from hardware.cameras.base import Camera, CameraError, Frame
from vision.reading import Image, Reading
from vision.watcher import Sighting, Watcher

_log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 0.25
_LONGEST_RETRY_SECONDS = 2.0
_SECONDS_TO_STOP = 3.0
_UNEXPECTED = "The camera stopped working. Check its cable."


class CameraFeed:
    """Watches the tray from entering this context until leaving it, whatever the camera does.

    The callbacks run on the feed's thread, so they should only enqueue. `on_trouble` gets a
    sentence for the teacher when frames stop, and `None` when they flow again. `wait` replaces
    the pause before the camera is reopened.
    """

    def __init__(
        self,
        open_camera: Callable[[], Camera],
        read: Callable[[Image], Reading],
        on_sighting: Callable[[Sighting], None],
        on_trouble: Callable[[str | None], None],
        *,
        wait: Callable[[float], object] | None = None,
    ) -> None:
        self._open_camera = open_camera
        self._read = read
        self._on_sighting = on_sighting
        self._on_trouble = on_trouble
        self._stopping = threading.Event()
        self._reopening = threading.Event()
        self._wait = wait or self._stopping.wait
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._retry_seconds = _FIRST_RETRY_SECONDS
        self._trouble: str | None = None
        self._last_fault: str | None = None
        self._progress = threading.Condition()
        self._frames_seen = 0
        self._last_settled_frame = 0

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._progress:
            self._stopping.set()
            self._progress.notify_all()
        # A camera can hang inside its driver, and must not take the station's exit with it.
        self._thread.join(_SECONDS_TO_STOP)

    def reopen(self) -> None:
        """Close the camera and open it again. Dice that lie there then are not a new roll."""
        self._reopening.set()

    def wait_until_read(self, done: Callable[[], bool], timeout: float) -> bool:
        """Block until `done()`, and then until the tray is at rest and has been reported.

        Returns false if that takes more than `timeout` seconds, or the feed stops.
        """
        fresh_frame: int | None = None

        def is_read() -> bool:
            nonlocal fresh_frame
            if fresh_frame is None and done():
                # The next frame to be counted may have been taken already.
                fresh_frame = self._frames_seen + 2
            return fresh_frame is not None and self._last_settled_frame >= fresh_frame

        with self._progress:
            self._progress.wait_for(lambda: self._stopping.is_set() or is_read(), timeout)
            return is_read()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._reopening.clear()
            try:
                with closing(self._open_camera()) as camera:
                    self._watch(camera)
            except CameraError as error:
                self._retry_after(str(error))
            except Exception as error:
                self._log_once("The camera failed", error)
                self._retry_after(_UNEXPECTED)

    def _watch(self, camera: Camera) -> None:
        watcher = Watcher(self._read_or_doubt)
        while not (self._stopping.is_set() or self._reopening.is_set()):
            frame = camera.read()
            self._retry_seconds = _FIRST_RETRY_SECONDS
            self._report_trouble(None)
            try:
                self._hand_over(watcher, frame)
            except Exception as error:
                self._log_once("A frame could not be watched", error)
                watcher = Watcher(self._read_or_doubt)

    def _hand_over(self, watcher: Watcher, frame: Frame) -> None:
        sighting = watcher.see(frame.image, frame.at)
        if sighting is not None:
            self._on_sighting(sighting)
        with self._progress:
            self._frames_seen += 1
            if watcher.settled:
                self._last_settled_frame = self._frames_seen
            self._progress.notify_all()

    def _read_or_doubt(self, image: Image) -> Reading:
        try:
            return self._read(image)
        except Exception as error:
            self._log_once("The tray could not be read", error)
            return Reading(sure=False)

    def _retry_after(self, trouble: str) -> None:
        self._report_trouble(trouble)
        self._wait(self._retry_seconds)
        self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY_SECONDS)

    def _report_trouble(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            self._trouble = trouble
            self._on_trouble(trouble)

    def _log_once(self, what: str, error: Exception) -> None:
        """Log a fault, but not again for every frame that repeats it."""
        if repr(error) != self._last_fault:
            self._last_fault = repr(error)
            _log.error(what, exc_info=error)
