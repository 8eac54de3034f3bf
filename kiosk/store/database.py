"""Opens the database, keeps its schema current, and hands out transactions."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self
from weakref import WeakSet

from kiosk.store.disk_reserve import DiskReserve
from kiosk.store.errors import StoreError as StoreError
from kiosk.store.errors import cannot_open, is_damage
from kiosk.store.errors import in_plain_words as in_plain_words
from kiosk.store.files import (
    DAMAGE_MET,
    DATABASE,
    SPARE_PREFERENCES,
    is_missing_or_empty,
    move_whole,
    sync_folder,
)
from kiosk.store.lock import sole_station as sole_station
from kiosk.store.read_pool import ReadPool
from kiosk.store.schema import MIGRATIONS
from kiosk.store.table_watch import TableWatch
from kiosk.store.version import refuse_if_newer, stored_version

_TRIES_TO_EMPTY_LOG = 100
_SECONDS_BETWEEN_TRIES = 0.05
_KILOBYTES_FOR_A_REWRITE = 32_000  # With less, the pages of an index are written many times over.

_open_here: WeakSet["Database"] = WeakSet()


class Database:
    """Shares one writer under a lock, and gives each reader a connection of its own.

    `needs_reopening` turns true when damage is met. The next `open_records` deals with it.
    `generation` rises whenever another database's content is put in this one's place.
    """

    def __init__(self, folder: Path, name: str = DATABASE) -> None:
        self.folder = folder
        self.path = folder.absolute() / name
        self.needs_reopening = False
        self.generation = 0
        self._watch = TableWatch({})
        self._log = Path(f"{self.path}-wal")
        self.now: Callable[[], datetime] = lambda: datetime.now(UTC)  # Tests bring their own.
        self._lock = threading.Lock()
        self._readers = ReadPool(self._connect_again)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._refuse_what_opening_would_harm()
            self._writer = self._connect("rwc")
        except (OSError, sqlite3.Error) as error:
            raise cannot_open(folder, error) from error
        try:
            self._prepare()
        except StoreError:
            self._writer.close()
            raise
        except sqlite3.Error as error:
            self._writer.close()
            if is_damage(error):
                self.note_damage()
            raise cannot_open(self.path, error) from error
        _open_here.add(self)

    def timestamp(self) -> str:
        """Give the time as it is stored. It is for showing only: rows are ordered by number."""
        return self.now().astimezone(UTC).isoformat(timespec="seconds")

    def today(self) -> date:
        return self.now().astimezone().date()

    @contextmanager
    def writing(self, *, checked: bool = True) -> Iterator[sqlite3.Connection]:
        """Open a transaction that is on the disk, or rolled back, when the block ends.

        On a joined station, one that changes what the hub owns may raise `SchoolError`.
        """
        after_commit = None
        with self._watching(), self._lock, self._writer:
            watch = self._watch
            watch.written.clear()
            self._writer.execute("BEGIN IMMEDIATE")
            yield self._writer
            watch.count += bool(watch.written)
            if checked and watch.check and watch.written:
                after_commit = watch.check(self._writer, watch.written)
        if after_commit:
            after_commit()

    def watch(self, watch: TableWatch | None) -> None:
        """Watch some tables, in place of any that were watched."""
        with self._watching(), self._lock:
            self._watch.end(self._writer)
            self._watch = watch or TableWatch({})
            self._watch.begin(self._writer)

    @property
    def answers_to_a_hub(self) -> bool:
        return self._watch.check is not None

    def count_watched_writes(self) -> tuple[int, int]:
        """Give numbers that change when a watched table is written, or another program commits."""
        with self._watching(), self._lock:
            return self._watch.count, self._count_writes()[1]

    @contextmanager
    def deleting(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction that, on a full disk, may use the room that was held back."""
        DiskReserve(self.folder).make_room_to_delete()
        with self.writing() as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction whose reads all see the same moment, and hold up no write."""
        with self._watching(), self._readers.borrowed() as reader, reader:
            reader.execute("BEGIN")
            yield reader

    def query(self, sql: str, *parameters: object) -> list[sqlite3.Row]:
        """Read without holding up the game's writes."""
        with self._watching(), self._readers.borrowed() as reader:
            return reader.execute(sql, parameters).fetchall()

    def note_damage(self) -> None:
        """Ask for a reopening, on the disk too, in case the power goes before it."""
        if self.path.name == DATABASE and not self.needs_reopening:
            with suppress(OSError):
                (self.folder / DAMAGE_MET).touch()
                sync_folder(self.folder)
        self.needs_reopening = True

    def forget_deleted_rows(self) -> bool:
        """Empty the write-ahead log, which still holds what was deleted.

        A long read prevents that. It is waited for, without holding up writes, and if it goes on
        for five seconds the answer is false.
        """
        with self._watching(), closing(self._connect_again(timeout=0)) as connection:
            for _ in range(_TRIES_TO_EMPTY_LOG):
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # the bulk, with no lock
                with self._lock:
                    busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not busy:
                    return True
                time.sleep(_SECONDS_BETWEEN_TRIES)
        return False

    def recycle_log(self) -> None:
        """Let the next write reuse the log's room, so that a long run of writes needs little."""
        with self._watching(), self._readers.borrowed() as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def shrink(self, scratch: Path) -> None:
        """Give unused room back to the disk, by moving in a copy that is made at `scratch`.

        Writes go on during the copying. If there are any, the file stays as it is.
        """
        with self._watching(), self._lock:
            writes = self._count_writes()
        self.copy_to(scratch)
        with Database(scratch.parent, scratch.name) as copy:
            self._move_in(copy, copied_at=writes)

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
        with self._watching(), self._lock:
            self._writer.execute("PRAGMA foreign_keys = OFF")  # or the delete would cascade
            (usual_cache,) = self._writer.execute("PRAGMA cache_size").fetchone()
            self._writer.execute(f"PRAGMA cache_size = -{_KILOBYTES_FOR_A_REWRITE}")
            self._watch.end(self._writer)  # With any trigger, rows are deleted one by one.
            try:
                with self._writer:
                    for statement in ["BEGIN IMMEDIATE", *statements]:
                        self._writer.execute(statement)
            finally:
                self._writer.execute("PRAGMA foreign_keys = ON")
                self._writer.execute(f"PRAGMA cache_size = {usual_cache}")
                self._watch.begin(self._writer)

    def copy_to(self, path: Path) -> None:
        """Write the data as it stands at one moment to a new file, while the game plays on."""
        with self._watching(), closing(self._connect_again()) as reader:
            reader.execute("VACUUM INTO ?", (str(path),))

    def replace_with(self, other: "Database") -> None:
        """Take all of another database's content in place of this one's, in one transaction."""
        with closing(other._connect_again()) as source, self._lock:
            try:
                self.generation += 1
                source.backup(self._writer)
            finally:  # Readers may have seen the old content until now.
                self.generation += 1

    def take_over(self, other: "Database") -> None:
        """Do as `replace_with` does, but use up the other database, which is on the same disk.

        Its file is moved, which is quick at any size, unless something else has this one open.
        """
        if not self._move_in(other):
            self.replace_with(other)

    @property
    def size(self) -> int:
        """Count the bytes that a copy needs, at most."""
        ((size,),) = self.query(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        return int(size)

    @property
    def unused(self) -> int:
        """Count the bytes of the file that hold nothing, and that new records will fill first."""
        ((unused,),) = self.query(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        return int(unused)

    @property
    def fingerprint(self) -> str:
        """Give a text that differs after any write. With an empty log, it outlasts a restart."""
        main, log = self.path.stat(), self._log
        return f"{main.st_mtime_ns} {main.st_size} {log.stat().st_size if log.exists() else 0}"

    def close(self) -> None:
        _open_here.discard(self)
        self._readers.close()
        with self._lock:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _move_in(self, other: "Database", copied_at: tuple[int, int] | None = None) -> bool:
        """Close another database and put its file in this one's place. Says whether it did.

        A copy of this one gives the count of writes that it was `copied_at`, which must still hold.
        """
        if not other.forget_deleted_rows():  # Its log stays behind, so must hold nothing.
            return False
        with self._watching(), self._lock, self._readers.emptied() as is_unread:
            if not is_unread or copied_at not in (None, self._count_writes()):
                return False
            if copied_at is None:
                self.generation += 1
            self._writer.close()
            try:
                if self._log.exists():  # The last connection to close removes it.
                    return False
                other.close()
                sync_folder(self.folder)  # The old log must never come back beside the new file.
                move_whole(other.path, self.path)
            finally:
                self._writer = self._connect("rw")
                self._prepare()
                self._watch.begin(self._writer)
        return True

    def _count_writes(self) -> tuple[int, int]:
        """Count this writer's changes, and other programs' commits. Call it under the lock."""
        (others,) = self._writer.execute("PRAGMA data_version").fetchone()
        return self._writer.total_changes, others

    @contextmanager
    def _watching(self) -> Iterator[None]:
        if self._is_gone():  # SQLite would go on writing to a file that has been deleted.
            self.note_damage()
            raise sqlite3.OperationalError(f"{self.path} is missing or empty")
        try:
            yield
        except sqlite3.Error as error:
            if is_damage(error):
                self.note_damage()
            raise

    def _is_gone(self) -> bool:
        with suppress(OSError):  # A fault of the disk is for SQLite to meet.
            return self in _open_here and is_missing_or_empty(self.path)
        return False

    def _connect_again(self, timeout: float = 5.0) -> sqlite3.Connection:
        if self.needs_reopening and self not in _open_here:  # Another file may be in its place.
            raise sqlite3.OperationalError("they are being recovered")
        return self._connect("rw", timeout)

    def _connect(self, mode: str, timeout: float = 5.0) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.as_uri()}?mode={mode}",
            uri=True,
            timeout=timeout,
            isolation_level=None,
            check_same_thread=False,
        )
        connection.row_factory = sqlite3.Row
        return connection

    def _refuse_what_opening_would_harm(self) -> None:
        if all(other.path != self.path for other in list(_open_here)):
            refuse_if_newer(self.path, stored_version(self.path))
        was_in_use = self.path.name == DATABASE and (self.folder / SPARE_PREFERENCES).exists()
        if was_in_use and is_missing_or_empty(self.path):  # A new one would hide the loss.
            raise StoreError(f"{self.path} is missing or empty. Start the station to recover it.")

    def _prepare(self) -> None:
        (version,) = self._writer.execute("PRAGMA user_version").fetchone()
        refuse_if_newer(self.path, version)
        # With less than FULL, a power cut can lose moves that the children have already seen.
        self._writer.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        # In one transaction, each page is written once, so a nearly full disk has room.
        if due := "\n".join(MIGRATIONS[version:]):
            self._writer.executescript(
                f"BEGIN IMMEDIATE; {due}\nPRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
            )


def has_database(folder: Path) -> bool:
    """Tell whether there is one without making one, as opening would. Raises `StoreError`."""
    try:
        return (folder / DATABASE).is_file()
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise StoreError(f"Cannot read {folder}: {cause}.") from error
