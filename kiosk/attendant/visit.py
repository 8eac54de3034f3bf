"""The teacher's pages on the station's own screen, where there may be only the panel to press."""

from collections import deque
from functools import partial

from hardware.panel import Button
from kiosk.attendant.errand import Errand
from kiosk.match import Clock
from kiosk.network import own_addresses
from kiosk.screens.screen import Choice, Screen, back

VISITING = "station/visit"

_SECONDS_AT_THE_DOOR = 60
_IDLE_SECONDS = 120  # As long as a sign-in lasts here.
_PRESSES_KEPT = 12


class Visit(Errand):
    """The browser leaves the display for the sign-in page, and is passed the panel's presses.

    `link` holds the arguments of that page's address.
    """

    def __init__(self, clock: Clock, **link: str) -> None:
        super().__init__(clock, _IDLE_SECONDS)
        self._link = link
        self._presses: deque[tuple[int, Button]] = deque(maxlen=_PRESSES_KEPT)

    def screen(self) -> Screen:
        data = {"link": self._link, "presses": list(self._presses)}
        choices = [back(self.end), Choice("stay", partial(self._wait, _IDLE_SECONDS))]
        return Screen(VISITING, data, choices, on_press=self._pass_on)

    def _pass_on(self, button: Button) -> None:
        number = self._presses[-1][0] + 1 if self._presses else 1
        self._presses.append((number, button))


class Door(Errand):
    """Where the teacher's pages are found, and the way into them from here."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(clock, _SECONDS_AT_THE_DOOR)
        self._visit: Visit | None = None

    def screen(self) -> Screen:
        if self._visit:
            return self._visit.screen()
        choices = [
            Choice("sign-in", self._enter),
            Choice("controls", partial(self._enter, then="station")),
            back(self.end),
        ]
        return Screen("station/door", {"network": own_addresses()}, choices, main="back")

    def advance(self) -> None:
        if self._visit:
            self._visit.advance()
            self.is_over = self._visit.is_over
        else:
            super().advance()

    def _enter(self, **link: str) -> None:
        self._visit = Visit(self._clock, **link)
