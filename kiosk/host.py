"""Decides what the station is showing: the lobby, or a group's game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from engine import Setup
from engine.game import Game
from engine.moves import Event
from engine.options import OptionValue
from kiosk.match import Clock, Match
from kiosk.players import Player
from kiosk.screens.lobby import Lobby
from kiosk.screens.screen import Choice, Screen
from kiosk.sitting import Sitting
from kiosk.store.database import Database
from kiosk.store.decks import DeckStore
from kiosk.store.games import GameStore, Status
from kiosk.store.plans import Plans
from kiosk.tray import Tray
from kiosk.workers import Workers


class Host:
    """Begins in the game that was being played when the station last stopped, if there was one."""

    def __init__(
        self,
        database: Database,
        tray: Tray,
        *,
        clock: Clock,
        rng: Random,
        workers: Workers,
        sound: Choice,
        on_events: Callable[[Sequence[Event]], None],
        real_table: bool,
    ) -> None:
        self._games = GameStore(database)
        self._plans = Plans(database)
        self._decks = DeckStore(database)
        self._tray = tray
        self._clock = clock
        self._rng = rng
        self._workers = workers
        self._sound = sound
        self._on_events = on_events
        self._real_table = real_table
        self.sitting: Sitting | None = None
        self.reload()

    def reload(self) -> None:
        self.go_home()
        for interrupted in self._games.games(Status.PLAYING, Status.PAUSED, limit=1):
            self._sit(self._match(interrupted.id))

    def screen(self) -> Screen:
        return self.sitting.screen() if self.sitting else self._lobby.screen()

    def usual_options(self, game: Game[Any]) -> Mapping[str, OptionValue]:
        """Real cards are usual where there is a real camera to show them to."""
        cards = "table" if self._real_table and not self._tray.trouble else "screen"
        has_cards = any(option.name == "cards" for option in game.options)
        return {**({"cards": cards} if has_cards else {}), **self._plans.usual_options(game.id)}

    def setup(self, seats: int, options: Mapping[str, OptionValue], first: int = 0) -> Setup:
        return Setup(seats, options, first, self._decks.current())

    def start(
        self,
        game: Game[Any],
        players: Sequence[Player],
        options: Mapping[str, OptionValue],
        first: int,
    ) -> None:
        setup = self.setup(len(players), options, first)
        self._sit(self._match(Match.create(self._games, game, players, setup)))

    def take_up(self, game_id: str) -> None:
        match = self._match(game_id)
        match.set_status(Status.PLAYING)
        self._sit(match)

    def rematch(self) -> None:
        """The same players and rules, with the player after the winner to start."""
        assert self.sitting is not None
        match = self.sitting.match
        first = (max(match.view.winners or [0]) + 1) % len(match.players)
        self.start(match.game, match.players, match.options, first)

    def next_group(self) -> str | None:
        turn = self._plans.next_turn()
        return turn.name if turn else None

    def go_home(self) -> None:
        self.sitting = None
        self._lobby = Lobby(self, self._games, self._plans, self._sound)

    def forget_erased_pupils(self) -> None:
        """They play on as guests. A set-up starts again, as it may have chosen them."""
        if self.sitting:
            self.sitting.match.reload_players()
        else:
            self.go_home()

    def _match(self, game_id: str) -> Match:
        return Match(self._games, game_id, self._clock, self._workers)

    def _sit(self, match: Match) -> None:
        self.sitting = Sitting(
            match,
            self._tray,
            self,
            clock=self._clock,
            rng=self._rng,
            sound=self._sound,
            on_events=self._on_events,
        )
