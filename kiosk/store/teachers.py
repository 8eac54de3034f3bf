"""Stores teachers' accounts, and who teaches each class."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from uuid import uuid4

from kiosk.importers.class_list.names import alphabetical, spelling, tidy
from kiosk.store.database import Database
from kiosk.store.preferences_copy import PASSWORD_PREFIX, update_spare
from kiosk.store.pupils import RosterError, check_class, checked_label
from kiosk.store.reach import Reach
from kiosk.store.teacher_password import hash_of_password, is_password

FIRST_TEACHER = "first"
"""The id of the first administrator, whose password is the one that `TeacherPassword` keeps."""
_FIRST_NAME = "Administrator"
MAX_TEACHERS = 250
MOST_TEACHERS_OF_A_CLASS = 2

LOCKED = "!"
"""The hash of an account that has been removed.

With none, the station would offer a set-up code for the first account, and a restored hub would
take any other's old hash back from a station.
"""
_TEACHERS = f"""
    SELECT id, teachers.name, is_administrator, coalesce(nullif(value, '{LOCKED}'), '')
    FROM teachers LEFT JOIN preferences
    ON preferences.name = iif(id = '{FIRST_TEACHER}', 'password_hash', '{PASSWORD_PREFIX}' || id)
"""
_PUT = """
    INSERT INTO teachers VALUES (?1, ?2, ?3)
    ON CONFLICT DO UPDATE SET (name, is_administrator) = (?2, ?3)
"""
_UNTAUGHT = "SELECT id FROM classes WHERE id NOT IN (SELECT class_id FROM class_teachers)"
_OVERSTAFFED = f"""
    SELECT name FROM classes JOIN class_teachers ON class_id = id
    GROUP BY id HAVING count(*) > {MOST_TEACHERS_OF_A_CLASS}
