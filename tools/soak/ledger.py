"""What the station has acknowledged, to hold against what its database keeps."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from engine import GAMES, snapshot


def reading(data: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{(data / 'mathtray.sqlite3').as_uri()}?mode=ro", uri=True))


class Ledger:
    """Each version of each game that the display has been shown, with its board."""

    def __init__(self) -> None:
        self.boards: dict[tuple[str, int], object] = {}
        self.kinds: set[str] = set()
        self._unchecked: set[tuple[str, int]] = set()

    def note(self, shown: Mapping[str, Any]) -> None:
        if game := shown["game"]:
            self.boards[game["id"], game["version"]] = game["board"]
            self._unchecked.add((game["id"], game["version"]))
            self.kinds.add(game["game"])

    def lost(self, data: Path, *, since_the_start: bool = False) -> set[tuple[str, int]]:
        """Those whose stored state is missing, or does not give the board that was shown."""
        moves, self._unchecked = self.boards if since_the_start else self._unchecked, set()
        with reading(data) as database:
            return {move for move in moves if self.boards[move] not in _boards(database, *move)}


def unsoundness(data: Path) -> list[str]:
    """What SQLite finds wrong, and any game with a hole in its moves."""
    holes = """
        SELECT 'game ' || games.id || ' lacks a move' FROM games
        LEFT JOIN moves ON game_id = games.id AND NOT undone
        GROUP BY games.id HAVING count(version) IS NOT max(version) + 1
    """
    checks = ("PRAGMA integrity_check", "PRAGMA foreign_key_check", holes)
    try:
        with reading(data) as database:
            rows = [row for check in checks for row in database.execute(check)]
    except sqlite3.DatabaseError as error:
        return [str(error)]
    return [" ".join(map(str, row)) for row in rows if row != ("ok",)]


def _boards(database: sqlite3.Connection, game_id: str, version: int) -> list[object]:
    """A corrected roll leaves more than one move at a version."""
    rows = database.execute(
        "SELECT game, snapshot FROM moves JOIN games ON games.id = game_id"
        " WHERE game_id = ? AND version = ?",
        (game_id, version),
    )
    return [
        GAMES[kind].view(snapshot.load(GAMES[kind].state_type, json.loads(stored))).board
        for kind, stored in rows
    ]
