"""What it is to keep a promise: all that was there still is, and more may have been added."""

import sqlite3
from collections import Counter
from contextlib import closing

REWRITTEN = {"acts", "steps", "profiles", "unread_moves", "moves.snapshot", "moves.snapshot_format"}
"""The tables and columns that a migration may rewrite. The recorded facts hold them to account."""


def broken(promised, given, where=""):
    """Each difference, in words. A mapping may gain keys, and a type stands for any such value."""
    if isinstance(promised, dict) and isinstance(given, dict):
        return [
            difference
            for key, value in promised.items()
            for difference in (
                broken(value, given[key], f"{where}/{key}")
                if key in given
                else [f"{where}/{key} is missing"]
            )
        ]
    if isinstance(promised, list) and isinstance(given, list) and len(promised) == len(given):
        pairs = enumerate(zip(promised, given, strict=True))
        return [each for i, pair in pairs for each in broken(*pair, f"{where}/{i}")]
    if type(given) is promised or (type(given) is type(promised) and given == promised):
        return []
    return [f"{where} is {given!r}, not {promised!r}"]


def assert_kept(promised, given):
    differences = broken(promised, given)
    assert not differences, "\n".join(differences)


def assert_rows_kept(path, database):
    """The open database is sound, and has every row of the release's file."""
    count = 0
    with closing(sqlite3.connect(path)) as original:
        tables = original.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
        for table in {name for (name,) in tables} - REWRITTEN:
            names = original.execute("SELECT name FROM pragma_table_info(?)", [table])
            columns = [name for (name,) in names if f"{table}.{name}" not in REWRITTEN]
            select = f"SELECT {', '.join(columns)} FROM {table}"
            before = Counter(original.execute(select))
            assert not before - Counter(map(tuple, database.query(select))), table
            count += before.total()
    assert count
    assert [tuple(row) for row in database.query("PRAGMA integrity_check")] == [("ok",)]
    assert not database.query("PRAGMA foreign_key_check")
