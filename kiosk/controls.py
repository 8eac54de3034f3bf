"""Turns panel presses, keys and touches into choices on the current screen."""

import math
from collections.abc import Hashable
from typing import Any

from hardware.panel import Button
from kiosk.screens.screen import SEAT_BUTTONS, Choice, Screen

_DOUBLE_PRESS_SECONDS = 0.35
# OK confirms whatever comes next, so an impatient second press of it does the most harm.
_DOUBLE_OK_SECONDS = 0.8
_KEYBOARD = {
    **dict(zip("asdfgh", SEAT_BUTTONS, strict=True)),
    "arrowleft": Button.LEFT,
    "arrowup": Button.LEFT,
    "arrowright": Button.RIGHT,
    "arrowdown": Button.RIGHT,
    "enter": Button.OK,
    "backspace": Button.BACK,
    "escape": Button.BACK,
}


class Controls:
    """Holds the focus that ◀ and ▶ move, and sees that a double press counts once.

    `version` changes whenever the screen asks something new. A touch names the version that it
    answers; a press cannot, so it is judged by the time at which it arrived.
    """

    def __init__(self, screen: Screen, first_version: int) -> None:
        self.version = first_version
        self._screen = screen
        self._scenes_shown = 0
        self._focus = screen.main
        self._last_press: tuple[Button | None, float, Hashable] = (None, -math.inf, None)

    def show(self, screen: Screen) -> None:
        before, self._screen = self._screen, screen
        self._scenes_shown += screen.scene != before.scene
        if (screen.scene, _names(screen)) != (before.scene, _names(before)):
            self.version += 1
            self._focus = screen.main
        elif screen.main != before.main:
            self._focus = screen.main or self._focus

    def touch(self, name: str, version: int) -> Choice | None:
        if version != self.version:
            return None
        return self._named(name)

    def type(self, key: str, at: float) -> Choice | None:
        """A key, by the name that browsers give it."""
        key = key.lower()
        if key in _KEYBOARD:
            return self.press(_KEYBOARD[key], at)
        return next((choice for choice in self._screen.choices if key in tuple(choice.keys)), None)

    def press(self, button: Button, at: float) -> Choice | None:
        last_button, last_at, last_scene = self._last_press
        moved_on = last_scene != self._screen.scene
        too_soon = _DOUBLE_OK_SECONDS if button is Button.OK else _DOUBLE_PRESS_SECONDS
        if button is last_button and moved_on and at - last_at < too_soon:
            return None
        self._last_press = (button, at, self._screen.scene)
        if button in (Button.LEFT, Button.RIGHT):
            self._move_focus(1 if button is Button.RIGHT else -1)
            return None
        if button is Button.OK:
            return self._named(self._focus)
        return next((choice for choice in self._screen.choices if choice.button is button), None)

    def shown(self) -> dict[str, Any]:
        """The screen as a page needs it."""
        screen = self._screen
        return {
            "version": self.version,
            "scene": self._scenes_shown,
            "name": screen.name,
            "data": screen.data,
            "choices": {choice.name: choice.button for choice in screen.choices},
            "focus": self._focus,
        }

    def _named(self, name: str | None) -> Choice | None:
        return next((choice for choice in self._screen.choices if choice.name == name), None)

    def _move_focus(self, step: int) -> None:
        names = _names(self._screen)
        if self._focus in names:
            self._focus = names[(names.index(self._focus) + step) % len(names)]
        elif names:
            self._focus = names[0 if step > 0 else -1]


def _names(screen: Screen) -> list[str]:
    return [choice.name for choice in screen.choices]
