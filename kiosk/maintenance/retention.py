"""Deletes games and pictures that are older than the teacher wants to keep.

A Pi's clock can be wrong by years, either way. So whenever the date is a surprise, nothing is
deleted until the teacher has seen that date and agreed.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from kiosk.maintenance.erasure import delete_games
from kiosk.store.database import Database
from kiosk.store.games import Status
from kiosk.store.preferences import Preferences

PERIODS = (3, 6, 12, 24, 36)
"""In months. With none chosen, everything is kept."""

_MONTH = timedelta(days=365.25 / 12)
_BELIEVABLE_GAP = timedelta(days=60)
_GAMES = """
SELECT id, iif(unixepoch(started_at) < ?, coalesce(arrived_at, started_at), started_at)
FROM games WHERE id IS NOT ? AND status NOT IN (?, ?)
"""


@dataclass(frozen=True)
class Expired:
    """Lists what is older than a period allows."""

    games: list[str]
    readings: list[int]
    pictures: int
    oldest: datetime | None

    def __bool__(self) -> bool:
        return bool(self.games or self.readings)


class Retention:
    """Keeps the teacher's retention period, and finds and deletes what has outlived it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._preferences = Preferences(database)
        # Followed in memory, because an idle station must not write.
        self._trusted: datetime | None = None

    @property
    def months(self) -> int | None:
        return int(self._preferences.get("retention_months") or 0) or None

    def choose(self, months: int | None, now: datetime) -> None:
        """Store the teacher's choice, which also vouches for today's date."""
        self._preferences.set(retention_months=str(months or ""), trusted_date=now.isoformat())
        self._trusted = now

    def expired(
        self, months: int, now: datetime, on_display: str | None, *, is_unattended: bool = False
    ) -> Expired:
        """Find what is older than the period.

        Another station's game that is long overdue may only have had a wrong clock. With no teacher
        to agree, it counts from when it arrived, and so casts no doubt on this computer's date.
        """
        cutoff = now - months * _MONTH
        doubtful = (cutoff - _BELIEVABLE_GAP).timestamp() if is_unattended else None
        in_play = (on_display, Status.PLAYING, Status.PAUSED)
        games = self._oldest(_GAMES, (doubtful, *in_play), cutoff, now)
        readings = self._oldest("SELECT number, made_at FROM readings", (), cutoff, now)
        pictured = self._database.query("SELECT number FROM readings WHERE picture IS NOT NULL")
        return Expired(
            games=list(games),
            readings=list(map(int, readings)),
            pictures=sum(str(number) in readings for (number,) in pictured),
            oldest=min([*games.values(), *readings.values()], default=None),
        )

    def doubts(self, now: datetime, expired: Expired) -> bool:
        """Tell whether the date has leapt, or something is more overdue than a holiday explains."""
        months = self.months
        if months is None:
            return False
        trusted = self._trusted or datetime.fromisoformat(self._preferences.get("trusted_date"))
        overdue = now - months * _MONTH - (expired.oldest or now)
        return max(abs(now - trusted), overdue) > _BELIEVABLE_GAP

    def trust(self, now: datetime) -> None:
        self._trusted = now

    def store_trusted_date(self) -> None:
        if self._trusted and self.months:
            self._preferences.set(trusted_date=self._trusted.isoformat())

    def delete(self, expired: Expired) -> None:
        if not expired:
            return
        delete_games(self._database, expired.games)
        for start in range(0, len(expired.readings), 10):  # a picture can be large
            with self._database.deleting() as connection:
                batch = [(number,) for number in expired.readings[start : start + 10]]
                connection.executemany("DELETE FROM readings WHERE number = ?", batch)
        self.store_trusted_date()
        self._database.forget_deleted_rows()

    def _oldest(
        self, select: str, parameters: tuple[object, ...], cutoff: datetime, now: datetime
    ) -> dict[str, datetime]:
        """Find the rows that are due, in the order made, so that a wrong date cannot hurry one.

        One dated in the future goes with the next that is old enough.
        """
        due: dict[str, datetime] = {}
        waiting: dict[str, datetime] = {}
        for key, stamp in self._database.query(f"{select} ORDER BY number", *parameters):
            made_at = datetime.fromisoformat(stamp).astimezone()
            if cutoff <= made_at <= now:
                break
            waiting[str(key)] = made_at
            if made_at < cutoff:
                due.update(waiting)
                waiting.clear()
        return due
