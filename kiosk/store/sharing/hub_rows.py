"""On the hub, reads the rows to be shared, and takes in stations' changes to them."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from contextlib import suppress
from uuid import uuid4

from kiosk.model.school import SchoolError
from kiosk.store.class_tables import classes_with_pupils, give_first_table, timetabled_classes
from kiosk.store.database import Database
from kiosk.store.marks import add_school_marks, mark, own_marks, school_marks
from kiosk.store.preferences import Preferences
from kiosk.store.sharing.rows import (
    FIRST_PASSWORD,
    TABLES,
    BadRowError,
    Change,
    Row,
    Rows,
    RowWriter,
    Table,
    read_rows,
)
from kiosk.store.table_watch import TableWatch
from kiosk.store.teachers import check_administered

_CHANGED_MEANWHILE = (
    "Someone has just changed that at another station, so nothing was saved. Look, and try again."
)
# The tables in which names must differ, and among which of their rows.
_WITH_DIFFERENT_NAMES = {
    "classes": "TRUE",
    "teachers": "TRUE",
    "presets": "other.teacher_id IS own.teacher_id",
}
_FILLING = """
UPDATE pupils SET school_id = coalesce(school_id, ?), character = coalesce(character, ?),
    class_id = coalesce(class_id, (SELECT id FROM classes WHERE id = ?))
