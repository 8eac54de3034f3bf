"""Lists the tables that the hub owns, and reads, compares and writes their rows."""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeAlias

from kiosk.importers.class_list.entries import MAX_PUPILS
from kiosk.store.classes import MAX_CLASSES
from kiosk.store.preferences_copy import PASSWORD_PREFIX
from kiosk.store.pupils import refresh_short_names
from kiosk.store.teachers import LOCKED, MAX_TEACHERS, MOST_TEACHERS_OF_A_CLASS
from kiosk.store.timetable import withdraw_turns_of

Row: TypeAlias = dict[str, Any]
Rows: TypeAlias = dict[str, Row]
"""Rows by their `Table.key_of`, with each after those that it refers to."""

FIRST_PASSWORD = "password_hash"

_NAMED = "length(name) BETWEEN 1 AND 500"
_LARGEST_INTEGER = 2**63 - 1


class BadRowError(ValueError):
    """Says that a row from another station is not one that MathTray would write."""


@dataclass(frozen=True)
class Table:
    """Says how a table is shared. Every column is, but for each station's `own`.

    The hub holds a station's rows to `sound`, which is SQL, and the table to `most` rows. A row
    can do without what its `optional` columns refer to. The hub hands out the `serial` column.
    """

    name: str
    key: tuple[str, ...] = ("id",)
    own: tuple[str, ...] = ()
    where: str = "TRUE"
    sound: str = "TRUE"
    most: int = 50_000
    optional: Mapping[str, str] = field(default_factory=dict)
    serial: str = ""

    def key_of(self, row: Row) -> str:
        """Name a row in a way that tells nothing of it."""
        values = json.dumps([row[column] for column in self.key])
        return f"{self.name}.{hashlib.sha256(values.encode()).hexdigest()[:24]}"

    def columns(self, connection: sqlite3.Connection) -> list[str]:
        names = connection.execute("SELECT name FROM pragma_table_info(?)", (self.name,))
        return [name for (name,) in names if name not in self.own]

    def rows(self, connection: sqlite3.Connection) -> Rows:
        # They come as one row, since each row must wait its turn among Python's threads.
        pairs = ", ".join(f"'{name}', {name}" for name in self.columns(connection))
        select = f"SELECT json_group_array(json_object({pairs})) FROM {self.name} NOT INDEXED"
        (text,) = connection.execute(f"{select} WHERE {self.where}").fetchone()
        return {self.key_of(row): row for row in json.loads(text)}

    def checked(self, row: object) -> Row:
        """Give a row that has come from elsewhere. Raises `BadRowError`."""
        if isinstance(row, dict) and row.keys() >= {*self.key} and all(map(_fits, row.values())):
            return row
        raise BadRowError(f"A row of {self.name} is malformed.")


def _fits(value: object) -> bool:
    return abs(value) <= _LARGEST_INTEGER if type(value) is int else isinstance(value, str | None)


TABLES = {
    table.name: table
    for table in (
        Table("erasures", ("mark",), sound="length(mark) = 24 AND mark NOT GLOB '*[^0-9a-f]*'"),
        Table("teachers", sound=_NAMED, most=MAX_TEACHERS),
        Table(
            "preferences",
            ("name",),
            where=f"value != '' AND (name = '{FIRST_PASSWORD}' OR name GLOB '{PASSWORD_PREFIX}*')",
            sound=f"name = '{FIRST_PASSWORD}' OR value = '{LOCKED}'"
            f" OR name IN (SELECT '{PASSWORD_PREFIX}' || id FROM teachers)",
        ),
        Table("classes", sound=_NAMED, most=MAX_CLASSES),
        Table(
            "class_teachers",
            ("class_id", "teacher_id"),
            sound="(SELECT count(*) FROM class_teachers AS other"
            f" WHERE other.class_id = class_teachers.class_id) <= {MOST_TEACHERS_OF_A_CLASS}",
        ),
        Table("class_tables", ("class_id", "station_id")),
        Table(
            "pupils",
            own=("short_name",),
            sound=_NAMED,
            most=MAX_PUPILS,
            optional={"class_id": "classes"},
        ),
        Table("former_ids", ("mark",), sound="length(mark) = 24 AND mark NOT GLOB '*[^0-9a-f]*'"),
        Table("supports", ("pupil_id",)),
        Table("groups", sound=_NAMED),
        Table(
            "group_members",
            ("group_id", "pupil_id"),
            sound="(SELECT class_id FROM pupils WHERE id = pupil_id)"
            " = (SELECT class_id FROM groups WHERE id = group_id)",
        ),
        Table("set_skills", ("class_id", "group_id", "pupil_id"), serial="number"),
        Table(
            "presets",
            sound=f"{_NAMED} AND iif(json_valid(options), json_type(options), '') = 'object'",
            optional={"teacher_id": "teachers"},
        ),
        Table(
            "slots",
            own=("called_on",),
            sound="day BETWEEN 0 AND 6 AND starts >= 0 AND ends BETWEEN starts + 1 AND 1440",
        ),
        Table(
            "holidays",
            ("first_day", "last_day"),
            sound="date(first_day, '+0 days') = first_day AND date(last_day, '+0 days') = last_day",
        ),
    )
}
"""Each comes after the tables that it refers to."""

