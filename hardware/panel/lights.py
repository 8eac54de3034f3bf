"""A seat's light."""

from enum import StrEnum

from gpiozero import LED, Factory

# One flash a second, well under the three that can trouble a photosensitive child.
_BLINK_SECONDS = 0.5


class Light(StrEnum):
    OFF = "off"
    ON = "on"
    BLINK = "blink"


class Lamp:
    """An LED and its resistor between a pin and ground."""

    def __init__(self, pin: int, pin_factory: Factory) -> None:
        self._led = LED(pin, pin_factory=pin_factory)
        self._showing = Light.OFF

    def show(self, light: Light) -> None:
        if light == self._showing:
            return  # Starting a blink afresh would break its rhythm.
        if light == Light.BLINK:
            self._led.blink(_BLINK_SECONDS, _BLINK_SECONDS)
        else:
            self._led.value = light == Light.ON
        self._showing = light

    def close(self) -> None:
        self._led.off()
        self._led.close()
