"""Tells a button that is held down from one that was pressed."""

from collections.abc import Callable

from hardware.panel import Button
from kiosk.screens.screen import SEAT_BUTTONS

_SECONDS_TO_HOLD = 1.5


class Holds:
    """The pin is looked at again, and no release is waited for: those edges can go missing."""

    def __init__(self) -> None:
        self._pressed_at: dict[Button, float] = {}

    def note(self, button: Button, at: float) -> None:
        if button in SEAT_BUTTONS:
            self._pressed_at[button] = at

    def take(self, now: float, is_down: Callable[[Button], bool]) -> list[int]:
        """The places whose buttons have just been held for long enough."""
        due = [each for each, at in self._pressed_at.items() if now - at >= _SECONDS_TO_HOLD]
        for button in due:
            del self._pressed_at[button]
        return [SEAT_BUTTONS.index(button) for button in due if is_down(button)]
