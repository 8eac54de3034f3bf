"""Builds a school's year of play, packed, for the benchmarks of the reports and the records.

`python -m tools.benchmarks.school_year FOLDER [--answers N] [--distinct N]`. Playing every game
would take an hour, so fewer are played, read and packed, and each is stored again for other pupils
on other days. Every game is compressed by itself, so the repeats make nothing smaller.
"""

import argparse
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any
from uuid import uuid4

from engine.facts.following import LADDER
from engine.facts.options import TABLES, Focus
from kiosk.demo.store import InventedData
from kiosk.reports.reports import Reports
from kiosk.store.database import Database
from kiosk.store.files import DATABASE, move_whole
from kiosk.store.move_log import LAST_MOVE
from kiosk.store.packed_format import WholeGame, compress, decode
from kiosk.store.packer import Packer
from kiosk.store.practices import Purpose, note_practice
from tools.benchmarks.played_games import play_a_mix

PUPILS = 300
CLASS_SIZE = 30
ANSWERS = 1_000_000
DAYS = 280

_DISTINCT_GAMES = 210
_GROUP_SIZE = 5
_GAMES_BETWEEN_PRACTICES = 25
_ROWS_OF_A_GAME = {
    "games": "number = :number",
    "seats": "game_id = :id",
    "packed_games": "game_id = :id",
    "compact_acts": "game_number = :number",
    "compact_steps": "(pupil, move, event) IN"
    " (SELECT pupil, move, event FROM compact_acts WHERE game_number = :number)",
}

Row = dict[str, Any]


@dataclass(frozen=True)
class _PlayedGame:
    """Holds a packed game's rows by table. Its pupils are numbered from 1 in order of seat."""

    rows: dict[str, list[Row]]
    whole: WholeGame

    @property
    def answers(self) -> int:
        return sum(act["kind"] in ("right", "wrong") for act in self.rows["compact_acts"])


def build(
    folder: Path, answers: int = ANSWERS, distinct: int = _DISTINCT_GAMES, pupils: int = PUPILS
) -> None:
    """Make the database in an empty folder. Its last games were played today."""
    rng = Random(0)
    played, first_day = cycle(_play(distinct, rng)), datetime.now(UTC) - timedelta(DAYS, hours=1)
    with InventedData(folder) as database:
        classes = [_add_class(database, first) for first in range(0, pupils, CLASS_SIZE)]
        numbers = dict(map(tuple, database.query("SELECT pupil_id, pupil FROM pupil_numbers")))
        stored = 0
        with database.writing() as connection:
            for number, game in enumerate(played, start=1):
                pupil_ids = rng.sample(rng.choice(classes), len(game.rows["seats"]))
                start = first_day + timedelta(DAYS * stored / answers)
                if number % _GAMES_BETWEEN_PRACTICES == 0:
                    purposes = dict.fromkeys(pupil_ids, _any_purpose(rng))
                    note_practice(connection, purposes, start.isoformat("T", "seconds"))
                _store(connection, game, number, {who: numbers[who] for who in pupil_ids}, start)
                stored += game.answers
                if stored >= answers:
                    break
        Reports(database).catch_up()


@contextmanager
def scratch_copy(year: Path) -> Iterator[Path]:
    """Give a data folder with a copy of a year that has been built."""
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copyfile(year / DATABASE, Path(folder, "copy"))
        move_whole(copy, Path(folder, DATABASE))  # so that no timed write waits for the copy
        yield Path(folder)


def describe(database: Database) -> str:
    ((pupils, games, moves, answers, of_facts),) = database.query(
        "SELECT (SELECT count(*) FROM pupils), count(*), sum(move_count),"
        " (SELECT count(*) FROM compact_acts WHERE kind IN ('right', 'wrong')),"
        " (SELECT count(*) FROM compact_steps WHERE skill != '') FROM packed_games"
    )
    return (
        f"{pupils:,} pupils, {games:,} games, {moves:,} moves and {answers:,} answers,"
        f" {of_facts / answers:.0%} of them in fact games"
    )


