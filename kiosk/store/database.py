"""Opens the database, keeps its schema current, and hands out transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from kiosk.store.schema import MIGRATIONS

_FILE_NAME = "mathtray.sqlite3"
_TRIES_TO_EMPTY_LOG = 100
_SECONDS_BETWEEN_TRIES = 0.05


class StoreError(Exception):
    """The data cannot be used. The message is one sentence that says why."""


class Database:
    """One writer, shared under a lock, and a connection of its own for each reader."""

    def __init__(self, folder: Path, name: str = _FILE_NAME) -> None:
        self.folder = folder
        self.needs_reopening = False
        self._path = folder / name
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

    def forget_deleted_rows(self) -> bool:
        """Empty the write-ahead log, which still holds what was deleted.

        A long read prevents that. It is waited for, without holding up writes, and if it goes on
        for five seconds the answer is false.
        """
        with closing(self._connect(timeout=0)) as connection:
            for _ in range(_TRIES_TO_EMPTY_LOG):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the bulk, with no lock
                with self._lock:
                    busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return True
                time.sleep(_SECONDS_BETWEEN_TRIES)
        return False

    def rewrite(self, table: str) -> None:
        """Put a table and its indexes on clean pages.

        `secure_delete` wipes a deleted row, but not the stale copies that SQLite left behind
        when it moved that row from one page to another.
        """
        triggers = self.query(
            "SELECT name, sql FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = ?", table
        )
        names = self.query("SELECT name FROM pragma_table_info(?)", table)
        columns = ", ".join(f'"{name}"' for (name,) in names)
        statements = [
            *(f'DROP TRIGGER "{name}"' for name, _ in triggers),
            f'CREATE TEMP TABLE kept AS SELECT {columns} FROM "{table}"',
            f'DELETE FROM "{table}"',
            f'INSERT INTO "{table}" ({columns}) SELECT * FROM temp.kept',
            "DROP TABLE temp.kept",
            *(sql for _, sql in triggers),
        ]
        with self._lock:
            self._writer.execute("PRAGMA foreign_keys = OFF")  # or the delete would cascade
            try:
                with self._writer:
                    for statement in ["BEGIN IMMEDIATE", *statements]:
                        self._writer.execute(statement)
            finally:
                self._writer.execute("PRAGMA foreign_keys = ON")

    def copy_to(self, path: Path) -> None:
        """Write the data as it stands at one moment to a new file, while the game plays on."""
        with closing(self._connect()) as reader:
            reader.execute("VACUUM INTO ?", (str(path),))

    def replace_with(self, other: "Database") -> None:
        """Take all of another database's content in place of this one's, in one transaction."""
        with closing(other._connect()) as source, self._lock:
            source.backup(self._writer)

    @property
    def size(self) -> int:
        """The bytes that a copy needs, at most."""
        ((size,),) = self.query(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(size)

    @property
    def fingerprint(self) -> str:
        """Differs after any write. Once the log is empty, it outlasts a restart."""
        main, log = self._path.stat(), Path(f"{self._path}-wal")
        return f"{main.st_mtime_ns} {main.st_size} {log.stat().st_size if log.exists() else 0}"

    def close(self) -> None:
        with self._lock:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self, timeout: float = 5.0) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._path, timeout=timeout, isolation_level=None, check_same_thread=False
        )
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


def has_database(folder: Path) -> bool:
    """For those who only look: opening a `Database` makes one. Raises `StoreError`."""
    try:
        return (folder / _FILE_NAME).is_file()
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise StoreError(f"Cannot read {folder}: {cause}.") from error


def in_plain_words(error: sqlite3.Error) -> str:
    """Why a write failed and what to do, for a teacher."""
    return f"The station could not save that: {error}."


def now() -> str:
    """The time as it is stored. It is for showing only: rows are ordered by number."""
    return datetime.now(UTC).isoformat(timespec="seconds")


@contextmanager
def sole_station(folder: Path) -> Iterator[None]:
    """Keep a second station off this data. SQLite's lock is portable and dies with its process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "station.lock", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"{folder} cannot hold the station's data: {error}.") from error
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise StoreError(f"Another station is already using {folder}.") from None
        yield
