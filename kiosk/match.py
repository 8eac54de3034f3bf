"""A game being played: the engine's state, kept in step with the store and the clock."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, Self

from engine import GAMES, IllegalMoveError, Move, Setup, snapshot
from engine.game import Game, View
from engine.moves import Event
from engine.options import OptionValue
from engine.selfplay import automatic_move
from kiosk.players import Player
from kiosk.store.games import GameStore, MoveRecord, Source, Status

Clock = Callable[[], float]


class Match:
    """Every change is stored first, so that a failed write leaves the match as it was."""

    def __init__(self, store: GameStore, game_id: str, clock: Clock) -> None:
        """Take up a stored game where it stopped."""
        record = store.game(game_id)
        assert record is not None
        self.id = game_id
        self.game = GAMES[record.game]
        self.options = record.options
        self.players = record.players
        self.status = record.status
        self._store = store
        self._clock = clock
        log = store.moves(game_id)
        self._standing = [each for each in log if not each.undone]
        self._set_state(self._stored_state(self.version))
        self._played_before = max(record.played_seconds, log[-1].played_seconds)
        self._running_since = clock()

    @classmethod
    def start(
        cls,
        store: GameStore,
        game: Game[Any],
        players: Sequence[Player],
        options: Mapping[str, OptionValue],
        first: int,
        clock: Clock,
    ) -> Self:
        """Raises `SetupError`."""
        setup = Setup(len(players), options, first)
        state = snapshot.dump(game.start(setup))
        return cls(store, store.create(game.id, game.checked_options(setup), players, state), clock)

    @property
    def version(self) -> int:
        return self._standing[-1].version

    @property
    def last_move(self) -> MoveRecord:
        return self._standing[-1]

    @property
    def last_roll(self) -> MoveRecord | None:
        return self._latest(lambda record: record.move.kind == "roll")

    @property
    def can_undo(self) -> bool:
        return self._last_by_a_person() is not None

    @property
    def played_seconds(self) -> float:
        """Time spent playing. The first deal, pauses and time switched off do not count."""
        running = self.status is Status.PLAYING and self.version > 0
        return self._played_before + (self._clock() - self._running_since if running else 0)

    @property
    def seconds_left(self) -> float | None:
        minutes = int(self.options.get("minutes", 0))
        return max(0, 60 * minutes - self.played_seconds) if minutes else None

    def reload_players(self) -> None:
        record = self._store.game(self.id)
        assert record is not None
        self.players = record.players

    def view_for(self, seat: int) -> View:
        return self.game.view(self._state, seat)

    def play(self, move: Move, source: Source) -> Sequence[Event]:
        """Raises `IllegalMoveError`."""
        return self._play_from(self.version, self._state, move, source)

    def correct_roll(self, dice: Sequence[int]) -> Sequence[Event]:
        """Replace the latest roll. All that followed is undone, so it counts against nobody."""
        roll = self.last_roll
        assert roll is not None
        before = roll.version - 1
        move = Move("roll", roll.move.seat, {"dice": list(dice)})
        return self._play_from(before, self._stored_state(before), move, Source.CORRECTION)

    def undo(self) -> None:
        """Take back the last move that a person made, and whatever the station did after it."""
        last = self._last_by_a_person()
        if last is None:
            raise IllegalMoveError("nothing_to_undo", "There is nothing to undo yet.")
        self.rewind(last.version - 1)

    def rewind(self, version: int) -> None:
        state = self._stored_state(version)
        status = Status.PAUSED if self.status is Status.PAUSED else Status.PLAYING
        self._store.rewind(self.id, version, status)
        self._enter(status)
        del self._standing[version + 1 :]
        self._set_state(state)

    def set_status(self, status: Status) -> None:
        self._store.set_status(self.id, status, self.played_seconds)
        self._enter(status)

    def automatic_move(self, rng: Random) -> Move | None:
        """The shuffle or robot's move that is due, if one is."""
        robots = {seat: player.robot for seat, player in enumerate(self.players) if player.robot}
        return automatic_move(self.game, self._state, robots, rng)

    def must_call_time(self) -> bool:
        if self.seconds_left != 0:
            return False
        return self._latest(lambda record: record.move.kind == "time_up") is None

    def _play_from(self, version: int, state: Any, move: Move, source: Source) -> Sequence[Event]:
        state, events = self.game.apply(state, move)
        view = self.game.view(state)
        record = MoveRecord(version + 1, source, move, events, self.played_seconds)
        self._store.append(self.id, record, snapshot.dump(state), view.winners)
        self._enter(Status.PLAYING if view.winners is None else Status.FINISHED)
        self._standing[version + 1 :] = [record]
        self._state, self.view = state, view
        return events

    def _set_state(self, state: Any) -> None:
        self._state = state
        self.view = self.game.view(state)

    def _stored_state(self, version: int) -> Any:
        return snapshot.load(self.game.state_type, self._store.snapshot(self.id, version))

    def _enter(self, status: Status) -> None:
        self._played_before = self.played_seconds
        self._running_since = self._clock()
        self.status = status

    def _last_by_a_person(self) -> MoveRecord | None:
        """A hint cannot be unseen, so it is taken back only with its roll."""
        return self._latest(
            lambda each: each.source is not Source.STATION and each.move.kind != "hint"
        )

    def _latest(self, wanted: Callable[[MoveRecord], bool]) -> MoveRecord | None:
        return next(filter(wanted, reversed(self._standing)), None)
