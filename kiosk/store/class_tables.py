"""Stores the stations of a school at which each class is called."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Set

from kiosk.model.presets import PlanError
from kiosk.store.database import Database


class ClassTables:
    """Reads and changes each class's tables. The pupils in no class go under `None`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def chosen(self) -> dict[str | None, frozenset[str]]:
        tables = defaultdict(set)
        for class_id, station_id in self._database.query("SELECT * FROM class_tables"):
            tables[class_id].add(station_id)
        return {class_id: frozenset(ids) for class_id, ids in tables.items()}

    def classes(self) -> set[str | None]:
        """Give the classes that have pupils."""
        with self._database.reading() as connection:
            return classes_with_pupils(connection)

    def keep_lessons_at(self, station_id: str) -> None:
        """Of several classes, give a new hub's table to those that have lessons there."""
        if len(self.classes()) > 1:
            with self._database.writing() as connection:
                add_table(connection, timetabled_classes(connection), station_id)

    def choose(self, class_id: str | None, station_ids: Collection[str]) -> None:
        """Raises `PlanError`."""
        try:
            with self._database.writing() as connection:
                connection.execute("DELETE FROM class_tables WHERE class_id IS ?", (class_id,))
                connection.executemany(
                    "INSERT INTO class_tables VALUES (?, ?)",
                    [(class_id, station_id) for station_id in station_ids],
                )
        except sqlite3.IntegrityError as error:
            raise PlanError("That class no longer exists.") from error


def classes_with_pupils(connection: sqlite3.Connection) -> set[str | None]:
    rows = connection.execute("SELECT DISTINCT class_id FROM pupils WHERE NOT archived")
    return {class_id for (class_id,) in rows}


def timetabled_classes(connection: sqlite3.Connection) -> set[str | None]:
    return {class_id for (class_id,) in connection.execute("SELECT class_id FROM slots")}


def give_first_table(
    connection: sqlite3.Connection, class_ids: Set[str | None], station_id: str
) -> None:
    """Give a table to those classes that have none. An only class needs none, as it has all."""
    if class_ids and len(classes_with_pupils(connection)) > 1:
        provided = {each for (each,) in connection.execute("SELECT class_id FROM class_tables")}
        add_table(connection, class_ids - provided, station_id)


def add_table(connection: sqlite3.Connection, class_ids: Set[str | None], station_id: str) -> None:
    """Have classes called at a station, as well as at any that they have chosen."""
    connection.executemany(
        "INSERT INTO class_tables SELECT ?1, ?2 EXCEPT SELECT * FROM class_tables",
        [(class_id, station_id) for class_id in class_ids],
    )


def count_tables(connection: sqlite3.Connection) -> int:
    """Count the tables that classes have chosen. A lone station is one."""
    (chosen,) = connection.execute("SELECT count(DISTINCT station_id) FROM class_tables").fetchone()
    return max(1, int(chosen))


def have_tables_apart(connection: sqlite3.Connection, class_id: str, other_id: str) -> bool:
    """Tell whether each of two classes has a table that the other has not."""
    sql = "SELECT station_id FROM class_tables WHERE class_id = ?"
    own, other = (
        {station_id for (station_id,) in connection.execute(sql, (each,))}
        for each in (class_id, other_id)
    )
    return bool(own - other and other - own)
