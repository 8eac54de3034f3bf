"""Opens the database, keeps its schema current, and hands out transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from kiosk.store.schema import MIGRATIONS


class StoreError(Exception):
    """The data cannot be used. The message is one sentence that says why."""


class Database:
    """One writer, shared under a lock, and a connection of its own for each reader."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "mathtray.sqlite3"
        self._lock = threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._writer = self._connect()
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"{folder} cannot hold the station's data: {error}.") from error
        try:
            self._prepare()
        except (sqlite3.Error, StoreError) as error:
            self._writer.close()
            raise StoreError(f"{self._path} cannot be opened: {error}.") from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk, or rolled back, when the block ends."""
        with self._lock, self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer

    def query(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        """Read without holding up the game's writes."""
        with closing(self._connect()) as reader:
            return reader.execute(sql, parameters).fetchall()

    def forget_deleted_rows(self) -> None:
        """Empty the write-ahead log, which still holds what was deleted."""
        with self._lock:
            self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._path, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _prepare(self) -> None:
        (version,) = self._writer.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise StoreError("it was made by a newer MathTray, and is left untouched")
        # With less than FULL, a power cut can lose moves that the children have already seen.
        self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            self._writer.executescript(
                f"BEGIN IMMEDIATE; {migration}\nPRAGMA user_version = {number}; COMMIT;"
            )


def now() -> str:
    """The time as it is stored. It is for showing only: rows are ordered by number."""
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def sole_station(folder: Path) -> Iterator[None]:
    """Keep a second station off this data. SQLite's lock is portable and dies with its process."""
    with closing(sqlite3.connect(folder / "station.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise StoreError(f"Another station is already using {folder}.") from None
        yield
