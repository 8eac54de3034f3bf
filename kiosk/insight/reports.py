"""What the children’s steps show."""

from kiosk.store.database import Database


class Reports:
    def __init__(self, database: Database) -> None:
        self._database = database