EARNINGS = Table("past_earnings", ("pupil_id",), sound="min(days, facts, stars) >= 0")
"""A station brings these with it. After that they are part of each pupil's progress."""


class Change(NamedTuple):
    """Adds, edits or deletes a row. An edit has the row's key, and the columns that change."""

    table: str
    action: str
    row: Row

    @classmethod
    def checked(cls, found: object) -> Self:
        """Read a change that has come from elsewhere. Raises `BadRowError`."""
        match found:
            case [str(name), "add" | "edit" | "delete" as action, row] if name in TABLES:
                return cls(name, action, TABLES[name].checked(row))
        raise BadRowError("A change is malformed, or is to a table that is not shared.")


def checked_rows(found: Iterable[object]) -> list[tuple[Table, Row]]:
    """Read pairs of a table's name and a row, which have come from elsewhere."""
    tables, rows = {**TABLES, EARNINGS.name: EARNINGS}, []
    for each in found:
        match each:
            case [str(name), row] if name in tables:
                rows.append((tables[name], tables[name].checked(row)))
            case [str(), _]:
                pass  # The table is a newer MathTray's.
            case _:
                raise BadRowError("A row is malformed.")
    return rows


def table_of(key: str) -> str:
    return key.partition(".")[0]


def rows_in(rows: Mapping[str, Row | None], name: str) -> list[Row]:
    prefix = f"{name}."
    return [row for key, row in rows.items() if row and key.startswith(prefix)]


def marks_in(rows: Mapping[str, Row | None]) -> set[str]:
    return {str(row["mark"]) for row in rows_in(rows, "erasures")}


def read_rows(connection: sqlite3.Connection, names: Collection[str] = TABLES.keys()) -> Rows:
    tables = (table for table in TABLES.values() if table.name in names)
    return {key: row for table in tables for key, row in table.rows(connection).items()}


def changes_between(before: Rows, after: Rows) -> list[Change]:
    """List what turns one set of rows into another, in an order that keeps references whole."""
    changes = []
    for key, row in after.items():
        table, old = TABLES[table_of(key)], before.get(key)
        if old is None:
            changes.append(Change(table.name, "add", row))
        elif edits := {name: row[name] for name in row.keys() & old if row[name] != old[name]}:
            edited = row if table.serial else {name: row[name] for name in table.key} | edits
            changes.append(Change(table.name, "edit", edited))
    for key in reversed([key for key in before if key not in after]):
        table = TABLES[table_of(key)]
        changes.append(Change(table.name, "delete", {n: before[key][n] for n in table.key}))
    return changes


class RowWriter:
    """Writes rows from elsewhere, leaving out any column that this version does not share."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._columns = {t.name: t.columns(connection) for t in (*TABLES.values(), EARNINGS)}

    def has(self, table: Table, row: Row, condition: str = "TRUE") -> bool:
        """Tell whether a shared row has that key, and meets the condition."""
        sql = f"SELECT 1 FROM {table.name} WHERE {_by_key(table)} AND ({condition})"
        return bool(self._connection.execute(sql, row).fetchone())

    def edit(self, table: Table, row: Row) -> bool:
        """Change a row, and say whether there was one."""
        values = ", ".join(f"{name} = :{name}" for name in self._names(table, row))
        sql = f"UPDATE OR REPLACE {table.name} SET {values} WHERE {_by_key(table)}"
        return bool(self._connection.execute(sql, row).rowcount)

    def put(self, table: Table, row: Row) -> None:
        """Change a row, or add it. Raises `BadRowError`, after which the caller must roll back."""
        if not self.edit(table, row):
            names = self._names(table, row)
            columns, values = ", ".join(names), ", ".join(f":{name}" for name in names)
            self._connection.execute(
                f"REPLACE INTO {table.name} ({columns}) VALUES ({values})", row
            )
        if not self.has(table, row):
            raise BadRowError(f"That row of {table.name} is not shared.")

    def delete(self, table: Table, row: Row) -> None:
        self._connection.execute(f"DELETE FROM {table.name} WHERE {_by_key(table)}", row)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        self._connection.execute("SAVEPOINT one_row")
        try:
            yield
        except (BadRowError, sqlite3.IntegrityError):
            self._connection.execute("ROLLBACK TO one_row")
            self._connection.execute("RELEASE one_row")
            raise
        self._connection.execute("RELEASE one_row")

    def follow_up(self, changes: Iterable[Change]) -> None:
        """Bring each station's own columns into line with changes that have been written."""
        are_names_changed = False
        for table, _, row in changes:
            are_names_changed |= table == "pupils" and row.keys() != {"id", "character"}
            if table == "slots":
                self._connection.execute("UPDATE slots SET called_on = NULL WHERE id = :id", row)
                withdraw_turns_of(self._connection, row["id"])
        if are_names_changed:
            refresh_short_names(self._connection)

    def _names(self, table: Table, row: Row) -> list[str]:
        return [name for name in self._columns[table.name] if name in row]


def _by_key(table: Table) -> str:
    return " AND ".join([*(f"{name} IS :{name}" for name in table.key), f"({table.where})"])
