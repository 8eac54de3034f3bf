"""How storing can fail, and how to tell a teacher."""

import errno
import sqlite3
from pathlib import Path

_FULL = (
    "The station’s disk is full, so nothing new can be saved. What was saved before is safe."
    " To make room, delete backups or old games on the Records page."
)
_READ_ONLY = (
    "The station’s data is read-only, so nothing new can be saved. What was saved before is safe."
    " Restart the station. If that does not help, its card may be worn out, or its folder may"
    " belong to another user."
)
_UNUSABLE = (
    "The station could not use its disk, which may be full, read-only or failing. Nothing new can"
    " be saved until it can. Make room on the Records page, or restart the station."
)
_DAMAGED = "The station’s records are damaged. It will go back to its newest good backup by itself."
_BUSY = "Another program is using the station’s records. Close it, and try again."

_BY_RESULT_CODE = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_IOERR: _UNUSABLE,
    sqlite3.SQLITE_CANTOPEN: _UNUSABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
}
_BY_ERRNO = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EROFS: _READ_ONLY,
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EIO: _UNUSABLE,
}


class StoreError(Exception):
    """The data cannot be used. The message says why."""


def in_plain_words(error: sqlite3.Error | OSError) -> str:
    """Why a write failed and what to do, for a teacher."""
    if isinstance(error, OSError):
        known, cause = _BY_ERRNO.get(error.errno or 0), error.strerror or str(error)
    else:
        known, cause = _BY_RESULT_CODE.get(result_code(error)), str(error)
    return known or f"The station could not save its records: {cause.rstrip('.')}."


def cannot_hold(folder: Path, error: sqlite3.Error | OSError) -> StoreError:
    return StoreError(f"{folder} cannot hold the station's data. {in_plain_words(error)}")


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file itself is at fault, and not the disk, a lock or a permission."""
    return result_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def result_code(error: sqlite3.Error) -> int:
    """SQLite's primary code, or 0 for an error of Python's own."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
