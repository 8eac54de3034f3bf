"""Backs up, restores, erases, expires and packs: one at a time, never on the game's thread."""

import logging
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from typing import IO

from kiosk.maintenance import backup_file, erasure, local_preferences
from kiosk.maintenance.backup_folder import Backup, BackupFolder, Kind
from kiosk.maintenance.copier import Copier
from kiosk.maintenance.eraser import Eraser
from kiosk.maintenance.errors import RecordsError, explained
from kiosk.maintenance.notice import Notice
from kiosk.maintenance.pupil_export import PupilFile, find_pupil
from kiosk.maintenance.quarantine import DamagedCopy, Quarantine
from kiosk.maintenance.retention import Expired, Retention
from kiosk.maintenance.schedule import Schedule
from kiosk.station.loop import Station
from kiosk.store.database import Database
from kiosk.store.disk_reserve import DiskReserve
from kiosk.store.packer import Packer
from kiosk.store.preferences_copy import update_spare

_log = logging.getLogger(__name__)

BACKUP_LIFE = timedelta(days=30)
"""How long backups last while a retention period is set."""

_GAMES_PACKED_AT_A_TIME = 10
_LEAST_BYTES_WORTH_FREEING = 512 * 1024


class Maintenance:
    """Looks after the records, raising `RecordsError`. `trouble` is why `tidy` last failed."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
        long_job: Callable[[], AbstractContextManager[object]] = nullcontext,
    ) -> None:
        self.now = now
        self.trouble: str | None = None
        self._long_job = long_job
        self._database = database
        self._retention = Retention(database)
        self._backup_folder = BackupFolder(database.folder / "backups")
        self._eraser = Eraser(database, self._backup_folder)
        self._copier = Copier(database, self._eraser)
        self._schedule = Schedule(database, self._backup_folder)
        self._packer = Packer(database)
        self._quarantine = Quarantine(database.folder)
        self._notice = Notice(database.folder)
        self._reserve = DiskReserve(database.folder)
        self._lock = threading.Lock()

    @property
    def notice(self) -> str | None:
        """Say what the last recovery did, until it is dismissed."""
        return self._notice.read()

    def dismiss_notice(self) -> None:
        with explained("The notice was not dismissed"):
            self._notice.dismiss()

    def damaged_copies(self) -> list[DamagedCopy]:
        return self._quarantine.copies()

    def delete_damaged_copy(self, copy: DamagedCopy) -> None:
        with self._working("The damaged records were not deleted"):
            self._quarantine.remove(copy)

    def backups(self) -> list[Backup]:
        return self._backup_folder.backups()

    def download(self) -> IO[bytes]:
        """Make a fresh backup, in a nameless file that goes when it is closed."""
        with self._working("The backup was not made"):
            copy = self._copier.outgoing()
            packed = tempfile.TemporaryFile(dir=self._database.folder)  # noqa: SIM115
            backup_file.pack(copy, packed)
        packed.seek(0)
        return packed

    def delete_backup(self, backup: Backup) -> None:
        with self._working("The backup was not deleted"):
            self._backup_folder.remove(backup)

    def restore(self, source: IO[bytes] | Backup, station: Station) -> int:
        """Replace the records, or change nothing. Says how many erased children were left out."""
        with self._working("The backup was not restored"):
            self._finish_erasing(station)
            with self._copier.incoming(source) as incoming:
                if left_out := self._eraser.delete_from(incoming):
                    erasure.wipe_traces(incoming)
                safety = self._backup_folder.add(self._copier.outgoing(), Kind.SAFETY, self.now())
                if not self._swap_in(incoming, station):
                    self._go_back_to(safety, station)
            self._database.forget_deleted_rows()
        return left_out

    def pupil(self, pupil_id: str) -> PupilFile | None:
        return find_pupil(self._database, pupil_id)

    def erase(self, pupil_id: str, station: Station) -> None:
        with self._working("Erasing is not finished"):
            self._reserve.make_room_to_delete()
            self._eraser.begin(pupil_id)
            self._finish_erasing(station)

    def erase_marked(self, marks: Collection[str], station: Station) -> None:
        """Erase the children who have been erased elsewhere in the school."""
        if self._eraser.is_behind(marks):
            with self._working("Erasing is not finished"):
                self._reserve.make_room_to_delete()
                self._eraser.begin_marked(marks)
                self._finish_erasing(station)

    def follow_period(self, months: int | None) -> None:
        """Take the hub's retention period. Nobody here has seen the date, so `tidy` applies it."""
        if months != self._retention.months:
            with self._working("The retention period was not changed"):
                self._retention.choose(months, self.now())

    def delete_games(self, game_ids: Collection[str], station: Station) -> None:
        """Delete games that the hub has deleted, but for one that is on the display."""
        if due := set(game_ids) - {_on_display(station)}:
            with self._working("Old games were not all deleted"):
                erasure.delete_games(self._database, due)
                self._database.forget_deleted_rows()
                station.catch_up()

    @property
    def retention_months(self) -> int | None:
        return self._retention.months

    def older_than(self, months: int, station: Station) -> Expired:
        return self._retention.expired(months, self.now(), _on_display(station))

    def doubts_the_date(self, station: Station) -> bool:
        """Tell whether old records are being kept until the teacher chooses the period again."""
        months = self._retention.months
        return bool(months and self._retention.doubts(self.now(), self._due(months, station)))

    def keep_for(self, months: int | None, station: Station) -> None:
        """Set the retention period, and delete what is older now."""
        if self._database.answers_to_a_hub and months != self._retention.months:
            raise RecordsError("The whole school has one period. Choose it on the hub.")
        with self._working("Old records were not all deleted"):
            self._reserve.make_room_to_delete()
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
                self._reserve.fill()
                update_spare(self._database)
                self._back_up_if_due(station)
            self.trouble = None
        except RecordsError as error:
            if self.trouble != str(error):
                _log.error("%s", error)
            self.trouble = str(error)

    def pack_some(self, station: Station) -> bool:
        """Pack a few games and say so or, with none due, shrink the file if that is worth it."""
        with self._working("Finished games were not packed"):
            if self._packer.pack_some(_GAMES_PACKED_AT_A_TIME, sparing=_on_display(station)):
                return True
            self._shrink_if_worthwhile(station)
            return False

    @contextmanager
    def _working(self, what_failed: str) -> Iterator[None]:
        with self._lock, self._long_job(), explained(what_failed):
            if self._database.needs_reopening:
                raise RecordsError(f"{what_failed}: the records are damaged, and being recovered.")
            self._copier.clear()  # A power cut may have left names there.
            try:
                yield
            finally:
                self._copier.clear()

    def _swap_in(self, incoming: Database, station: Station) -> bool:
        def swap() -> None:
            local_preferences.carry_over(self._database, incoming)
            self._database.take_over(incoming)

        return station.change_data(swap).result()

    def _go_back_to(self, safety: Backup, station: Station) -> None:
        with self._copier.returning(safety) as earlier:
            if not self._swap_in(earlier, station):
                raise RecordsError("The restore failed. The newest safety backup has your records.")
        self._backup_folder.remove(safety)
        self._database.forget_deleted_rows()
        raise RecordsError("The station could not start from that backup, and is as it was.")

    def _finish_erasing(self, station: Station) -> None:
        if self._eraser.delete_from(self._database, _on_display(station)):
            station.reload_pupils()
        self._eraser.finish(_on_display(station))

    def _due(self, months: int, station: Station) -> Expired:
        return self._retention.expired(months, self.now(), _on_display(station), is_unattended=True)

    def _apply_retention(self, station: Station) -> None:
        months, now = self._retention.months, self.now()
        if months is None:
            return
        expired = self._due(months, station)
        if self._retention.doubts(now, expired):
            return
        self._retention.trust(now)
        self._retention.delete(expired)
        newest = self._backup_folder.backups(Kind.AUTOMATIC)[:1]
        for backup in self._backup_folder.backups():
            if backup not in newest and abs(now - backup.made_at) > BACKUP_LIFE:
                self._backup_folder.remove(backup)

    def _shrink_if_worthwhile(self, station: Station) -> None:
        """Shrink the file if a fifth of it is unused. A move would spoil that, so not in a game."""
        least = max(self._database.size // 4, _LEAST_BYTES_WORTH_FREEING)
        if self._database.unused > least and not _on_display(station):
            self._copier.shrink()

    def _back_up_if_due(self, station: Station) -> None:
        now = self.now()
        if not self._schedule.is_due(now, in_a_game=bool(_on_display(station))):
            return
        if self._copier.spare_room() >= 0:  # Otherwise this would write at every try.
            self._retention.store_trusted_date()
            self._database.forget_deleted_rows()
        state = self._schedule.state()
        self._backup_folder.add(self._copier.outgoing(), Kind.AUTOMATIC, now)
        self._schedule.note_copied(state)
        self._backup_folder.remove_surplus()


def _on_display(station: Station) -> str | None:
    game = station.broadcast.latest.public["game"]
    return str(game["id"]) if game else None
