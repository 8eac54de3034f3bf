"""Matches a station's own children, classes and accounts with the hub's, and gives them its ids."""

import sqlite3
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from kiosk.importers.class_list.entries import AmbiguityError, Entry
from kiosk.importers.class_list.likeness import likenesses
from kiosk.importers.class_list.matching import Known, match
from kiosk.importers.class_list.names import alphabetical, spelling
from kiosk.model.school import SchoolError
from kiosk.store.class_tables import add_table
from kiosk.store.database import Database
from kiosk.store.marks import mark, own_marks, school_marks
from kiosk.store.preferences import BRING_UNASKED, Preferences
from kiosk.store.pupils import MAX_LABEL_LENGTH, Pupil
from kiosk.store.sharing.arrangements import lessons_clash
from kiosk.store.sharing.rows import Row, Rows, marks_in, read_rows, rows_in

_NAMED = ("teachers", "classes", "groups", "presets")


@dataclass(frozen=True)
class Namesake:
    """Describes one of the hub's pupils. If they are `in_doubt`, only a teacher can say."""

    id: str
    name: str
    class_name: str
    is_likely: bool
    in_doubt: bool


@dataclass(frozen=True)
class Newcomer:
    """Describes a child whom the hub does not know by id, and the pupil whom they may be."""

    id: str
    name: str
    class_name: str
    namesake: Namesake | None

    @property
    def pair(self) -> str:
        """Name the child and their namesake together, for a form."""
        return f"{self.id} {self.namesake.id}" if self.namesake else ""


