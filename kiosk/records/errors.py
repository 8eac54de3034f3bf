"""How looking after the records can fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from kiosk.store.database import StoreError


class RecordsError(Exception):
    """Something was not done. The message tells the teacher why."""


@contextmanager
def explained(what_failed: str) -> Iterator[None]:
    """Turn a fault of the disk or the database into a `RecordsError`."""
    try:
        yield
    except (OSError, sqlite3.Error, StoreError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise RecordsError(f"{what_failed}: {cause.rstrip('.')}.") from error
