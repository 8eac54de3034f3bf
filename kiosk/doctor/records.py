"""Findings about the database and its backups."""

import sqlite3

from kiosk.doctor.findings import Finding, Part, fine, problem, skipped
from kiosk.doctor.stored import Stored
from kiosk.records.shelf import Kind, Shelf
from kiosk.store.schema import MIGRATIONS

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF


def database(stored: Stored) -> Finding:
    """Reads every page, which takes minutes for a large database on an SD card."""
    try:
        size = stored.size
        if size is None:
            return skipped(Part.DATABASE, "There is none yet. The station makes it as it starts.")
        ((version,),) = stored.query("PRAGMA user_version")
        if version > len(MIGRATIONS):
            summary = "It was made by a newer MathTray, and is left untouched."
            return problem(Part.DATABASE, summary, advice="Install that version again.")
        if stored.query("PRAGMA integrity_check(1)") != [("ok",)]:
            return _damaged()
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE in _DAMAGE:
            return _damaged()
        advice = "Check who owns the data folder. An installed station’s needs sudo."
        return problem(Part.DATABASE, "It cannot be read:", quoted=f"{error}.", advice=advice)
    older = " The next start brings it up to date." if version < len(MIGRATIONS) else ""
    return fine(Part.DATABASE, f"Sound, {size / 1024**2:,.1f} MB.{older}")


def last_backup(stored: Stored) -> Finding:
    backups = Shelf(stored.folder / "backups").backups(Kind.AUTOMATIC)
    if not backups:
        return skipped(Part.BACKUPS, "None yet. One is made on each day that something changes.")
    made = backups[0].made_at.astimezone()
    return fine(Part.BACKUPS, f"The last was made on {made.day} {made:%B %Y}.")


def failed_backup(trouble: str | None) -> list[Finding]:
    advice = "It tries again every five minutes. Meanwhile, download a backup under Records."
    return [problem(Part.BACKUPS, quoted=trouble, advice=advice)] if trouble else []


def recovery(notice: str | None) -> list[Finding]:
    advice = "Check the classes and the latest games, then dismiss this under Records."
    return [problem(Part.DATABASE, quoted=notice, advice=advice)] if notice else []


def _damaged() -> Finding:
    advice = "Restart the station: it sets the damaged file aside and restores the newest backup."
    return problem(Part.DATABASE, "It is damaged.", advice=advice)
