"""One group's time at the station with one game: playing, paused or celebrating."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine import Move
from engine.moves import Event
from kiosk.match import Clock, Match
from kiosk.screens.pause import PauseMenu
from kiosk.screens.play import Play
from kiosk.screens.screen import Action, Choice, Screen
from kiosk.store.games import Status
from kiosk.tray import Tray

_SECONDS_TO_FOLLOW = 2.5
"""How long a robot or a new deal waits, so that children can follow what has just happened."""

_SECONDS_TO_PEEK = 15


class Sitting:
    def __init__(
        self,
        match: Match,
        tray: Tray,
        *,
        clock: Clock,
        rng: Random,
        sound: Choice,
        on_events: Callable[[Sequence[Event]], None],
        go_home: Action,
        rematch: Action,
    ) -> None:
        self.match = match
        self._tray = tray
        self._clock = clock
        self._rng = rng
        self._go_home = go_home
        self._rematch = rematch
        self._play = Play(match, tray, rng, on_events)
        self._sound = sound
        self._menu = self._new_menu()
        self._held_by_teacher = False
        self._planned_for: object = None
        self._planned: Move | None = None
        self._planned_at = 0.0
        self._secrets_shown_at: float | None = None

    def pause(self, by_teacher: bool = False) -> None:
        """Only the teacher can lift the teacher's pause; a restart makes it an ordinary one."""
        if self.match.status is not Status.FINISHED:
            self.match.set_status(Status.PAUSED)
            self._play.hide_secrets()
            self._held_by_teacher = by_teacher
            self._menu = self._new_menu()

    def resume(self) -> None:
        if self.match.status is Status.PAUSED:
            self.match.set_status(Status.PLAYING)
            self._held_by_teacher = False
            self._tray.spend_dice()
            self._planned_for = None

    def undo(self) -> None:
        self.match.undo()
        self._play.start_afresh()

    def leave(self, status: Status) -> None:
        if self.match.status is not Status.FINISHED:
            self.match.set_status(status)
        self._go_home()

    def advance(self) -> None:
        """Make the move that the tray, the clock or a robot has ready, if any."""
        if self.match.status is not Status.PLAYING:
            return
        if self.match.must_call_time():
            self._play.call_time()
        self._limit_peek()
        self._play.take_roll_from_tray()
        if self._plan() and self._clock() >= self._planned_at:
            self._make_planned_move()

    def screen(self) -> Screen:
        if self.match.status is Status.PAUSED:
            return Screen("held") if self._held_by_teacher else self._menu.screen()
        if self.match.status is Status.FINISHED and not self._play.is_busy:
            return self._celebration()
        screen = self._play.screen()
        if self._plan():
            hurry = Choice("hurry", self._make_planned_move)
            screen = replace(screen, choices=[hurry, *screen.choices], main="hurry")
        return replace(screen, choices=[*screen.choices, Choice("pause", self.pause, keys="p")])

    def shown(self) -> dict[str, Any]:
        """The game as anyone at the table may know it."""
        match, seconds_left = self.match, self.match.seconds_left
        return {
            "id": match.id,
            "game": match.game.id,
            "title": match.game.title,
            "status": match.status,
            "version": match.version,
            "players": [player.shown() for player in match.players],
            "prompt": {"name": match.view.prompt.name, "seat": match.view.prompt.seat},
            "options": match.options,
            "board": match.view.board,
            "winners": match.view.winners,
            "minutes_left": None if seconds_left is None else math.ceil(seconds_left / 60),
            "can_undo": match.can_undo,
        }

    def _limit_peek(self) -> None:
        """The others cannot keep their eyes shut for ever."""
        if not self._play.shows_secrets:
            self._secrets_shown_at = None
        elif self._secrets_shown_at is None:
            self._secrets_shown_at = self._clock()
        elif self._clock() - self._secrets_shown_at >= _SECONDS_TO_PEEK:
            self._play.hide_secrets()
            self._secrets_shown_at = None

    def _plan(self) -> Move | None:
        """The station's own next move. It is chosen once, and its wait starts when it is."""
        if self._play.is_busy:
            self._planned_for = None
            return None
        if self._planned_for is not self.match.last_move:
            self._planned_for = self.match.last_move
            self._planned = self.match.automatic_move(self._rng)
            self._planned_at = self._clock() + (_SECONDS_TO_FOLLOW if self.match.version else 0)
        return self._planned

    def _make_planned_move(self) -> None:
        if move := self._plan():
            self._play.make_automatic(move)

    def _new_menu(self) -> PauseMenu:
        return PauseMenu(self.match, self.resume, self._undo_and_resume, self.leave, self._sound)

    def _undo_and_resume(self) -> None:
        self.undo()
        self.resume()

    def _celebration(self) -> Screen:
        choices = [Choice("home", self._go_home), Choice("rematch", self._rematch)]
        if self.match.can_undo:
            choices.insert(0, Choice("undo", self.undo))
        winners = [self.match.players[seat].place for seat in self.match.view.winners or ()]
        return Screen("over", choices=choices, main="rematch", calls_on=winners)