class Bringing:
    """Sets a station's rows beside the hub's."""

    def __init__(self, database: Database, school: str, station_id: str, hubs: Rows) -> None:
        self._database = database
        self._station_id = station_id
        self._school = f"{school} {station_id}"
        self._hubs = hubs

    def newcomers(self) -> list[Newcomer]:
        """Match the children as a class list would be, leaving out any who have been already."""
        with self._database.reading() as connection:
            own, hubs = read_rows(connection, ("classes", "pupils", "former_ids")), self._hubs
        settled = {row["pupil_id"] for row in rows_in(own, "former_ids")}
        new = [row for row in _only_in(own, hubs, "pupils") if row["id"] not in settled]
        if not new:
            return []
        classes = {row["id"]: row["name"] for row in rows_in(own | hubs, "classes")}
        same_class, erased = _by_name(own, hubs, "classes"), marks_in(hubs)
        former = {row["mark"]: row["pupil_id"] for row in rows_in(hubs, "former_ids")}
        pairs = _pairs(
            [_entry(row, former.get(mark(row["id"]), "")) for row in new],
            [_known(row) for row in _only_in(hubs, own, "pupils") if mark(row["id"]) not in erased],
            [same_class.get(row["class_id"], row["class_id"]) for row in new],
        )
        namesakes = {
            place: Namesake(pupil.id, pupil.name, classes.get(pupil.class_id, ""), likely, doubt)
            for place, pupil, likely, doubt in pairs
        }
        found = [
            Newcomer(row["id"], row["name"], classes.get(row["class_id"], ""), namesakes.get(place))
            for place, row in enumerate(new)
        ]
        return sorted(found, key=lambda one: (alphabetical(one.class_name), alphabetical(one.name)))

    def without_asking(self) -> dict[str, str] | None:
        """Give the hub's id for each child who is surely the same, unless a teacher must look."""
        found = self.newcomers()
        pairs = {each.id: each.namesake for each in found if each.namesake}
        may_go_on = Preferences(self._database).get(BRING_UNASKED) or self._is_member()
        if (found and not may_go_on) or any(each.in_doubt for each in pairs.values()):
            return None
        return {own_id: namesake.id for own_id, namesake in pairs.items() if namesake.is_likely}

    def bring_as_agreed(self, shown: Collection[str], agreed: Collection[str]) -> None:
        """Bring the children, given the `pair` of those who were shown. Raises `SchoolError`."""
        pairs = [(each, each.namesake) for each in self.newcomers() if each.namesake]
        if any(each.pair not in shown for each, _ in pairs):
            raise SchoolError("The pupils have changed meanwhile, so look at them again.")
        self.bring({each.id: other.id if each.pair in agreed else each.id for each, other in pairs})

    def bring(self, same: Mapping[str, str]) -> None:
        """Make the rows ready to be sent. `same` has the id that each matched child is to have.

        On joining, classes and teachers of one name become one, as do groups of the same children.
        Later, a namesake at the hub may be the successor of one that was deleted, so only a class
        whose children have been matched with its own does.
        """
        with self._database.reading() as connection:
            has_own_rows = not read_rows(connection, _NAMED).keys() <= self._hubs.keys()
        if (is_member := self._is_member()) and not (same or has_own_rows):
            return
        with self._database.writing(checked=False) as connection:
            connection.execute("PRAGMA defer_foreign_keys = ON")
            hubs = self._hubs
            formers = [(mark(each), same[each]) for each in _rename(connection, "pupils", same)]
            connection.executemany("REPLACE INTO former_ids VALUES (?, ?)", formers)
            if is_member:
                _merge_classes_of(connection, {pupil_id for _, pupil_id in formers}, hubs)
            else:
                _merge_namesakes(connection, hubs)
            own = read_rows(connection, _NAMED)
            for table in _NAMED:
                _tell_apart(connection, table, own, hubs)
            if not is_member:
                _enter(connection, self._school, own, hubs)
                _bring_lessons(connection, self._station_id, hubs)

    def _is_member(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM membership WHERE school = ?", self._school))


def _merge_namesakes(connection: sqlite3.Connection, hubs: Rows) -> None:
    own = read_rows(connection, _NAMED)
    for table in ("teachers", "classes"):
        _rename(connection, table, _by_name(own, hubs, table))
    _merge_groups(connection, hubs)


def _merge_classes_of(connection: sqlite3.Connection, matched: Collection[str], hubs: Rows) -> None:
    own = read_rows(connection, ("classes", "pupils"))
    moves = {
        (row["class_id"], hubs[key]["class_id"])
        for key, row in own.items()
        if row["id"] in matched and key in hubs
    }
    if _rename(connection, "classes", dict(_by_name(own, hubs, "classes").items() & moves)):
        _merge_groups(connection, hubs)


def _merge_groups(connection: sqlite3.Connection, hubs: Rows) -> None:
    groups = read_rows(connection, ("groups", "group_members"))
    _rename(connection, "groups", _same_groups(groups, hubs))


def _enter(connection: sqlite3.Connection, school: str, own: Rows, hubs: Rows) -> None:
    connection.execute("DELETE FROM membership")
    connection.execute("INSERT INTO membership VALUES (?, '', 0)", (school,))
    connection.execute("DELETE FROM preferences WHERE name = ?", (BRING_UNASKED,))
    # A station that was a hub offers the games that it was sent, as it does its own.
    connection.execute("DELETE FROM shared_games WHERE station != ''")
    # A game that was deleted here alone is still the school's.
    connection.execute("DELETE FROM shared_games WHERE id NOT IN (SELECT id FROM games)")
    for teacher in _only_in(own, hubs, "teachers"):
        connection.execute("UPDATE teachers SET is_administrator = FALSE WHERE id = :id", teacher)
    # A child erased here alone, as from a copy of another station's class, is still the school's.
    at_school = {mark(row["id"]) for row in rows_in(hubs, "pupils")}
    at_school -= school_marks(connection) | marks_in(hubs)
    connection.execute(
        "UPDATE preferences SET value = ? WHERE name = 'erased_pupils'",
        (" ".join(sorted(own_marks(connection) - at_school)),),
    )


def _bring_lessons(connection: sqlite3.Connection, station_id: str, hubs: Rows) -> None:
    """Keep the station's lessons at its table, but drop any that the hub has for that class."""
    own, at_hub = read_rows(connection, ("classes", "slots")), rows_in(hubs, "slots")
    lessons = _only_in(own, hubs, "slots")
    for lesson in lessons:
        if any(lessons_clash(lesson, other) for other in at_hub):
            connection.execute("DELETE FROM slots WHERE id = :id", lesson)
    if len(rows_in(own | hubs, "classes")) > 1:  # An only class is called at every table.
        add_table(connection, {lesson["class_id"] for lesson in lessons}, station_id)


def _pairs(
    entries: list[Entry], known: list[Known], targets: list[str | None]
) -> Iterable[tuple[int, Known, bool, bool]]:
    """Give an entry's place, a pupil, whether they are likely the same, and if that is in doubt."""
    try:
        sure = possible = match(entries, known, targets, {})
    except AmbiguityError:
        sure, possible = (
            match(entries, known, targets, {"same-id": answer, "same-name": answer})
            for answer in ("different", "same")
        )
    taken = set(sure)
    found = [
        one or (None if other in taken else other)
        for one, other in zip(sure, possible, strict=True)
    ]
    for place, pupil in enumerate(found):
        if pupil:
            yield place, pupil, bool(sure[place]), not sure[place]
    for place, like in likenesses(entries, found, known, set(targets)).items():
        yield place, like.pupil, like.is_close, like.is_close


def _entry(row: Row, same_as: str) -> Entry:
    name = Pupil(row["id"], row["name"], "", row["given_name"]).parts
    return Entry(name, row["school_id"] or "", same_as=same_as)


def _known(row: Row) -> Known:
    details = (row["school_id"] or "", row["class_id"], row["archived"], row["listed_as"] or "")
    return Known(row["id"], row["name"], *details)


def _only_in(rows: Rows, others: Rows, table: str) -> list[Row]:
    return rows_in({key: row for key, row in rows.items() if key not in others}, table)


def _by_name(own: Rows, hubs: Rows, table: str) -> dict[str, str]:
    """Give the hub's id for each row that has the name of one of the hub's."""
    named = {spelling(row["name"]): row["id"] for row in _only_in(hubs, own, table)}
    pairs = ((row["id"], named.get(spelling(row["name"]))) for row in _only_in(own, hubs, table))
    return {own_id: hub_id for own_id, hub_id in pairs if hub_id}


def _same_groups(own: Rows, hubs: Rows) -> dict[str, str]:
    def described(rows: Rows, others: Rows) -> dict[object, str]:
        members = rows_in(rows, "group_members")
        return {
            (
                group["class_id"],
                spelling(group["name"]),
                frozenset(each["pupil_id"] for each in members if each["group_id"] == group["id"]),
            ): group["id"]
            for group in _only_in(rows, others, "groups")
        }

    here = described(own, hubs)
    there = described(hubs, own) if here else {}
    return {here[each]: there[each] for each in here.keys() & there}


def _tell_apart(connection: sqlite3.Connection, table: str, own: Rows, hubs: Rows) -> None:
    """Add a number to each name that the hub uses for something else."""

    def label(row: Row, name: str) -> tuple[object, str]:
        return row.get("class_id"), spelling(name)

    at_hub = {label(row, row["name"]) for row in rows_in(hubs, table)}
    taken = at_hub | {label(row, row["name"]) for row in rows_in(own, table)}
    for row in _only_in(own, hubs, table):
        if label(row, row["name"]) in at_hub:
            names = (f"{row['name'][: MAX_LABEL_LENGTH - 5]} ({number})" for number in count(2))
            name = next(each for each in names if label(row, each) not in taken)
            taken.add(label(row, name))
            connection.execute(f"UPDATE {table} SET name = ? WHERE id = ?", (name, row["id"]))


def _rename(connection: sqlite3.Connection, table: str, ids: Mapping[str, str]) -> list[str]:
    """Change ids wherever they are, and list those that were there to change."""
    references = connection.execute(
        'SELECT tables.name, keys."from"'
        " FROM sqlite_schema AS tables, pragma_foreign_key_list(tables.name) AS keys"
        " WHERE tables.type = 'table' AND keys.\"table\" = ?",
        (table,),
    ).fetchall()
    changed = []
    for old, new in ids.items():
        if connection.execute(
            f"UPDATE OR IGNORE {table} SET id = ? WHERE id = ?", (new, old)
        ).rowcount:
            changed.append(old)
            for other, column in references:
                connection.execute(
                    f"UPDATE {other} SET {column} = ? WHERE {column} = ?", (new, old)
                )
    return changed
