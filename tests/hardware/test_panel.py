"""The real panel code over gpiozero's mock pins."""

import threading
from concurrent.futures import ThreadPoolExecutor

import gpiozero
import pytest

from hardware.panel import Button, Light, MockWires, Panel, Wiring
from tests.hardware.clock import FakeClock

DARK = [Light.OFF] * 6


class Bench:
    def __init__(self, wiring):
        self.clock = FakeClock()
        self.wires = MockWires(wiring, self.clock, self.clock.sleep)
        self.presses = []
        self.panel = Panel(wiring, self.wires.factory, self.record, self.clock)

    def record(self, button, at):
        self.presses.append((button, at))

    def rattle(self, button, *gaps):
        """Flip the button's level after each gap, beginning with a push."""
        pin = self.wires.factory.pin(Wiring().buttons[button])
        for gap in gaps:
            self.clock.sleep(gap)
            pin.drive_low() if pin.state else pin.drive_high()

    def when_driven(self, number):
        """An event that is set once the pin has gone high, on whichever thread."""
        pin, driven = self.wires.factory.pin(number), threading.Event()
        set_state = pin._set_state

        def watch(value):
            set_state(value)
            if value:
                driven.set()

        pin._set_state = watch
        return driven


@pytest.fixture
def bench():
    bench = Bench(Wiring())
    with bench.panel:
        yield bench


def test_default_pins_are_distinct_and_clear_of_the_buses():
    wiring = Wiring()
    pins = [*wiring.buttons.values(), *wiring.lights, wiring.buzzer]
    assert len(set(pins)) == 17
    assert not set(pins) & {0, 1, 2, 3, 7, 8, 9, 10, 11, 14, 15}


def test_each_button_reports_itself_with_the_time(bench):
    expected = []
    for button in Button:
        bench.clock.sleep(1)
        bench.wires.press(button)
        expected.append((button, bench.clock.now))
    assert bench.presses == expected


@pytest.mark.parametrize(
    ("gaps", "count"),
    [
        pytest.param([0, 0.002, 0.003, 0.2], 1, id="bounce on pushing"),
        pytest.param([0, 0.5, 0.004, 0.004], 1, id="bounce on letting go"),
        pytest.param([0.025] * 200, 1, id="endless chatter"),
        pytest.param([0, 0.06, 0.06, 0.06], 2, id="quick double tap"),
        pytest.param([0, 60], 1, id="held down"),
    ],
)
def test_debouncing(bench, gaps, count):
    bench.rattle(Button.OK, *gaps)
    assert len(bench.presses) == count


def test_the_driver_is_asked_to_debounce_too(bench):
    assert bench.wires.factory.pin(Wiring().buttons[Button.OK]).bounce == 0.02


def test_a_stuck_button_does_not_hide_the_others(bench):
    bench.rattle(Button.SEAT1, 0)
    bench.wires.press(Button.SEAT2)
    assert [button for button, _ in bench.presses] == [Button.SEAT1, Button.SEAT2]


def test_no_simulated_press_is_lost_however_fast_they_come(bench):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(bench.wires.press, [Button.RIGHT] * 100))
    assert len(bench.presses) == 100
    for button in [*Button] * 20:
        bench.wires.press(button)
    assert len(bench.presses) == 300


def test_a_failing_listener_never_reaches_the_driver(caplog):
    heard = []

    def listener(button, at):
        heard.append(button)
        raise RuntimeError("the queue is gone")

    wires = MockWires(Wiring())
    with Panel(Wiring(), wires.factory, listener):
        wires.press(Button.OK)
        wires.press(Button.BACK)
    assert heard == [Button.OK, Button.BACK]
    assert "the queue is gone" in caplog.text


def test_lights_follow_their_seats(bench):
    bench.panel.show([Light.ON, Light.OFF, Light.OFF, Light.ON, Light.OFF, Light.OFF])
    assert bench.wires.lit() == [True, False, False, True, False, False]
    bench.panel.show(DARK)
    assert not any(bench.wires.lit())


def test_a_blinking_light_shines_and_can_be_put_out(bench):
    shone = bench.when_driven(Wiring().lights[0])
    bench.panel.show([Light.BLINK, *DARK[1:]])
    assert shone.wait(10)
    bench.panel.show(DARK)
    assert not any(bench.wires.lit())


def test_showing_the_same_lights_does_not_restart_a_blink(bench, monkeypatch):
    blinks = []
    monkeypatch.setattr(gpiozero.LED, "blink", lambda *args: blinks.append(args))
    bench.panel.show([Light.BLINK, *DARK[1:]])
    bench.panel.show([Light.BLINK, Light.ON, *DARK[2:]])
    assert len(blinks) == 1


def test_mock_pins_forget_old_changes(bench):
    for _ in range(200):
        bench.panel.show([Light.ON] * 6)
        bench.panel.show(DARK)
    assert len(bench.wires.factory.pin(Wiring().lights[0]).states) < 100


def test_closing_leaves_it_dark_quiet_and_deaf(bench):
    sounded = bench.when_driven(Wiring().buzzer)
    bench.panel.show([Light.ON, Light.BLINK] * 3)
    bench.panel.play("win")
    assert sounded.wait(10)
    bench.panel.close()

    bench.panel.show([Light.ON] * 6)
    bench.panel.play("win")
    bench.wires.press(Button.OK)
    assert (bench.wires.lit(), bench.wires.buzzing(), bench.presses) == ([False] * 6, False, [])


def test_an_unknown_tune_is_refused(bench):
    with pytest.raises(ValueError, match="no tune called 'boo'"):
        bench.panel.play("boo")


def test_a_smaller_panel_works():
    bench = Bench(Wiring({Button.OK: 20}, (5, None, None, None, None, None), buzzer=None))
    with bench.panel as panel:
        panel.show([Light.ON] * 6)
        panel.play("win")
        bench.wires.press(Button.BACK)
        bench.wires.press(Button.OK)
        assert bench.wires.lit() == [True] + [False] * 5
        assert not bench.wires.buzzing()
    assert [button for button, _ in bench.presses] == [Button.OK]
