"""One group's time at the station with one game: playing, paused or celebrating."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Protocol

from engine.moves import Event
from engine.prompts import Deadline
from kiosk.automatic import Automatic
from kiosk.devices import Devices
from kiosk.match import Clock, Match
from kiosk.screens.joining import joining_screen
from kiosk.screens.pause import PauseMenu
from kiosk.screens.play import Play
from kiosk.screens.screen import Choice, Screen
from kiosk.store.games import Source, Status
from kiosk.tray import Tray

_SECONDS_TO_PEEK = 15


class WayOut(Protocol):
    """Where a sitting leads."""

    def go_home(self) -> None: ...

    def rematch(self) -> None: ...

    def next_group(self) -> str | None: ...


class Sitting:
    def __init__(
        self,
        match: Match,
        tray: Tray,
        way_out: WayOut,
        *,
        clock: Clock,
        rng: Random,
        sound: Choice,
        on_events: Callable[[Sequence[Event]], None],
    ) -> None:
        self.match = match
        self.devices = Devices(clock)
        self.play = Play(match, tray, self.devices, rng, on_events)
        self._tray = tray
        self._clock = clock
        self._way_out = way_out
        self._automatic = Automatic(match, rng)
        self._sound = sound
        self._menu = self._new_menu()
        self._held_by_teacher = False
        self._secrets_shown_at: float | None = None

    def pause(self, by_teacher: bool = False) -> None:
        """Only the teacher can lift the teacher's pause; a restart makes it an ordinary one."""
        if self.match.status is not Status.FINISHED:
            self.match.set_status(Status.PAUSED)
            self.play.hide_secrets()
            self.devices.close()
            self._held_by_teacher = by_teacher
            self._menu = self._new_menu()

    def resume(self) -> None:
        if self.match.status is Status.PAUSED:
            self.match.set_status(Status.PLAYING)
            self._held_by_teacher = False
            self.devices.close()
            self._tray.spend_dice()
            self._automatic.hold()

    def undo(self) -> None:
        self.match.undo()
        self.play.start_afresh()

    def leave(self, status: Status) -> None:
        if self.match.status is not Status.FINISHED:
            self.match.set_status(status)
        self._way_out.go_home()

    def advance(self) -> None:
        """Make the move that the tray, a clock or a robot has ready, if any."""
        if self.match.status is not Status.PLAYING:
            return
        if self.match.must_call_time():
            self.play.call_time()
        self._limit_peek()
        self.play.advance()
        self.match.timers.hold(self.play.is_busy)
        if self.play.is_busy:
            self._automatic.hold()
        elif fallen := [each for each in self._deadlines() if self._seconds_left(each) <= 0]:
            self.play.table.make(fallen[0].move, Source.STATION)
        elif move := self._automatic.take():
            self.play.table.make(move, Source.STATION)

    def screen(self) -> Screen:
        if self.devices.code:
            return joining_screen(self.play.table, self.resume)
        if self.match.status is Status.PAUSED:
            return Screen("held") if self._held_by_teacher else self._menu.screen()
        if self.match.status is Status.FINISHED and not self.play.is_busy:
            return self._celebration()
        screen = self.play.screen()
        if self._automatic.is_awaited and not self.play.is_busy and not self.play.table.overlay:
            hurry = Choice("hurry", self._automatic.hurry)
            screen = replace(screen, choices=[hurry, *screen.choices], main="hurry")
        tools = [Choice("pause", self.pause, keys="p")]
        if screen.name == "together" and self.play.table.has_screen_cards:
            tools.insert(0, Choice("tablets", self._let_tablets_join, keys="t"))
        return replace(screen, choices=[*screen.choices, *tools])

    def screen_for(self, seat: int) -> Screen:
        """What a seat's own device shows."""
        if self.match.status is Status.PLAYING:
            return self.play.screen_for(seat)
        return Screen("seat", {"seat": seat}, moment=self.match.status)

    def countdown(self) -> dict[str, Any] | None:
        """The clock that the table is playing against, if there is one."""
        running = [each for each in self._deadlines() if each.name in ("claim", "round")]
        if not running:
            return None
        seconds = math.ceil(min(map(self._seconds_left, running)))
        return {"name": running[0].name, "seconds": max(0, seconds)}

    def open_hands(self) -> dict[int, Sequence[str]]:
        """The hands that their owners have turned face up on the display."""
        return {seat: self.match.view_for(seat).hand for seat in self.play.table.face_up}

    def _deadlines(self) -> list[Deadline]:
        seat = self.match.view.prompt.seat
        begun = seat is not None and self.play.turns.desks[seat].has_begun
        return [each for each in self.match.view.prompt.deadlines if not (each.if_idle and begun)]

    def _seconds_left(self, deadline: Deadline) -> float:
        return self.match.timers.seconds_left(deadline)

    def _limit_peek(self) -> None:
        """The others cannot keep their eyes shut for ever."""
        if not self.play.shows_secrets:
            self._secrets_shown_at = None
        elif self._secrets_shown_at is None:
            self._secrets_shown_at = self._clock()
        elif self._clock() - self._secrets_shown_at >= _SECONDS_TO_PEEK:
            self.play.hide_secrets()
            self._secrets_shown_at = None

    def _new_menu(self) -> PauseMenu:
        return PauseMenu(
            self.match,
            self._sound,
            resume=self.resume,
            undo=self._undo_and_resume,
            leave=self.leave,
            tablets=self._let_tablets_join,
        )

    def _let_tablets_join(self) -> None:
        self.pause()
        self.devices.open()

    def _undo_and_resume(self) -> None:
        self.undo()
        self.resume()

    def _celebration(self) -> Screen:
        way_out, next_group = self._way_out, self._way_out.next_group()
        choices = [Choice("home", way_out.go_home), Choice("rematch", way_out.rematch)]
        if self.match.can_undo:
            choices.insert(0, Choice("undo", self.undo))
        winners = self.play.table.places_of(self.match.view.winners or ())
        data = {"next_group": next_group, "best": self.match.personal_best()}
        return Screen("over", data, choices, "home" if next_group else "rematch", calls_on=winners)
