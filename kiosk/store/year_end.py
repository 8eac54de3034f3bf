"""Moves classes up and archives leavers, in one step that can be looked over first."""

import hashlib
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from kiosk.importers.class_list.names import alphabetical, spelling
from kiosk.store.classes import delete_class
from kiosk.store.database import Database
from kiosk.store.pupils import (
    PUPIL_COLUMNS,
    Pupil,
    RosterError,
    checked_label,
    in_name_order,
    refresh_short_names,
)
from kiosk.store.teachers import assign_class, teachers_of_classes

_ITS_GROUPS = "SELECT id FROM groups WHERE class_id = ?1"
_LAST_YEARS_PLANS = (
    "DELETE FROM slots WHERE class_id = ?1",
    f"DELETE FROM set_skills WHERE class_id = ?1 OR group_id IN ({_ITS_GROUPS})",
    f"DELETE FROM turns WHERE group_id IN ({_ITS_GROUPS}) OR id IN"
    " (SELECT turn_id FROM turn_pupils JOIN pupils ON pupils.id = pupil_id WHERE class_id = ?1)",
)


@dataclass(frozen=True)
class NextYear:
    """Says what a class is to be called and who is to teach it, or that it `leaves`."""

    class_id: str
    name: str
    teacher_ids: tuple[str, ...] = ()
    leaves: bool = False


@dataclass(frozen=True)
class ClassChange:
    """Holds one class's change, with its present name and the pupils who go with it."""

    present_name: str
    next_year: NextYear
    pupils: tuple[Pupil, ...]


@dataclass(frozen=True)
class YearEndPlan:
    """Holds all that would change. The `leavers` are those whose classes do not leave with them."""

    moving: tuple[ClassChange, ...]
    leaving: tuple[ClassChange, ...]
    leavers: tuple[Pupil, ...]

    @property
    def archived(self) -> list[Pupil]:
        return [*self.leavers, *(pupil for change in self.leaving for pupil in change.pupils)]

    @property
    def stamp(self) -> str:
        """Give a text that differs if the plan would touch any other class or child."""
        classes = [
            (change.present_name, change.next_year, [pupil.id for pupil in change.pupils])
            for change in (*self.moving, *self.leaving)
        ]
        leavers = [pupil.id for pupil in self.leavers]
        return hashlib.sha256(ascii((classes, leavers)).encode()).hexdigest()


class YearEnd:
    """Plans the step and takes it, whole or not at all. Both raise `RosterError`.

    The classes are told what to become, and not how far to move, so a repeat finds nothing to do.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def preview(self, classes: Sequence[NextYear], leaver_ids: Collection[str]) -> YearEndPlan:
        self._refuse_on_a_joined_station()
        with self._database.reading() as connection:
            return _plan(connection, classes, leaver_ids)

    def carry_out(
        self, classes: Sequence[NextYear], leaver_ids: Collection[str], stamp: str
    ) -> YearEndPlan:
        """Take the step, if its plan is still the one whose `stamp` the preview gave."""
        self._refuse_on_a_joined_station()
        with self._database.writing() as connection:
            plan = _plan(connection, classes, leaver_ids)
            if plan.stamp != stamp:
                raise RosterError("The classes have changed since the preview. Preview it again.")
            connection.executemany(
                "UPDATE pupils SET archived = TRUE WHERE id = ?",
                [(pupil.id,) for pupil in plan.archived],
            )
            for change in (*plan.moving, *plan.leaving):
                _change_class(connection, change.next_year)
            refresh_short_names(connection)
        return plan

    def _refuse_on_a_joined_station(self) -> None:
        if self._database.answers_to_a_hub:  # Last year's turns are in the hub's rotation.
            raise RosterError("The whole school ends its year together. Do this on the hub.")


def _plan(
    connection: sqlite3.Connection, classes: Sequence[NextYear], leaver_ids: Collection[str]
) -> YearEndPlan:
    names: dict[str, str] = dict(connection.execute("SELECT id, name FROM classes").fetchall())
    teachers = teachers_of_classes(connection.execute)
    everyone = in_name_order(
        connection.execute(f"SELECT {PUPIL_COLUMNS} FROM pupils WHERE NOT archived")
    )
    asked = {each.class_id: _tidied(each) for each in classes if each.class_id in names}
    _check_names(
        [asked.get(class_id) or NextYear(class_id, name) for class_id, name in names.items()]
    )
    moving, leaving = [], []
    for class_id in sorted(asked, key=lambda each: alphabetical(names[each])):
        wanted, pupils = asked[class_id], [each for each in everyone if each.class_id == class_id]
        present = (names[class_id], set(teachers.get(class_id, ())))
        if wanted.leaves:
            leaving.append(ClassChange(names[class_id], wanted, tuple(pupils)))
        elif (wanted.name, set(wanted.teacher_ids)) != present:
            staying = tuple(pupil for pupil in pupils if pupil.id not in leaver_ids)
            moving.append(ClassChange(names[class_id], wanted, staying))
    gone = {change.next_year.class_id for change in leaving}
    leavers = [pupil for pupil in everyone if pupil.id in leaver_ids and pupil.class_id not in gone]
    if not (moving or leaving or leavers):
        raise RosterError("There is nothing to change: the classes are like that already.")
    return YearEndPlan(tuple(moving), tuple(leaving), tuple(leavers))


def _tidied(wanted: NextYear) -> NextYear:
    if wanted.leaves:
        return NextYear(wanted.class_id, "", leaves=True)
    teacher_ids = tuple(dict.fromkeys(wanted.teacher_ids))
    return replace(wanted, name=checked_label(wanted.name, "class"), teacher_ids=teacher_ids)


def _check_names(classes: Sequence[NextYear]) -> None:
    taken = set()
    for name in (each.name for each in classes if not each.leaves):
        if spelling(name) in taken:
            raise RosterError(f"Two classes would be called {name}. Rename one, or let it leave.")
        taken.add(spelling(name))


def _change_class(connection: sqlite3.Connection, wanted: NextYear) -> None:
    for sql in _LAST_YEARS_PLANS:
        connection.execute(sql, (wanted.class_id,))
    if wanted.leaves:
        delete_class(connection, wanted.class_id)
    else:
        sql = "UPDATE classes SET name = ? WHERE id = ?"
        connection.execute(sql, (wanted.name, wanted.class_id))
        last_years = teachers_of_classes(connection.execute).get(wanted.class_id, ())
        if {*last_years} != {*wanted.teacher_ids}:  # Its tables are in last year's room.
            connection.execute("DELETE FROM class_tables WHERE class_id = ?", (wanted.class_id,))
        assign_class(connection, wanted.class_id, wanted.teacher_ids)
