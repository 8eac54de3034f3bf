"""Backups, restoring, erasing and retention: one at a time, and never on the game's thread."""

import logging
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import IO

from kiosk.records import backup_file, erasure, own_preferences
from kiosk.records.eraser import Eraser
from kiosk.records.errors import RecordsError, explained
from kiosk.records.pupil_file import PupilFile, everyone, find_pupil
from kiosk.records.retention import Expired, Retention
from kiosk.records.shelf import Backup, Kind, Shelf, sync_folder
from kiosk.station import Station
from kiosk.store.database import Database

_log = logging.getLogger(__name__)

_ROOM_LEFT_FOR_PLAY = 100 * 1024**2
_BACKUP_LIFE = timedelta(days=30)


class RecordKeeper:
    """Its methods raise `RecordsError`. `trouble` is why `tidy` last failed, if it did."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        long_job: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self.now = now
        self.trouble: str | None = None
        self.notice: str | None = None
        self._long_job = long_job
        self._database = database
        self._retention = Retention(database)
        self._shelf = Shelf(database.folder / "backups")
        self._eraser = Eraser(database, self._shelf)
        self._scratch = database.folder / "scratch"
        self._lock = threading.Lock()

    def dismiss_notice(self) -> None:
        self.notice = None

    def backups(self) -> list[Backup]:
        return self._shelf.backups()

    def download(self) -> IO[bytes]:
        """A fresh backup, in a nameless file that goes when it is closed."""
        with self._working("The backup was not made"):
            copy = self._copy()
            packed = tempfile.TemporaryFile(dir=self._database.folder)  # noqa: SIM115
            backup_file.pack(copy, packed)
        packed.seek(0)
        return packed

    def delete_backup(self, backup: Backup) -> None:
        with self._working("The backup was not deleted"):
            self._shelf.remove(backup)

    def restore(self, source: IO[bytes] | Backup, station: Station) -> int:
        """Replace the records, or change nothing. Says how many erased children were left out."""
        with self._working("The backup was not restored"):
            self._finish_erasing(station)
            with self._checked(source) as incoming:
                if left_out := self._eraser.delete_from(incoming):
                    erasure.wipe_traces(incoming)
                safety = self._shelf.add(self._copy(), Kind.SAFETY, self.now())
                if not self._swap_in(incoming, station):
                    self._go_back_to(safety, station)
            self._shelf.remove_surplus()
            self._database.forget_deleted_rows()
        return left_out

    def pupils(self) -> dict[str, list[tuple[str, str]]]:
        return everyone(self._database)

    def pupil(self, pupil_id: str) -> PupilFile | None:
        return find_pupil(self._database, pupil_id)

    def erase(self, pupil_id: str, station: Station) -> None:
        with self._working("Erasing is not finished"):
            self._eraser.begin(pupil_id)
            self._finish_erasing(station)

    @property
    def retention_months(self) -> int | None:
        return self._retention.months

    def older_than(self, months: int, station: Station) -> Expired:
        return self._retention.expired(months, self.now(), _on_display(station))

    def doubts_the_date(self, station: Station) -> bool:
        """Whether old records are being kept until the teacher chooses the period again."""
        months = self._retention.months
        return bool(months and self._retention.doubts(self.now(), self.older_than(months, station)))

    def keep_for(self, months: int | None, station: Station) -> None:
        """Set the retention period, and delete what is older now."""
        with self._working("Old records were not all deleted"):
            self._retention.choose(months, self.now())
            if months:
                self._retention.delete(self.older_than(months, station))
                station.catch_up()

    def tidy(self, station: Station) -> None:
        """Do whatever is due. If nothing is, nothing is written."""
        try:
            with self._working("The station could not look after its records"):
                self._finish_erasing(station)
                self._apply_retention(station)
                station.catch_up()  # so that it offers no game that has gone
                self._back_up_if_due(station)
            self.trouble = None
        except RecordsError as error:
            if self.trouble != str(error):
                _log.error("%s", error)
            self.trouble = str(error)

    @contextmanager
    def _working(self, what_failed: str) -> Iterator[None]:
        with self._lock, self._long_job(), explained(what_failed):
            self._clear_scratch()  # A power cut may have left names there.
            try:
                yield
            finally:
                self._clear_scratch()

    def _clear_scratch(self) -> None:
        if self._scratch.exists():
            shutil.rmtree(self._scratch)
            sync_folder(self._database.folder)

    def _scratch_file(self, name: str) -> Path:
        self._scratch.mkdir(mode=0o700, exist_ok=True)
        return self._scratch / name

    def _spare_room(self) -> int:
        """What the disk would have to spare after one more copy of the records."""
        free = shutil.disk_usage(self._database.folder).free
        return free - self._database.size - _ROOM_LEFT_FOR_PLAY

    def _copy(self) -> Path:
        if self._spare_room() < 0:
            raise RecordsError("The station’s disk has too little room to make a backup.")
        path = self._scratch_file("copy.sqlite3")
        self._database.copy_to(path)
        with _opened(path) as copy:
            own_preferences.leave_out(copy)
            self._eraser.delete_from(copy)
        return path

    def _checked(self, source: IO[bytes] | Backup) -> Database:
        unpacked = self._scratch_file("unpacked.sqlite3")
        # A restore holds the data three times over: here, in the log, and in its place.
        room = self._spare_room() // 3
        with source.path.open("rb") if isinstance(source, Backup) else source as file:
            backup_file.unpack(file, unpacked, room)
        backup_file.check(unpacked)
        clean = self._scratch_file("clean.sqlite3")
        with _opened(unpacked) as migrated:
            migrated.copy_to(clean)  # without whatever lay in its unused space
        unpacked.unlink()
        return _opened(clean)

    def _swap_in(self, incoming: Database, station: Station) -> bool:
        def swap() -> None:
            own_preferences.carry_over(self._database, incoming)
            self._database.replace_with(incoming)

        return station.change_data(swap).result()

    def _go_back_to(self, safety: Backup, station: Station) -> None:
        returning = self._scratch_file("returning.sqlite3")
        shutil.copyfile(safety.path, returning)
        with _opened(returning) as earlier:
            if not self._swap_in(earlier, station):
                raise RecordsError("The restore failed. The newest safety backup has your records.")
        self._shelf.remove(safety)
        self._database.forget_deleted_rows()
        raise RecordsError("The station could not start from that backup, and is as it was.")

    def _finish_erasing(self, station: Station) -> None:
        if self._eraser.delete_from(self._database, _on_display(station)):
            station.reload_pupils()
        self._eraser.finish(_on_display(station))

    def _apply_retention(self, station: Station) -> None:
        months, now = self._retention.months, self.now()
        if months is None:
            return
        expired = self.older_than(months, station)
        if self._retention.doubts(now, expired):
            return
        self._retention.trust(now)
        self._retention.delete(expired)
        newest = self._shelf.backups(Kind.AUTOMATIC)[:1]
        for backup in self._shelf.backups():
            if backup not in newest and abs(now - backup.made_at) > _BACKUP_LIFE:
                self._shelf.remove(backup)

    def _is_backup_due(self, now: datetime, station: Station) -> bool:
        earlier = self._shelf.backups(Kind.AUTOMATIC)
        if not earlier:
            anything = "SELECT 1 FROM pupils UNION ALL SELECT 1 FROM games LIMIT 1"
            return bool(self._database.query(anything))
        days = abs(now.astimezone().date() - earlier[0].made_at.astimezone().date()).days
        # Copying keeps the SD card busy, so it waits up to a day for a gap between games.
        is_time = days >= (2 if _on_display(station) else 1)
        return is_time and self._shelf.last_copied != self._database.fingerprint

    def _back_up_if_due(self, station: Station) -> None:
        now = self.now()
        if not self._is_backup_due(now, station):
            return
        if self._spare_room() >= 0:  # Otherwise this would write at every try.
            self._retention.store_trusted_date()
            self._database.forget_deleted_rows()
        fingerprint = self._database.fingerprint
        self._shelf.add(self._copy(), Kind.AUTOMATIC, now)
        self._shelf.last_copied = fingerprint
        self._shelf.remove_surplus()


def _opened(path: Path) -> Database:
    return Database(path.parent, path.name)


def _on_display(station: Station) -> str | None:
    game = station.broadcast.latest.public["game"]
    return str(game["id"]) if game else None