"""


@dataclass(frozen=True)
class Teacher:
    """Describes an account. With no `password_hash`, nobody can sign in to it."""

    id: str
    name: str
    is_administrator: bool
    password_hash: str = field(default="", repr=False)


class Teachers:
    """Reads and changes accounts. A change is whole, or raises `RosterError` or `PasswordError`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Teacher]:
        teachers = map(_teacher, self._database.query(_TEACHERS))
        return sorted(teachers, key=lambda teacher: alphabetical(teacher.name))

    def get(self, teacher_id: str) -> Teacher | None:
        rows = self._database.query(f"{_TEACHERS} WHERE id = ?", teacher_id)
        return _teacher(rows[0]) if rows else None

    def are_several(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM teachers LIMIT 1 OFFSET 1"))

    def named(self, name: str) -> Teacher | None:
        """Find whom a sign-in is for. No name means the only teacher, or else the first one."""
        teachers = self.all()
        if wanted := spelling(tidy(name)):
            return next((each for each in teachers if spelling(each.name) == wanted), None)
        return teachers[0] if len(teachers) == 1 else self.get(FIRST_TEACHER)

    def has_password(self, teacher: Teacher, password: str) -> bool:
        return is_password(teacher.password_hash, password)

    def reach_of(self, teacher: Teacher) -> Reach:
        if teacher.is_administrator:
            return Reach(teacher.id)
        sql = "SELECT class_id FROM class_teachers WHERE teacher_id = ?"
        rows = self._database.query(sql, teacher.id)
        return Reach(teacher.id, frozenset(class_id for (class_id,) in rows))

    def of_classes(self) -> dict[str, list[str]]:
        """Give the ids of the teachers of each class that has any."""
        return teachers_of_classes(self._database.query)

    def assign(self, class_id: str, teacher_ids: Sequence[str]) -> None:
        """Say who teaches a class, in place of whoever did."""
        with self._database.writing() as connection:
            assign_class(connection, class_id, teacher_ids)

    def add(
        self,
        name: str,
        password: str,
        *,
        is_administrator: bool = False,
        class_ids: Collection[str] = (),
    ) -> str:
        teacher_id, password_hash = uuid4().hex, hash_of_password(password)
        with self._changing() as connection:
            others = _names_but(connection, teacher_id)
            if len(others) >= MAX_TEACHERS:
                raise RosterError(f"The station holds at most {MAX_TEACHERS} teachers.")
            name = checked_label(name, "teacher", others)
            _put(connection, Teacher(teacher_id, name, is_administrator, password_hash))
            _give_classes(connection, teacher_id, class_ids)
        return teacher_id

    def edit(
        self,
        teacher_id: str,
        name: str,
        *,
        is_administrator: bool,
        class_ids: Collection[str] | None = None,
        password: str | None = None,
    ) -> Teacher:
        """Change an account. It keeps its classes and its password, unless others are given."""
        new_hash = None if password is None else hash_of_password(password)
        with self._changing() as connection:
            _stored(connection, teacher_id)
            name = checked_label(name, "teacher", _names_but(connection, teacher_id))
            sql = "UPDATE teachers SET (name, is_administrator) = (?, ?) WHERE id = ?"
            connection.execute(sql, (name, is_administrator, teacher_id))
            if new_hash:
                _put_hash(connection, teacher_id, new_hash)
            if class_ids is not None:
                _give_classes(connection, teacher_id, class_ids)
            check_administered(connection)
            return _stored(connection, teacher_id)

    def set_password(self, teacher_id: str, password: str) -> Teacher:
        password_hash = hash_of_password(password)
        with self._changing() as connection:
            _put_hash(connection, teacher_id, password_hash)
            return _stored(connection, teacher_id)

    def set_up_first(self, password: str) -> Teacher:
        """Give the first account a password and make it an administrator's, even if it had gone."""
        password_hash = hash_of_password(password)
        with self._changing() as connection:
            connection.execute(
                "INSERT INTO teachers VALUES (?, ?, TRUE)"
                " ON CONFLICT DO UPDATE SET is_administrator = TRUE",
                (FIRST_TEACHER, _FIRST_NAME),
            )
            _put_hash(connection, FIRST_TEACHER, password_hash)
            return _stored(connection, FIRST_TEACHER)

    def remove(self, teacher_id: str) -> None:
        """Remove an account. Its classes and presets stay, for the administrators."""
        with self._changing() as connection:
            _delete(connection, teacher_id)
            check_administered(connection)

    def carry_into(self, restored: Database) -> None:
        """Put these accounts in a backup that is being restored, so that nobody is shut out.

        One that only the backup has stays, without a password, unless one here has its name.
        """
        taught = self.of_classes()
        with restored.writing() as connection:
            theirs = [_teacher(row) for row in connection.execute(_TEACHERS).fetchall()]
            ours = {teacher.id: teacher for teacher in self.all()}
            names = {spelling(teacher.name): teacher.id for teacher in ours.values()}
            their_names = {teacher.id: teacher.name for teacher in theirs}
            for teacher in ours.values():
                is_unnamed = (teacher.id, teacher.name) == (FIRST_TEACHER, _FIRST_NAME)
                old_name = their_names.get(teacher.id, teacher.name)
                name = old_name if is_unnamed and spelling(old_name) not in names else teacher.name
                connection.execute(_PUT, (teacher.id, name, teacher.is_administrator))
            for teacher in theirs:
                if teacher.id not in ours and (same := names.get(spelling(teacher.name))):
                    _merge(connection, teacher.id, same)
            for (class_id,) in connection.execute(_UNTAUGHT).fetchall():
                assign_class(connection, class_id, taught.get(class_id, []))

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        with self._database.writing() as connection:
            yield connection
        with suppress(OSError):  # The change is stored, and housekeeping tries this again.
            update_spare(self._database)


def teachers_of_classes(query: Callable[[str], Iterable[sqlite3.Row]]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for class_id, teacher_id in query("SELECT * FROM class_teachers ORDER BY rowid"):
        found[class_id].append(teacher_id)
    return dict(found)


def assign_class(connection: sqlite3.Connection, class_id: str, teacher_ids: Sequence[str]) -> None:
    connection.execute("DELETE FROM class_teachers WHERE class_id = ?", (class_id,))
    _link(connection, [(class_id, teacher_id) for teacher_id in teacher_ids])


def _give_classes(
    connection: sqlite3.Connection, teacher_id: str, class_ids: Collection[str]
) -> None:
    connection.execute("DELETE FROM class_teachers WHERE teacher_id = ?", (teacher_id,))
    _link(connection, [(class_id, teacher_id) for class_id in class_ids])


def _link(connection: sqlite3.Connection, pairs: Iterable[tuple[str, str]]) -> None:
    for class_id, teacher_id in pairs:
        check_class(connection, class_id)
        _stored(connection, teacher_id)
        connection.execute("REPLACE INTO class_teachers VALUES (?, ?)", (class_id, teacher_id))
    if full := connection.execute(_OVERSTAFFED).fetchone():
        raise RosterError(
            f"{full[0]} would have more than {MOST_TEACHERS_OF_A_CLASS} teachers."
            " Take one off first."
        )


def _merge(connection: sqlite3.Connection, teacher_id: str, into: str) -> None:
    for table in ("class_teachers", "presets"):
        sql = f"UPDATE OR REPLACE {table} SET teacher_id = ? WHERE teacher_id = ?"
        connection.execute(sql, (into, teacher_id))
    connection.execute("DELETE FROM teachers WHERE id = ?", (teacher_id,))


def _teacher(row: sqlite3.Row) -> Teacher:
    teacher_id, name, is_administrator, password_hash = row
    return Teacher(teacher_id, name, bool(is_administrator), password_hash)


def _names_but(connection: sqlite3.Connection, teacher_id: str) -> list[str]:
    rows = connection.execute("SELECT name FROM teachers WHERE id != ?", (teacher_id,))
    return [name for (name,) in rows]


def _put(connection: sqlite3.Connection, teacher: Teacher) -> None:
    connection.execute(_PUT, (teacher.id, teacher.name, teacher.is_administrator))
    _put_hash(connection, teacher.id, teacher.password_hash)


def _delete(connection: sqlite3.Connection, teacher_id: str) -> None:
    connection.execute("DELETE FROM teachers WHERE id = ?", (teacher_id,))
    _put_hash(connection, teacher_id, LOCKED)


def _put_hash(connection: sqlite3.Connection, teacher_id: str, password_hash: str) -> None:
    if teacher_id == FIRST_TEACHER:
        values = {"password_hash": password_hash, "code_hash": "", "reset_code_hash": ""}
    else:
        values = {PASSWORD_PREFIX + teacher_id: password_hash}
    connection.executemany("REPLACE INTO preferences VALUES (?, ?)", values.items())


def _stored(connection: sqlite3.Connection, teacher_id: str) -> Teacher:
    if row := connection.execute(f"{_TEACHERS} WHERE id = ?", (teacher_id,)).fetchone():
        return _teacher(row)
    raise RosterError("That teacher no longer has an account.")


def check_administered(connection: sqlite3.Connection) -> None:
    teachers = map(_teacher, connection.execute(_TEACHERS).fetchall())
    if not any(each.is_administrator and each.password_hash for each in teachers):
        raise RosterError(
            "That would leave no administrator who can sign in. Make someone else one first."
        )
