"""On the hub, stores the games that stations send, and says which it holds."""

import json
import sqlite3
from collections.abc import Collection, Mapping, Sequence

from kiosk.model.school import SchoolError
from kiosk.store.database import Database
from kiosk.store.games import Source, Status
from kiosk.store.marks import mark, own_marks, school_marks
from kiosk.store.move_log import LAST_MOVE
from kiosk.store.pupil_actions import Act, insert_acts
from kiosk.store.sharing.arrival import Arrival

_MOST_GONE_AT_A_TIME = 200

_KNOWN = """
SELECT key, station, revision, games.id NOT NULL FROM json_each(?)
LEFT JOIN shared_games ON shared_games.id = key LEFT JOIN games ON games.id = key
WHERE shared_games.id NOT NULL OR games.id NOT NULL
"""
_PUTTING = """
INSERT INTO games (id, game, options, status, winners, started_at, played_seconds, first_seat,
    own_title, arrived_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
ON CONFLICT (id) DO UPDATE SET (game, options, status, winners, started_at, played_seconds,
    first_seat, own_title) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
"""
_EMPTYING = (
    "DELETE FROM compact_acts WHERE game_number = (SELECT number FROM games WHERE id = ?)",
    *(
        f"DELETE FROM {table} WHERE game_id = ?"
        for table in ("seats", "former_seats", "packed_games", "moves")
    ),
)


class Inbox:
    """Stores games for the `stations` that are joined now. Taking one twice is harmless.

    A game is its first sender's until that station leaves, as one does to join again.
    """

    def __init__(self, database: Database, stations: Collection[str]) -> None:
        self._database = database
        self._stations = stations

    def holding(self, station: str, asked: Mapping[str, int]) -> tuple[dict[str, int], list[str]]:
        """Give the revision held of each of those games, and list games that have been deleted.

        Those are any among the games asked about, and others that the station has yet to forget.
        """
        held, gone = {}, []
        for game_id, owner, revision, is_here in self._database.query(_KNOWN, json.dumps(asked)):
            is_wanted = is_here and self._may_change(station, owner)
            held[game_id] = revision if is_wanted else asked[game_id]
            if not is_here:
                gone.append(game_id)
        untold = "SELECT id FROM shared_games WHERE station = ? AND delivered < revision LIMIT ?"
        gone += [each for (each,) in self._database.query(untold, station, _MOST_GONE_AT_A_TIME)]
        return held, gone

    def note_forgotten(self, station: str, game_ids: Collection[str]) -> None:
        untold = "station = ? AND delivered < revision AND id IN (SELECT value FROM json_each(?))"
        values = (station, json.dumps(list(game_ids)))
        if self._database.query(f"SELECT 1 FROM shared_games WHERE {untold}", *values):
            with self._database.writing() as connection:
                connection.execute(
                    f"UPDATE shared_games SET delivered = revision WHERE {untold}", values
                )

    def delete(self, station: str, game_id: str, revision: int) -> None:
        """Raises `SchoolError` if the game is another station's."""
        with self._database.deleting() as connection:
            if self._is_news(connection, station, game_id, revision):
                connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
                _note(connection, station, game_id, revision)

    def store(self, station: str, arrival: Arrival, acts: Mapping[int, Sequence[Act]]) -> None:
        """Store a game, already packed and read, after all the moves that the hub has.

        An erased child is a guest in it, and a game that they played alone is dropped.
        Raises `SchoolError` if it is another station's, or has a child whom the hub does not know.
        """
        game_id, revision = arrival.whole.game.id, arrival.parcel.revision
        with self._database.writing() as connection:
            if not self._is_news(connection, station, game_id, revision):
                return
            erased = _erased_among(connection, {each for each in arrival.parcel.pupils if each})
            if erased and _children_in(arrival) <= erased:
                connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
            else:
                _put(connection, arrival, acts, self._database.timestamp())
            _note(connection, station, game_id, revision)

    def _may_change(self, station: str, owner: str | None) -> bool:
        """Tell whether a game is a station's to change. The hub's own games have no `owner`."""
        return owner == station or (owner is not None and owner not in self._stations)

    def _is_news(
        self, connection: sqlite3.Connection, station: str, game_id: str, revision: int
    ) -> bool:
        known = connection.execute(_KNOWN, (json.dumps({game_id: revision}),)).fetchone()
        if known is None:
            return True
        _, owner, held, is_here = known
        if not self._may_change(station, owner):
            raise SchoolError("The game belongs to another station.")
        return bool(is_here and revision > held)


def _note(connection: sqlite3.Connection, station: str, game_id: str, revision: int) -> None:
    sql = "REPLACE INTO shared_games VALUES (?1, ?2, ?3, ?3)"
    connection.execute(sql, (game_id, station, revision))


def _erased_among(connection: sqlite3.Connection, pupil_ids: set[str]) -> set[str]:
    sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM pupils)"
    absent = {each for (each,) in connection.execute(sql, (json.dumps(list(pupil_ids)),))}
    if absent and not set(map(mark, absent)) <= own_marks(connection) | school_marks(connection):
        raise SchoolError("The game has a child whom the hub does not know.")
    return absent


def _children_in(arrival: Arrival) -> set[str | None]:
    log = arrival.to_read.log
    everyone = [*log.players, *(each.player for each in log.former)]
    return {each.pupil_id for each in everyone if not each.robot}


def _put(
    connection: sqlite3.Connection, arrival: Arrival, acts: Mapping[int, Sequence[Act]], now: str
) -> None:
    game, seats, swaps, moves = arrival.whole
    (last_move,) = connection.execute(f"SELECT {LAST_MOVE}").fetchone()
    shift = last_move + 1 - moves[0].number
    for statement in _EMPTYING:
        connection.execute(statement, (game.id,))
    # Only its own station can take up a game that was put aside.
    status = Status.ENDED if game.status == Status.PUT_ASIDE else game.status
    connection.execute(_PUTTING, (*game._replace(status=status), arrival.parcel.own_title, now))
    pupils, if_known = iter(arrival.parcel.pupils), "(SELECT id FROM pupils WHERE id = ?)"
    connection.executemany(
        f"INSERT INTO seats VALUES (?, ?, ?, {if_known}, ?)",
        [(game.id, seat, place, next(pupils), robot) for seat, place, robot in seats],
    )
    connection.executemany(
        f"INSERT INTO former_seats VALUES (?, ?, ?, {if_known}, ?)",
        [(game.id, seat, until + shift, next(pupils), robot) for seat, until, robot in swaps],
    )
    standing = [move for move in arrival.to_read.log.moves if not move.undone]
    records = (
        event.data["count"] for m in standing for event in m.events if event.kind == "record"
    )
    connection.execute(
        "INSERT INTO packed_games VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            *(game.id, len(moves), moves[-1].number + shift, moves[-1].made_at),
            any(move.source is not Source.STATION for move in standing),
            min(records, default=None),
            arrival.parcel.packed,
        ),
    )
    insert_acts(connection, arrival.to_read, acts, shift)
