"""Runs the thread that looks after the records while the station runs."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kiosk.maintenance.service import Maintenance
from kiosk.station.loop import Station
from kiosk.store.repeated_error import RepeatedError
from kiosk.system.memory import release_freed_memory

_log = logging.getLogger(__name__)

_SECONDS_BETWEEN_ROUNDS = 5 * 60
_SECONDS_BETWEEN_BATCHES = 0.2
_SECONDS_TO_STOP = 3  # Whatever is cut short is done again at the next start.


@contextmanager
def housekeeping(records: Maintenance, station: Station) -> Iterator[None]:
    """Tidy and pack at once, and then every few minutes until the block ends."""
    stop = threading.Event()

    def pack_for(seconds: float) -> bool:
        """Pack in batches, with gaps for the teacher's work. Says whether more may be due."""
        deadline = time.monotonic() + seconds
        while records.pack_some(station):
            if stop.wait(_SECONDS_BETWEEN_BATCHES) or time.monotonic() > deadline:
                return True
        return False

    def go_round() -> None:
        failure = RepeatedError(_log, "Looking after the records hit a fault")
        while True:
            try:
                records.tidy(station)
                is_behind = pack_for(_SECONDS_BETWEEN_ROUNDS)
                failure.clear()
            except Exception as error:
                is_behind = False
                failure.note(error)
            release_freed_memory()
            if stop.wait(0 if is_behind else _SECONDS_BETWEEN_ROUNDS):
                return

    thread = threading.Thread(target=go_round, name="housekeeping", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join(_SECONDS_TO_STOP)
