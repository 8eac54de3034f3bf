"""On a station, keeps the hub's tables as the hub has them."""

import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from kiosk.store.database import Database
from kiosk.store.marks import mark, own_marks
from kiosk.store.progress import forget_progress
from kiosk.store.sharing.arrangements import without_replaced
from kiosk.store.sharing.rows import (
    EARNINGS,
    FIRST_PASSWORD,
    TABLES,
    BadRowError,
    Change,
    Row,
    Rows,
    RowWriter,
    changes_between,
    read_rows,
    rows_in,
    table_of,
)

_UNSENT_CHARACTERS = """
UPDATE pupils SET character = unsent.character FROM unsent_characters AS unsent
WHERE id = pupil_id AND pupils.character IS NOT unsent.character
"""


class Position(NamedTuple):
    """Says how far the hub's rows have been read. Revisions compare within one edition."""

    edition: str
    revision: int


class Mirror:
    """Reads and writes a station's copy. Nothing that it writes is sent back to the hub."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def lacking_at_hub(self, hubs: Rows) -> list[tuple[str, Row]]:
        """List rows that the hub may never have had. It knows which of them it has deleted."""
        with self._database.reading() as connection:
            own, earnings = read_rows(connection), EARNINGS.rows(connection)
            sql = "SELECT pupil_id FROM progress JOIN pupil_numbers USING (pupil)"
            counted = {pupil_id for (pupil_id,) in connection.execute(sql)}
            if connection.execute("SELECT 1 FROM membership WHERE edition != ''").fetchone():
                own = without_replaced(own, hubs)
        absent = {key: row for key, row in own.items() if key not in hubs}
        matched = {row["pupil_id"] for row in rows_in(absent, "former_ids")}
        lacking = []
        for key, row in own.items():
            name = table_of(key)
            if key in absent or (name == "pupils" and row["id"] in matched):
                lacking.append((name, row))
            elif name == "pupils" and row["character"] and not hubs[key].get("character"):
                lacking.append((name, {"id": row["id"], "character": row["character"]}))
        lacking += [(EARNINGS.name, r) for r in earnings.values() if r["pupil_id"] not in counted]
        return [(name, row) for name, row in lacking if not _is_first_password(name, row)]

    def replace_all(self, hubs: Rows, position: Position, but: Collection[str]) -> bool:
        """Take the hub's rows in place of these, but for some keys. Says whether all fitted.

        A row that refers to nothing is no fault: it is of a child who was erased here first.
        """
        faults = self._take(hubs, position, TABLES, lambda key: key not in but)
        return faults <= {"SQLITE_CONSTRAINT_FOREIGNKEY"}

    def update(self, changed: Mapping[str, Row | None], position: Position) -> bool:
        """Take the rows that have changed, or have been deleted. Says whether all fitted."""
        return not self._take(changed, position, set(map(table_of, changed)), changed.__contains__)

    def undo(self, changes: Sequence[Change]) -> None:
        """Make the changes that take back what the hub would not have."""
        with self._database.writing(checked=False) as connection:
            _make(connection, changes)

    def unsent_characters(self) -> dict[str, str]:
        rows = self._database.query("SELECT pupil_id, character FROM unsent_characters")
        return {row[0]: row[1] for row in rows}

    def note_sent(self, characters: Mapping[str, str]) -> None:
        with self._database.writing() as connection:
            sql = "DELETE FROM unsent_characters WHERE (pupil_id, character) = (?, ?)"
            connection.executemany(sql, characters.items())

    def leave(self) -> None:
        """Make the copy this station's own."""
        self._database.watch(None)
        with self._database.writing() as connection:
            connection.execute("DELETE FROM membership")
            connection.execute("DELETE FROM unsent_characters")
            forget_progress(connection)

    def _take(
        self,
        hubs: Mapping[str, Row | None],
        position: Position,
        names: Collection[str],
        is_meant: Callable[[str], bool],
    ) -> set[str]:
        with self._database.writing(checked=False) as connection:
            # A command beside the running station reads the hub's rows too, and may be ahead.
            ahead = "SELECT 1 FROM membership WHERE edition = ? AND revision > ?"
            if connection.execute(ahead, position).fetchone():
                return set()
            own = {k: row for k, row in read_rows(connection, names).items() if is_meant(k)}
            wanted = {k: row for n in TABLES for k, row in hubs.items() if row and table_of(k) == n}
            erased = own_marks(connection)
            changes = [each for each in changes_between(own, wanted) if _is_taken(each, erased)]
            faults = _make(connection, changes)
            connection.execute("UPDATE membership SET (edition, revision) = (?, ?)", position)
        return faults


def _is_first_password(table: str, row: Row) -> bool:
    return table == "preferences" and row["name"] == FIRST_PASSWORD


def _is_taken(change: Change, erased: set[str]) -> bool:
    """Only erasing deletes a child. A hub that has no password yet leaves the station its own."""
    name, action, row = change
    if action == "delete":
        return name not in ("pupils", "erasures") and not _is_first_password(name, row)
    return not (name == "pupils" and mark(str(row["id"])) in erased)


def _make(connection: sqlite3.Connection, changes: Sequence[Change]) -> set[str]:
    """Make the changes that fit, and name what was wrong with any others."""
    writer, faults = RowWriter(connection), set()
    for name, action, row in changes:
        try:
            with writer.all_or_nothing():
                if (name, action) == ("classes", "delete"):
                    connection.execute(
                        "UPDATE pupils SET class_id = NULL WHERE class_id = :id", row
                    )
                (writer.delete if action == "delete" else writer.put)(TABLES[name], row)
        except (BadRowError, sqlite3.IntegrityError) as error:
            faults.add(getattr(error, "sqlite_errorname", type(error).__name__))
    connection.execute(_UNSENT_CHARACTERS)
    writer.follow_up(changes)
    return faults
