"""Draws a hub's Now: who needs the teacher at which table, and then each of their tables."""

import math
import time
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from flask import render_template

from kiosk.model import Stage
from web.context import services
from web.rendering.names import named, turn_name
from web.security.visibility import current_reach
from web.teacher.plan.clock import ClockDoubt, clock_doubt
from web.teacher.school.tables import chosen_table_ids
from web.teacher.school.turns import is_teachers

if TYPE_CHECKING:
    from kiosk.school import Placed, SchoolTables, TableStatus

_SECONDS_BETWEEN_READINGS = 4.0


class _Table(NamedTuple):
    """A table as one teacher may see it. It `is_taken` if only others' pupils are playing."""

    status: "TableStatus"
    is_taken: bool


class _Shown(NamedTuple):
    tables: list[_Table]
    placed: list["Placed"]
    clock_doubt: ClockDoubt | None


class Overview:
    """Follows what one page shows, and draws it. News of others' tables does not wake its stream.

    On the page of one `open_table`, it draws only the calls for help at the others.
    """

    def __init__(self, tables: "SchoolTables", open_table: str | None) -> None:
        self._tables = tables
        self._open_table = open_table
        self._read_at = -math.inf
        self._all_placed: tuple[Placed, ...] = ()
        self._placed: list[Placed] = []
        self._drawn: tuple[_Shown, str] | None = None

    @property
    def latest(self) -> _Shown:
        if services().clock() - self._read_at >= _SECONDS_BETWEEN_READINGS:
            self._read_records()
        if (placed := self._tables.dealer.placed.latest) is not self._all_placed:
            self._all_placed = placed
            self._placed = [each for each in placed if is_teachers(each.turn)]
        statuses = self._tables.board.statuses.latest.values()
        tables = [table for status in statuses if (table := self._as_seen(status))]
        return _Shown(tables, self._placed, self._clock_doubt)

    def after(self, seen: _Shown | None, timeout: float) -> _Shown:
        """Wait for something other than `seen` to show. Returns `seen` if nothing does in time."""
        changes, give_up_at = self._tables.changes, time.monotonic() + timeout
        while True:
            change = changes.latest
            if (shown := self.latest) != seen or seen is None:
                return shown
            left = give_up_at - time.monotonic()
            if left <= 0 or changes.after(change, left) is change:
                return seen

    def draw(self, shown: _Shown) -> str:
        if self._drawn is None or self._drawn[0] != shown:
            self._drawn = shown, self._render(shown)
        return self._drawn[1]

    def _read_records(self) -> None:
        self._read_at, self._chosen = services().clock(), chosen_table_ids(self._tables)
        is_limited = not current_reach().is_everything
        self._pupil_ids = {each.id for each in services().roster.pupils()} if is_limited else None
        self._clock_doubt = clock_doubt() if services().station.timetabler.is_held else None

    def _as_seen(self, status: "TableStatus") -> _Table | None:
        game, own = status.game, self._pupil_ids
        has_own = bool(game and game.pupil_ids and (own is None or own & game.pupil_ids))
        if not (has_own or status.id in self._chosen):
            return None
        others = game.pupil_ids - own if game and own is not None else frozenset()
        if game is None or (others and not has_own):
            return _Table(replace(status, game=None), is_taken=game is not None)
        seats = tuple(
            replace(seat, name=seat.shape.title() if seat.pupil_id in others else named(seat.name))
            if seat.pupil_id
            else seat
            for seat in game.seats
        )
        return _Table(replace(status, game=replace(game, seats=seats)), is_taken=False)

    def _render(self, shown: _Shown) -> str:
        statuses = self._tables.board.statuses.latest
        placed = [each for each in shown.placed if each.turn.fits]
        due = [each for each in placed if not each.turn.is_passed_over]
        stranded: dict[str, list[str]] = {}
        for each in due:
            if each.table and not (each.table in statuses and statuses[each.table].is_answering):
                stranded.setdefault(each.table, []).append(turn_name(each.turn))
        return render_template(
            "school/overview.html",
            tables=shown.tables,
            open_table=self._open_table,
            names={key: status.name for key, status in statuses.items()},
            calling={e.table: turn_name(e.turn) for e in due if e.stage is Stage.CALLING},
            next_up={e.table: turn_name(e.turn) for e in due[::-1] if e.stage is Stage.WAITING},
            passed_over={e.turn.id: turn_name(e.turn) for e in placed if e.turn.is_passed_over},
            stranded=stranded,
            lacks_tables=next(
                (e.turn.pupils[0].class_id or "" for e in due if not e.has_tables), None
            ),
            clock_doubt=shown.clock_doubt,
        )
