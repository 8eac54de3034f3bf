"""Stores the weekly timetable, and puts a slot's groups in the rotation."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from uuid import uuid4

from kiosk.model.presets import Activity, PlanError
from kiosk.model.timetable import DAYS, MINUTES_IN_A_DAY, Holiday, Slot
from kiosk.store.class_tables import count_tables, have_tables_apart
from kiosk.store.classes import Classes, Group
from kiosk.store.database import Database
from kiosk.store.presets import PRESET_COLUMNS, preset_from
from kiosk.store.reach import EVERYTHING, Reach, Scoped
from kiosk.store.rotation import Rotation, add_in_front, room_left

MAX_SLOTS = 100
MAX_HOLIDAYS = 50

_SLOTS = f"""
    SELECT slots.id, day, starts, ends, class_id, group_id, called_on, slots.game, minutes,
        preset_id, {PRESET_COLUMNS}
    FROM slots LEFT JOIN presets ON presets.id = preset_id ORDER BY day, starts
"""
# Those who have had this slot's turn on this date, or who are waiting for a turn already.
_PROVIDED_FOR = """
    SELECT coalesce(group_id, pupil_id) FROM turns LEFT JOIN turn_pupils ON turn_id = id
    WHERE iif(finished, (slot_id, slot_date) IS (?, ?), NOT passed_over)
