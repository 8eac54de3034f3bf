"""Classes and their groups."""

from kiosk.store.database import Database


class Classes:
    def __init__(self, database: Database) -> None:
        self._database = database
