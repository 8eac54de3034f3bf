"""How a station takes hold of its data."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.store.database import Database, sole_station


@contextmanager
def open_records(folder: Path) -> Iterator[Database]:
    """The database, for this station alone. Raises `StoreError`."""
    with sole_station(folder), Database(folder) as database:
        yield database
