"""Stores the children."""

import sqlite3
from collections.abc import Collection, Sequence

from kiosk.importers.class_list.entries import Answers, ClassListError, Entry
from kiosk.importers.class_list.names import Name, given_first, tidy
from kiosk.store.database import Database
from kiosk.store.enrolment import Enrolment, enrol, plan_enrolment
from kiosk.store.pupils import (
    PUPIL_COLUMNS,
    Pupil,
    RosterError,
    check_class,
    check_room,
    in_name_order,
    insert_pupil,
    move_pupil,
    pupil_from,
    refresh_short_names,
    rename_pupil,
)
from kiosk.store.reach import Scoped, in_reach

__all__ = ["Pupil", "Roster", "RosterError"]


class Roster(Scoped):
    """Reads and changes the pupils. Each change is made whole, or raises `RosterError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def pupils(self, class_id: str | None = None, *, archived: bool = False) -> list[Pupil]:
        """List everyone, or one class, in order of name. Archived pupils are listed apart."""
        sql = (
            f"SELECT {PUPIL_COLUMNS} FROM pupils WHERE archived = ?1"
            f" AND class_id IS coalesce(?2, class_id) AND {in_reach('class_id', '?3')}"
        )
        return in_name_order(self._database.query(sql, archived, class_id, self._reach.as_json))

    def get(self, pupil_id: str) -> Pupil | None:
        rows = self._database.query(f"SELECT {PUPIL_COLUMNS} FROM pupils WHERE id = ?", pupil_id)
        return pupil_from(rows[0]) if rows and self._reach.has_class(rows[0]["class_id"]) else None

    def add(self, text: str, class_id: str | None = None) -> list[str]:
        """Add a new child for each line, even a namesake, and return their ids."""
        lines = enumerate(map(tidy, text.splitlines()), start=1)
        entries = [_checked(given_first(line), f"Line {number}") for number, line in lines if line]
        if not entries:
            raise RosterError("Type at least one name.")
        with self._database.writing() as connection:
            self._check_class(connection, class_id)
            (stored,) = connection.execute("SELECT count(*) FROM pupils").fetchone()
            check_room(stored, len(entries))
            added = [insert_pupil(connection, entry, class_id) for entry in entries]
            refresh_short_names(connection)
        return added

    def preview(self, entries: Sequence[Entry], class_name: str, answers: Answers) -> Enrolment:
        """Say what `enrol` would do."""
        return plan_enrolment(self._database.query, entries, class_name, answers, self._reach)

    def enrol(self, entries: Sequence[Entry], class_name: str, answers: Answers) -> Enrolment:
        """Import a list into the class of that name, which is made if need be.

        An entry's own class comes first. With none named, nobody moves.
        Raises `AmbiguityError` too.
        """
        with self._database.writing() as connection:
            return enrol(connection, entries, class_name, answers, self._reach)

    def edit(self, pupil_id: str, given: str, family: str, class_id: str | None) -> None:
        entry = _checked(Name(tidy(given), tidy(family)), "The pupil")
        with self._database.writing() as connection:
            self._check_class(connection, class_id)
            rename_pupil(connection, pupil_id, entry.name)
            move_pupil(connection, pupil_id, class_id)
            refresh_short_names(connection)

    def move(self, pupil_ids: Collection[str], class_id: str | None) -> None:
        with self._database.writing() as connection:
            self._check_class(connection, class_id)
            for pupil_id in pupil_ids:
                move_pupil(connection, pupil_id, class_id)
            refresh_short_names(connection)

    def set_archived(self, pupil_ids: Collection[str], archived: bool) -> None:
        """Archive or restore. An archived child keeps their record, but is off the display."""
        with self._database.writing() as connection:
            connection.executemany(
                "UPDATE pupils SET archived = ? WHERE id = ?",
                [(archived, pupil_id) for pupil_id in pupil_ids],
            )
            refresh_short_names(connection)

    def _check_class(self, connection: sqlite3.Connection, class_id: str | None) -> None:
        check_class(connection, class_id)
        if not self._reach.has_class(class_id):
            raise RosterError("Choose one of your classes.")


def _checked(name: Name, where: str) -> Entry:
    entry = Entry(name)
    try:
        entry.check(where)
    except ClassListError as error:
        raise RosterError(str(error)) from error
    return entry
