"""Decides what the station is showing: the lobby, or a group's game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from engine.game import Game
from engine.moves import Event
from engine.options import OptionValue
from kiosk.match import Clock, Match
from kiosk.players import Player
from kiosk.screens.lobby import Lobby
from kiosk.screens.screen import Choice, Screen
from kiosk.sitting import Sitting
from kiosk.store.games import GameStore, Status
from kiosk.store.roster import Roster
from kiosk.tray import Tray


class Host:
    """Begins in the game that was being played when the station last stopped, if there was one."""

    def __init__(
        self,
        games: GameStore,
        roster: Roster,
        tray: Tray,
        *,
        clock: Clock,
        rng: Random,
        sound: Choice,
        on_events: Callable[[Sequence[Event]], None],
        real_table: bool,
    ) -> None:
        self._games = games
        self._roster = roster
        self._tray = tray
        self._clock = clock
        self._rng = rng
        self._sound = sound
        self._on_events = on_events
        self._real_table = real_table
        self.sitting: Sitting | None = None
        self.reload()

    def reload(self) -> None:
        self._go_home()
        for interrupted in self._games.games(Status.PLAYING, Status.PAUSED, limit=1):
            self._sit(Match(self._games, interrupted.id, self._clock))

    def screen(self) -> Screen:
        return self.sitting.screen() if self.sitting else self._lobby.screen()

    def usual_options(self) -> Mapping[str, OptionValue]:
        """Real cards are usual where there is a real camera to show them to."""
        return {"cards": "table" if self._real_table and not self._tray.trouble else "screen"}

    def start(
        self,
        game: Game[Any],
        players: Sequence[Player],
        options: Mapping[str, OptionValue],
        first: int,
    ) -> None:
        self._sit(Match.start(self._games, game, players, options, first, self._clock))

    def take_up(self, game_id: str) -> None:
        match = Match(self._games, game_id, self._clock)
        match.set_status(Status.PLAYING)
        self._sit(match)

    def forget_erased_pupils(self) -> None:
        """They play on as guests. A set-up starts again, as it may have chosen them."""
        if self.sitting:
            self.sitting.match.reload_players()
        else:
            self._go_home()

    def _sit(self, match: Match) -> None:
        self.sitting = Sitting(
            match,
            self._tray,
            clock=self._clock,
            rng=self._rng,
            sound=self._sound,
            on_events=self._on_events,
            go_home=self._go_home,
            rematch=lambda: self._rematch(match),
        )

    def _rematch(self, match: Match) -> None:
        """The same players and rules, with the player after the winner to start."""
        first = (max(match.view.winners or [0]) + 1) % len(match.players)
        self.start(match.game, match.players, match.options, first)

    def _go_home(self) -> None:
        self.sitting = None
        self._lobby = Lobby(self, self._games, self._roster, self._sound)
