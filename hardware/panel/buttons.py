"""Turning a switch's edges into presses."""

import logging
import math
from collections.abc import Callable

from gpiozero import DigitalInputDevice, Factory

log = logging.getLogger(__name__)

# The driver drops any level that lasts less than this, so a longer time would lose quick taps.
_STEADY_SECONDS = 0.02
# A worn switch rattles for longer than that, but no finger comes back this soon.
REST_SECONDS = 0.04


class Switch:
    """A push button between a pin and ground. It reports a press only after a rest."""

    def __init__(
        self,
        pin: int,
        pin_factory: Factory,
        on_press: Callable[[float], None],
        clock: Callable[[], float],
    ) -> None:
        self._on_press = on_press
        self._clock = clock
        self._last_edge = -math.inf
        # Not gpiozero's Button, which keeps a polling thread awake to detect long presses.
        self._input = DigitalInputDevice(
            pin, pull_up=True, bounce_time=_STEADY_SECONDS, pin_factory=pin_factory
        )
        self._input.when_activated = lambda: self._edge(pressed=True)
        self._input.when_deactivated = lambda: self._edge(pressed=False)

    @property
    def is_down(self) -> bool:
        return not self._input.closed and bool(self._input.is_active)

    def close(self) -> None:
        self._input.close()

    def _edge(self, *, pressed: bool) -> None:
        # All buttons share one driver thread, and an exception that reached it would end them all.
        try:
            now = self._clock()
            rested = now - self._last_edge >= REST_SECONDS
            self._last_edge = now
            if pressed and rested:
                self._on_press(now)
        except Exception:
            log.exception("A button press was lost")
