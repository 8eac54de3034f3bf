"""Decides whether the display shows the games, an errand of the teacher's, or sleep."""

import math
from collections.abc import Hashable
from dataclasses import replace

from kiosk.attendant.errand import Errand, NewErrand
from kiosk.attendant.visit import Door
from kiosk.host import Host
from kiosk.match import Clock
from kiosk.screens.screen import Choice, Screen

_WITH_A_DOOR = ("home", "next-group", "paused", "held")


class Attendant:
    """A game is paused before anything goes in front of it, so none plays on to an empty room."""

    def __init__(self, host: Host, clock: Clock, dim_minutes: int) -> None:
        self._host = host
        self._clock = clock
        self._idle_seconds = 60 * (dim_minutes or math.inf)
        self._errands: list[Errand] = []
        self._has_stopped_play = False
        self._active_at = clock()
        self._last_move_seen: object = None
        self._asleep_on: Hashable = None

    @property
    def is_counting(self) -> bool:
        """Whether anything can change with no input."""
        if self._asleep_on:
            return False
        return bool(self._errands) or self._is_drowsy or self._host.is_counting

    def begin(self, *errands: NewErrand) -> None:
        """One after another, in place of any other, which may have had hold of the panel."""
        self._end_errands()
        self._errands = [new(self._clock) for new in errands]
        if errands:
            self._host.pause()
        self._has_stopped_play = not self._host.is_playing
        self.wake()

    def wake(self) -> bool:
        """Somebody is here. Says whether the display was asleep."""
        was_asleep, self._asleep_on = bool(self._asleep_on), None
        self._active_at = self._clock()
        return was_asleep

    def advance(self) -> None:
        if self._asleep_on and self._asleep_on != self._host.screen().scene:
            self.wake()  # The teacher has resumed the game, or called a group.
        if self._errands:
            self._advance_errand()
        elif self._is_drowsy and not self._asleep_on:
            self._host.pause()
            self._asleep_on = self._host.screen().scene
        elif not self._asleep_on:
            self._host.advance()
            self._wake_for_a_person_s_move()

    def screen_in_front(self) -> Screen | None:
        if self._errands:
            return self._errands[0].screen()
        if self._asleep_on:
            return Screen("asleep", choices=[Choice("wake", self.wake)])
        return None

    def with_door(self, screen: Screen, *, is_needed: bool) -> Screen:
        """It is needed after a fault: on a full disk, a game cannot even be paused."""
        if screen.name not in _WITH_A_DOOR and not is_needed:
            return screen
        door = Choice("teacher", lambda: self.begin(Door))
        return replace(screen, choices=[*screen.choices, door])

    @property
    def _is_drowsy(self) -> bool:
        return self._clock() - self._active_at >= self._idle_seconds

    def _advance_errand(self) -> None:
        self.wake()
        self._errands[0].advance()
        if self._errands[0].is_over:
            del self._errands[0]
        if self._has_stopped_play and self._host.is_playing:
            self._end_errands()  # The teacher has resumed the game.

    def _end_errands(self) -> None:
        while self._errands:
            self._errands.pop().end()

    def _wake_for_a_person_s_move(self) -> None:
        """Children may play for minutes through the tray alone."""
        move = self._host.sitting and self._host.sitting.match.last_by_a_person()
        if move is not self._last_move_seen:
            self._last_move_seen = move
            self.wake()