WHERE id = ?
"""


class HubRows:
    """Reads and changes what the hub owns."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self) -> str:
        """Have the database count changes, and give the school's id, which its backups keep."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM membership")  # It may be a station's backup.
            connection.execute("DELETE FROM progress")
            connection.execute(
                "INSERT OR IGNORE INTO preferences VALUES ('school', ?)", (uuid4().hex,)
            )
            columns = {name: table.columns(connection) for name, table in TABLES.items()}
        self._database.watch(TableWatch(columns))
        return Preferences(self._database).get("school")

    def read(self) -> Rows:
        """Give every row, with a mark for each child who has been erased here."""
        with self._database.reading() as connection:
            unshared = own_marks(connection) - school_marks(connection)
        if unshared:
            with self._database.writing() as connection:
                add_school_marks(connection, unshared)
        with self._database.reading() as connection:
            return read_rows(connection)

    def note_shared(self, keys: Collection[str]) -> None:
        """Remember rows before they are shared, so that none is taken back after it is deleted."""
        new = "SELECT value FROM json_each(?) WHERE value NOT IN shared_keys"
        if self._database.query(f"{new} LIMIT 1", listed := json.dumps(list(keys))):
            with self._database.writing() as connection:
                connection.execute(f"INSERT INTO shared_keys {new}", (listed,))

    def take_changes(self, changes: Sequence[Change], pupils_known: int, station_id: str) -> None:
        """Make all of a station's changes, or none. Taking them twice is harmless.

        Children are added only by a station that knows how many there are, so that one list
        imported at two stations at once is not there twice.
        Raises `SchoolError`, `RosterError` or `BadRowError`.
        """
        with self._database.writing() as connection:
            new = [row["id"] for *what, row in changes if what == ["pupils", "add"]]
            others = "SELECT count(*) FROM pupils WHERE id NOT IN (SELECT value FROM json_each(?))"
            if new and connection.execute(others, (json.dumps(new),)).fetchone()[0] != pupils_known:
                raise SchoolError(_CHANGED_MEANWHILE)
            if not _marks(connection).isdisjoint(mark(str(each)) for each in new):
                raise BadRowError("An erased child cannot be added again.")
            writer = RowWriter(connection)
            try:
                for change in changes:
                    _make(writer, change)
            except sqlite3.IntegrityError as error:
                raise SchoolError(_CHANGED_MEANWHILE) from error
            _check(connection, writer, changes)
            writer.follow_up(changes)
            timetabled = {row["class_id"] for *what, row in changes if what == ["slots", "add"]}
            give_first_table(connection, timetabled, station_id)

    def take_characters(self, by_pupil: dict[str, str]) -> None:
        with self._database.writing() as connection:
            pairs = [(character, pupil_id) for pupil_id, character in by_pupil.items()]
            connection.executemany("UPDATE pupils SET character = ? WHERE id = ?", pairs)

    def take_missing(self, rows: Sequence[tuple[Table, Row]], other_tables: Sequence[str]) -> None:
        """Add those of a station's rows that the hub has never had, and that fit with the rest.

        A pupil whom it has takes the class, school id and character that it lacks. If the school
        had one class and one other table, that class's lessons go on there.
        """
        with self._database.writing() as connection:
            writer, erased, added = RowWriter(connection), _marks(connection), []
            classes = classes_with_pupils(connection)
            for table, row in rows:
                name = table.name
                if name == "pupils" and mark(str(row["id"])) in erased:
                    continue
                if name == "pupils" and writer.has(table, row):
                    lacking = map(row.get, ("school_id", "character", "class_id", "id"))
                    connection.execute(_FILLING, tuple(lacking))
                elif not (writer.has(table, row) or _was_deleted(connection, table, row)):
                    with suppress(BadRowError, sqlite3.IntegrityError), writer.all_or_nothing():
                        _add_missing(connection, writer, table, row)
                        added.append(Change(name, "add", row))
            writer.follow_up(added)
            if len(classes) == len(other_tables) == 1:
                timetabled = classes & timetabled_classes(connection)
                give_first_table(connection, timetabled, other_tables[0])


def _marks(connection: sqlite3.Connection) -> set[str]:
    return own_marks(connection) | school_marks(connection)


def _make(writer: RowWriter, change: Change) -> None:
    table, row = TABLES[change.table], change.row
    if change.action == "delete":
        if table.name in ("pupils", "erasures") or row.get("name") == FIRST_PASSWORD:
            raise BadRowError(f"A station cannot delete that row of {table.name}.")
        writer.delete(table, row)
    elif table.serial:
        writer.delete(table, row)
        writer.put(table, row | {table.serial: None})
    elif change.action == "add" or table.name == "preferences":
        writer.put(table, row)
    elif not writer.edit(table, row):
        raise SchoolError(_CHANGED_MEANWHILE)


def _check(connection: sqlite3.Connection, writer: RowWriter, changes: Sequence[Change]) -> None:
    """Check what a station could not, since another may have made a change at the same time."""
    for name, action, row in changes:
        table = TABLES[name]
        if action != "delete" and not writer.has(table, row, table.sound):
            raise SchoolError(_CHANGED_MEANWHILE)
        if name in _WITH_DIFFERENT_NAMES and "name" in row:
            namesake = (
                f"SELECT 1 FROM {name} AS own JOIN {name} AS other ON other.id != own.id"
                " AND other.name = own.name COLLATE NOCASE"
                f" WHERE own.id = :id AND {_WITH_DIFFERENT_NAMES[name]}"
            )
            if connection.execute(namesake, row).fetchone():
                raise SchoolError(_CHANGED_MEANWHILE)
    for name in {change.table for change in changes if change.action == "add"}:
        if _count(connection, TABLES[name]) > TABLES[name].most:
            raise SchoolError(f"A school holds at most {TABLES[name].most:,} {name}.")
    if any(change.table == "teachers" and change.action != "add" for change in changes):
        check_administered(connection)


def _was_deleted(connection: sqlite3.Connection, table: Table, row: Row) -> bool:
    """Tell whether the hub has had a row. Backups leave out passwords, so those may come back."""
    if table.name == "preferences":
        return bool(row["name"] == FIRST_PASSWORD)
    known = connection.execute("SELECT 1 FROM shared_keys WHERE key = ?", (table.key_of(row),))
    return bool(known.fetchone())


def _add_missing(connection: sqlite3.Connection, writer: RowWriter, table: Table, row: Row) -> None:
    dropped = [table.serial] + [
        column
        for column, other in table.optional.items()
        if not writer.has(TABLES[other], {"id": row.get(column)})
    ]
    writer.put(table, row | dict.fromkeys(dropped))
    if not writer.has(table, row, table.sound) or _count(connection, table) > table.most:
        raise BadRowError(f"That row of {table.name} does not fit.")


def _count(connection: sqlite3.Connection, table: Table) -> int:
    return int(connection.execute(f"SELECT count(*) FROM {table.name}").fetchone()[0])
