"""The one loop that owns the game. Every other thread only puts things in its queue."""

import logging
import queue
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from random import Random
from typing import Literal

from engine import IllegalMoveError, SetupError
from engine.moves import Event
from hardware.panel import Button
from kiosk.broadcast import Broadcast, Bulletin
from kiosk.controls import Controls
from kiosk.host import Host
from kiosk.match import Clock
from kiosk.scorecard import Scorecard
from kiosk.screens.screen import Choice
from kiosk.signals import Signals, lights_for, sound_for
from kiosk.store.database import Database
from kiosk.store.games import GameStore, Status
from kiosk.store.preferences import Preferences
from kiosk.store.readings import ReadingStore
from kiosk.store.roster import Roster
from kiosk.tray import Tray
from vision.watcher import Sighting

_log = logging.getLogger(__name__)

_TICK_SECONDS = 0.2
_SECONDS_BEFORE_RETRY = 5.0

Intervention = Literal["pause", "resume", "undo", "end"]
Outcome = Future[bool]
"""Resolves once the input has been stored and shown: true if it was acted on."""


class Station:
    """Its public methods are safe on any thread, except `run` and `step`, which are the loop."""

    def __init__(
        self,
        database: Database,
        *,
        clock: Clock = time.monotonic,
        rng: Random | None = None,
        real_table: bool = True,
    ) -> None:
        rng = rng or Random()
        self.signals: Signals | None = None
        self._clock = clock
        self._queue: queue.SimpleQueue[tuple[Callable[[], bool], Outcome]] = queue.SimpleQueue()
        self._preferences = Preferences(database)
        self._muted = bool(self._preferences.get("muted"))
        self._sounds_made = 0
        self._last_sound: str | None = None
        self._notice: str | None = None
        self._rest_until = 0.0
        self._tray = Tray(Scorecard(ReadingStore(database)))
        self._host = Host(
            GameStore(database),
            Roster(database),
            self._tray,
            clock=clock,
            rng=rng,
            sound=Choice("sound", self._toggle_sound, keys="m"),
            on_events=self._sound_events,
            real_table=real_table,
        )
        self._screen = self._host.screen()
        # A page left over from before a restart must not match by chance.
        self._controls = Controls(self._screen, first_version=Random().randrange(10**9))
        self.broadcast = Broadcast(self._bulletin())

    def press(self, button: Button, at: float) -> None:
        self._enqueue(lambda: self._act(self._controls.press(button, at)))

    def type_key(self, key: str) -> Outcome:
        at = self._clock()
        return self._enqueue(lambda: self._act(self._controls.type(key, at)))

    def touch(self, choice: str, version: int) -> Outcome:
        return self._enqueue(lambda: self._act(self._controls.touch(choice, version)))

    def enter_text(self, text: str, version: int) -> Outcome:
        def enter() -> bool:
            on_text = self._screen.on_text
            if on_text is None or version != self._controls.version:
                return False
            return self._act(Choice("text", lambda: on_text(text)))

        return self._enqueue(enter)

    def intervene(self, action: Intervention, game_id: str, version: int) -> Outcome:
        """The teacher steps in. Undo must name the version that it takes back."""

        def intervene() -> bool:
            sitting = self._host.sitting
            if sitting is None or sitting.match.id != game_id:
                return False
            if action == "undo" and version != sitting.match.version:
                return False
            actions = {
                "pause": lambda: sitting.pause(by_teacher=True),
                "resume": sitting.resume,
                "undo": sitting.undo,
                "end": lambda: sitting.leave(Status.ENDED),
            }
            return self._act(Choice(action, actions[action]))

        return self._enqueue(intervene)

    def see(self, sighting: Sighting) -> None:
        self._note(lambda: self._tray.see(sighting))

    def report_camera(self, trouble: str | None) -> None:
        self._note(lambda: self._tray.set_trouble(trouble))

    def forget_erased_pupils(self) -> Outcome:
        return self._note(self._host.forget_erased_pupils)

    def change_data(self, change: Callable[[], object]) -> Outcome:
        """Run `change` between moves, then start again from what is stored, as after a restore."""

        def change_and_reload() -> None:
            change()
            self._host.reload()

        return self._note(change_and_reload)

    def catch_up(self) -> Outcome:
        """Resolves when all earlier input is dealt with, and the screen shows the latest names."""
        return self._note(lambda: None)

    def run(self, stop: threading.Event) -> None:
        while not stop.is_set():
            self.step(_TICK_SECONDS)

    def step(self, wait: float = 0) -> None:
        """Deal with one input, if one comes in time, and then with whatever is due."""
        try:
            work, outcome = self._queue.get(timeout=wait)
        except queue.Empty:
            if self._host.sitting:
                self._advance_and_publish()
            return
        acted = self._guarded(work)
        self._advance_and_publish()
        outcome.set_result(bool(acted))

    def _enqueue(self, work: Callable[[], bool]) -> Outcome:
        outcome: Outcome = Future()
        self._queue.put((work, outcome))
        return outcome

    def _note(self, take_note: Callable[[], None]) -> Outcome:
        def work() -> bool:
            take_note()
            return True

        return self._enqueue(work)

    def _act(self, choice: Choice | None) -> bool:
        if choice is None:
            return False
        self._notice = None
        choice.act()
        return True

    def _guarded(self, work: Callable[[], bool]) -> bool | None:
        """Whatever goes wrong, the lesson goes on. Returns `None` after a fault."""
        try:
            return work()
        except (IllegalMoveError, SetupError) as refusal:
            self._notice = str(refusal)
            return False
        except sqlite3.Error as error:
            _log.error("The database failed: %s", error)
            self._notice = f"That was not saved ({error}). Please tell your teacher."
        except Exception:
            _log.exception("The station hit a fault")
            self._notice = "Something went wrong. Try again, or tell your teacher."
        return None

    def _advance_and_publish(self) -> None:
        # A fault here would come again at every tick, so the station rests before it retries.
        if self._clock() >= self._rest_until and self._guarded(self._advance) is None:
            self._rest_until = self._clock() + _SECONDS_BEFORE_RETRY
        self._guarded(self._refresh_screen)
        self.broadcast.publish(self._bulletin())

    def _advance(self) -> bool:
        if self._host.sitting:
            self._host.sitting.advance()
        return True

    def _refresh_screen(self) -> bool:
        self._screen = self._host.screen()
        self._controls.show(self._screen)
        if self.signals:
            self.signals.show(lights_for(self._screen))
        return True

    def _bulletin(self) -> Bulletin:
        sitting = self._host.sitting
        public = {
            "tray": self._tray.contents(),
            "camera": self._tray.camera(),
            "game": sitting.shown() if sitting else None,
        }
        display = {
            "screen": self._controls.shown(),
            "game": public["game"],
            "camera_trouble": self._tray.trouble,
            "notice": self._notice,
            "muted": self._muted,
            "has_panel": self.signals is not None,
            "sound": {"name": self._last_sound, "number": self._sounds_made},
        }
        return Bulletin(display, public)

    def _sound_events(self, events: Sequence[Event]) -> None:
        self._notice = None
        sound = sound_for(events)
        if sound and not self._muted:
            self._last_sound = sound
            self._sounds_made += 1
            if self.signals:
                self.signals.play(sound)

    def _toggle_sound(self) -> None:
        self._preferences.set(muted="" if self._muted else "yes")
        self._muted = not self._muted