"""


class Timetable(Scoped):
    """Reads and changes the timetable. Each change is made whole, or raises `PlanError`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._classes = Classes(database)

    def slots(self) -> list[Slot]:
        """List them from Monday morning on."""
        rows = self._database.query(_SLOTS)
        return [_slot(row) for row in rows if self._reach.has_class(row["class_id"])]

    def taken_by_others(self) -> list[str]:
        """Say when classes that are out of reach have the station, and nothing more of them."""
        slots = self.within(EVERYTHING).slots()
        others = [slot for slot in slots if not self._reach.has_class(slot.class_id)]
        with self._database.reading() as connection:
            sharing = {
                other
                for other in {slot.class_id for slot in others}
                for own in self._reach.class_ids or ()
                if not have_tables_apart(connection, own, other)
            }
        return [f"{DAYS[slot.day]} {slot.times}" for slot in others if slot.class_id in sharing]

    def groups_of(self, slot: Slot) -> list[Group]:
        """List the groups that a slot calls. A whole class includes the children in no group."""
        groups = self._classes.everyone_in_groups(slot.class_id, slot.activity.most_seats)
        return [each for each in groups if each.pupils and slot.group_id in (None, each.id)]

    def save(self, slot: Slot, days: Sequence[int]) -> None:
        """Put a slot on each of the days. One that has an id is moved to the first of them."""
        if not days or not set(days) <= set(range(len(DAYS))):
            raise PlanError("Tick at least one day.")
        if not 0 <= slot.starts < slot.ends <= MINUTES_IN_A_DAY:
            raise PlanError("The lesson must end after it starts.")
        Rotation(self._database).check(self.groups_of(slot), slot.activity)
        if slot.activity.minutes > slot.ends - slot.starts:
            raise PlanError(f"A turn of {slot.activity.minutes} minutes does not fit {slot.times}.")
        with self._database.writing() as connection:
            withdraw_turns_of(connection, slot.id)
            for index, day in enumerate(sorted(set(days))):
                slot_id = slot.id if slot.id and not index else uuid4().hex
                _save(connection, replace(slot, id=slot_id, day=day), self._reach)
            most = MAX_SLOTS * count_tables(connection)
            if connection.execute("SELECT count(*) FROM slots").fetchone()[0] > most:
                raise PlanError(f"The timetable holds at most {most:,} lessons.")

    def delete(self, slot_id: str) -> None:
        """Delete a slot, and its turns in the rotation."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM slots WHERE id = ?", (slot_id,))

    def holidays(self) -> list[Holiday]:
        rows = self._database.query("SELECT first_day, last_day FROM holidays ORDER BY 1, 2")
        return [Holiday(*map(date.fromisoformat, row)) for row in rows]

    def add_holiday(self, holiday: Holiday) -> None:
        if holiday.last < holiday.first:
            raise PlanError("The last day cannot come before the first.")
        with self._database.writing() as connection:
            connection.execute("REPLACE INTO holidays VALUES (?, ?)", _dates(holiday))
            if connection.execute("SELECT count(*) FROM holidays").fetchone()[0] > MAX_HOLIDAYS:
                raise PlanError(f"You can keep at most {MAX_HOLIDAYS} holidays. Remove an old one.")

    def remove_holiday(self, holiday: Holiday) -> None:
        with self._database.writing() as connection:
            sql = "DELETE FROM holidays WHERE (first_day, last_day) = (?, ?)"
            connection.execute(sql, _dates(holiday))

    def call(self, slot: Slot, today: date, groups: Sequence[Group]) -> None:
        """Put the groups at the front of the rotation, but for those that have their turn."""
        origin = (slot.id, today.isoformat())
        with self._database.writing() as connection:
            sql = "UPDATE slots SET called_on = ?2 WHERE id = ?1"
            if not connection.execute(sql, origin).rowcount:
                return
            provided = {each for (each,) in connection.execute(_PROVIDED_FOR, origin)}
            due = [
                group
                for group in groups
                if group.id not in provided and not {p.id for p in group.pupils} <= provided
            ]
            for turn_id in add_in_front(connection, due[: room_left(connection)], slot.activity):
                sql = "UPDATE turns SET (slot_id, slot_date) = (?, ?) WHERE id = ?"
                connection.execute(sql, (*origin, turn_id))

    def withdraw_all_but(self, slots: Sequence[Slot], today: date) -> None:
        """Take out of the rotation the waiting turns that any other slot or date put there."""
        others = (
            "slot_id NOT NULL"
            " AND NOT (slot_id IN (SELECT value FROM json_each(?)) AND slot_date IS ?)"
        )
        kept = (json.dumps([slot.id for slot in slots]), today.isoformat())
        if self._database.query(f"SELECT 1 FROM turns WHERE NOT finished AND {others}", *kept):
            with self._database.writing() as connection:
                _withdraw(connection, others, *kept)


def withdraw_turns_of(connection: sqlite3.Connection, slot_id: str) -> None:
    _withdraw(connection, "slot_id = ?", slot_id)


def _withdraw(connection: sqlite3.Connection, condition: str, *values: object) -> None:
    """Delete waiting turns. Their slots call them again, should their time not be over."""
    turns = f"turns WHERE NOT finished AND {condition}"
    sql = f"UPDATE slots SET called_on = NULL WHERE id IN (SELECT slot_id FROM {turns})"
    connection.execute(sql, values)
    connection.execute(f"DELETE FROM {turns}", values)


def _save(connection: sqlite3.Connection, slot: Slot, reach: Reach) -> None:
    for other in map(_slot, connection.execute(_SLOTS)):
        is_at_once = other.id != slot.id and other.overlaps(slot)
        if is_at_once and not have_tables_apart(connection, slot.class_id, other.class_id):
            sql = "SELECT name FROM classes WHERE id = ?"
            (name,) = connection.execute(sql, (other.class_id,)).fetchone()
            who = name if reach.has_class(other.class_id) else "Another class"
            raise PlanError(f"{who} has the station on {DAYS[other.day]} from {other.times}.")
    activity = slot.activity
    times = (slot.day, slot.starts, slot.ends)
    rules = (activity.game_id, activity.preset_id, activity.minutes)
    try:
        connection.execute(
            "INSERT INTO slots VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL) ON CONFLICT DO"
            " UPDATE SET (day, starts, ends, class_id, group_id, game, preset_id, minutes,"
            " called_on) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, NULL)",
            (slot.id, *times, slot.class_id, slot.group_id, *rules),
        )
    except sqlite3.IntegrityError as error:
        raise PlanError("That class or group no longer exists.") from error


def _slot(row: sqlite3.Row) -> Slot:
    slot_id, day, starts, ends, class_id, group_id, called_on, game_id, minutes, *preset = row
    activity = Activity(game_id, preset_from(*preset), minutes)
    called = date.fromisoformat(called_on) if called_on else None
    return Slot(slot_id, day, starts, ends, class_id, group_id, activity, called)


def _dates(holiday: Holiday) -> tuple[str, str]:
    return holiday.first.isoformat(), holiday.last.isoformat()
