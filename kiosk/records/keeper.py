"""Backups, erasing and retention."""

from kiosk.store.database import Database


class RecordKeeper:
    def __init__(self, database: Database) -> None:
        self._database = database
