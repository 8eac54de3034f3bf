"""The children's names."""

import unicodedata
from dataclasses import dataclass
from uuid import uuid4

from kiosk.store.database import Database

MAX_NAME_LENGTH = 40
MAX_PUPILS = 300


class RosterError(ValueError):
    """Names were refused, and none was added. The message says why."""


@dataclass(frozen=True)
class Pupil:
    id: str
    name: str


class Roster:
    def __init__(self, database: Database) -> None:
        self._database = database

    def pupils(self) -> list[Pupil]:
        """Everyone, in order of name, with Émile among the Es."""
        pupils = [Pupil(*row) for row in self._database.query("SELECT id, name FROM pupils")]
        return sorted(pupils, key=lambda pupil: unicodedata.normalize("NFKD", pupil.name.lower()))

    def add(self, text: str) -> tuple[list[str], list[str]]:
        """Add a name from each line. Returns those added, and those that were there already."""
        names = _names_in(text)
        added: list[str] = []
        repeated: list[str] = []
        with self._database.writing() as connection:
            known = {name.casefold() for (name,) in connection.execute("SELECT name FROM pupils")}
            for name in names:
                (repeated if name.casefold() in known else added).append(name)
                known.add(name.casefold())
            if len(known) > MAX_PUPILS:
                raise RosterError(f"The station holds at most {MAX_PUPILS} names.")
            rows = [(uuid4().hex, name) for name in added]
            connection.executemany("INSERT INTO pupils (id, name) VALUES (?, ?)", rows)
        return added, repeated

    def erase(self, pupil_id: str) -> None:
        """Forget a child for good. Their games remain, as a guest's."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM pupils WHERE id = ?", (pupil_id,))
        self._database.forget_deleted_rows()


def _names_in(text: str) -> list[str]:
    names = []
    for number, line in enumerate(text.splitlines(), start=1):
        spaced = " ".join(unicodedata.normalize("NFC", line).split())
        # The two joiners are part of how some scripts are spelt.
        name = "".join(c for c in spaced if c.isprintable() or c in "\u200c\u200d").strip()
        if len(name) > MAX_NAME_LENGTH:
            raise RosterError(
                f"Line {number} has over {MAX_NAME_LENGTH} letters. Put one name on each line."
            )
        if name:
            names.append(name)
    if not names:
        raise RosterError("Type at least one name.")
    return names
