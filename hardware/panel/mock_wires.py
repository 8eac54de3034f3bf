"""The far end of the wires, for the simulator: fingers on the buttons and eyes on the lights."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.panel.buttons import REST_SECONDS
from hardware.panel.wiring import Button, Wiring

_FINGER_SECONDS = 1.25 * REST_SECONDS


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero's mock pin lists every change for ever, and a blinking light makes many."""

    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[object] = deque(self.states, maxlen=64)


class MockWires:
    """Mock pins for a real `Panel`: give it `factory` and the same wiring."""

    def __init__(
        self,
        wiring: Wiring,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.factory = MockFactory(pin_class=_ForgetfulPin)
        self._clock = clock
        self._sleep = sleep
        self._buttons = {button: self.factory.pin(pin) for button, pin in wiring.buttons.items()}
        self._lights = [None if pin is None else self.factory.pin(pin) for pin in wiring.lights]
        self._buzzer = None if wiring.buzzer is None else self.factory.pin(wiring.buzzer)
        self._released_at = dict.fromkeys(Button, -math.inf)
        self._lock = threading.Lock()

    def press(self, button: Button) -> None:
        """Push and release a button, if it is fitted.

        Like a finger, it takes a moment to come back to the same button, so that no press is
        mistaken for a bounce.
        """
        if button not in self._buttons:
            return
        with self._lock:
            too_soon_by = self._released_at[button] + _FINGER_SECONDS - self._clock()
            if too_soon_by > 0:
                self._sleep(too_soon_by)
            self._buttons[button].drive_low()
            self._buttons[button].drive_high()
            self._released_at[button] = self._clock()

    def hold(self, button: Button, down: bool) -> None:
        """Keep a button down, or let it go."""
        if pin := self._buttons.get(button):
            with self._lock:
                (pin.drive_low if down else pin.drive_high)()
                self._released_at[button] = self._clock()

    def lit(self) -> list[bool]:
        """Whether each seat's light shines at this instant."""
        return [pin is not None and bool(pin.state) for pin in self._lights]

    def buzzing(self) -> bool:
        return self._buzzer is not None and bool(self._buzzer.state)
