"""Finding out which pin a button is on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from gpiozero import Factory

from hardware.panel.buttons import Switch
from hardware.panel.wiring import Wiring

_HEADER = frozenset(range(28))
# Claiming a pin takes it from its bus, and so from a clock, a touch screen or a console.
_EEPROM_I2C_AND_UART = frozenset({0, 1, 2, 3, 14, 15})
_SPI = frozenset(range(7, 12))
_SPI_DEVICES = Path("/sys/bus/spi/devices")


class PinListener:
    """Reports the BCM number of each press on any pin that is safe to watch, or is in `wiring`.

    A busy pin is passed over, and so is one that is low, for as long as it stays so.
    `on_pin` runs on the pin driver's thread, so it should only enqueue.
    """

    def __init__(
        self,
        wiring: Wiring,
        pin_factory: Factory,
        on_pin: Callable[[int], None],
        clock: Callable[[], float],
    ) -> None:
        self.heard: set[int] = set()
        self._on_pin = on_pin
        self._switches: list[Switch] = []
        for pin in sorted(_safe_pins() | wiring.pins):
            with suppress(Exception):  # lgpio's errors share no narrower base with gpiozero's.
                self._switches.append(Switch(pin, pin_factory, partial(self._hear, pin), clock))

    def close(self) -> None:
        for switch in self._switches:
            switch.close()

    def _hear(self, pin: int, _at: float) -> None:
        self.heard.add(pin)
        self._on_pin(pin)


def _safe_pins() -> frozenset[int]:
    safe = _HEADER - _EEPROM_I2C_AND_UART
    return safe - _SPI if any(_SPI_DEVICES.glob("spi0.*")) else safe