def _play(games: int, rng: Random) -> list[_PlayedGame]:
    """Have the engine play some games, the reports read them, and the packer pack them."""
    with tempfile.TemporaryDirectory() as folder, InventedData(Path(folder)) as database:
        play_a_mix(database, games, rng)
        Reports(database).catch_up()
        Packer(database).pack_all()
        with database.reading() as connection:
            keys = connection.execute("SELECT number, id FROM games").fetchall()
            return [_read(connection, dict(game)) for game in keys]


def _read(connection: sqlite3.Connection, game: Row) -> _PlayedGame:
    rows = {
        table: [*map(dict, connection.execute(f"SELECT * FROM {table} WHERE {own}", game))]
        for table, own in _ROWS_OF_A_GAME.items()
    }
    return _PlayedGame(rows, decode(rows["packed_games"][0]["packed"]))


def _add_class(database: InventedData, first: int) -> list[str]:
    class_id, names = f"class-{first}", [f"Pupil {first + each}" for each in range(CLASS_SIZE)]
    pupil_ids = database.add_class(class_id, f"Class {first // CLASS_SIZE + 1}", names)
    with database.writing() as connection:
        for place, pupil_id in enumerate(pupil_ids):
            number = place // _GROUP_SIZE + 1
            group = (f"{class_id}-{number}", class_id, f"Group {number}")
            connection.execute("INSERT OR IGNORE INTO groups VALUES (?, ?, ?)", group)
            connection.execute("INSERT INTO group_members VALUES (?, ?)", (group[0], pupil_id))
    return pupil_ids


def _any_purpose(rng: Random) -> Purpose:
    skill = rng.choice(LADDER)
    facts = rng.sample(list(Focus.of(skill, TABLES.default).facts), rng.randint(0, 3))
    return Purpose("facts" if facts else "skill", skill, tuple(facts))


def _store(
    connection: sqlite3.Connection,
    game: _PlayedGame,
    number: int,
    seated: dict[str, int],
    start: datetime,
) -> None:
    """Store a game again, with a new id, and other pupils, numbers and times."""
    ((last,),) = connection.execute(f"SELECT {LAST_MOVE}")
    later = last + 1 - game.whole.moves[0].number
    times = {move.number: start + timedelta(0, move.played_seconds) for move in game.whole.moves}
    moves = [
        move._replace(
            number=move.number + later, made_at=times[move.number].isoformat("T", "seconds")
        )
        for move in game.whole.moves
    ]
    about = game.whole.game._replace(id=uuid4().hex, started_at=moves[0].made_at)
    pupil_ids, pupils = list(seated), list(seated.values())

    def changes(table: str, row: Row) -> Row:
        match table:
            case "games":
                return {"number": number, "id": about.id, "started_at": about.started_at}
            case "seats":
                return {"game_id": about.id, "pupil_id": pupil_ids[row["seat"]]}
            case "packed_games":
                packed = compress(game.whole._replace(game=about, moves=moves))
                ending = {"last_move": moves[-1].number, "last_made_at": moves[-1].made_at}
                return {"game_id": about.id, "packed": packed, **ending}
        pupil, made_at = pupils[row["pupil"] - 1], int(times[row["move"]].timestamp())
        move = row["move"] + later
        return {"pupil": pupil, "move": move, "made_at": made_at, "game_number": number}

    for table, rows in game.rows.items():
        if rows:
            names = ", ".join(f":{name}" for name in rows[0])
            changed = [row | changes(table, row) for row in rows]
            connection.executemany(f"INSERT INTO {table} VALUES ({names})", changed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to build it")
    parser.add_argument("--answers", type=int, default=ANSWERS)
    parser.add_argument("--distinct", type=int, default=_DISTINCT_GAMES, help="games to play")
    arguments = parser.parse_args()
    if (arguments.folder / DATABASE).exists():
        parser.error(f"{arguments.folder} holds a database already.")
    build(arguments.folder, arguments.answers, arguments.distinct)
    with Database(arguments.folder) as database:
        print(f"{describe(database)}: {database.size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
