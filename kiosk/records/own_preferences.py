"""The preferences that belong to this station, and not to the class's records.

A backup leaves them out, so that a lost one gives away no password. A restore leaves them as they
are, so that it neither locks the teacher out nor brings back an old password.
"""

import json

from kiosk.store.database import Database

_NAMES = (
    *("password_hash", "code_hash", "secret_key"),
    *("tray_outline", "tray_walls", "camera_locked", "keep_misreads", "muted"),
    *("retention_months", "trusted_date", "erased_pupils", "erasing"),
    *("first_start_done", "learnt_wiring"),
)
_AMONG_THEM = "name IN (SELECT value FROM json_each(?))"


def leave_out(copy: Database) -> None:
    with copy.writing() as connection:
        connection.execute(f"DELETE FROM preferences WHERE {_AMONG_THEM}", (json.dumps(_NAMES),))
    copy.rewrite("preferences")


def carry_over(live: Database, incoming: Database) -> None:
    leave_out(incoming)
    rows = live.query(f"SELECT * FROM preferences WHERE {_AMONG_THEM}", json.dumps(_NAMES))
    with incoming.writing() as connection:
        connection.executemany("INSERT INTO preferences VALUES (?, ?)", map(tuple, rows))
