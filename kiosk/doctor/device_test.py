"""Tries the camera and the panel of a station that is not running, as the station would."""

import time
from contextlib import closing
from queue import Empty, SimpleQueue

from hardware.panel import Button, MockWires, open_pins
from hardware.simulated import SimulatedTray
from hardware.vitals import Vitals
from kiosk.camera.chooser import CameraChooser
from kiosk.camera.feed import STARTING, CameraFeed
from kiosk.camera.setup import CameraSetup
from kiosk.doctor import devices
from kiosk.doctor.findings import Finding, Part, fine, problem
from kiosk.doctor.read_only_db import StoredPreferences
from kiosk.panel.learnt_wiring import recall
from kiosk.panel.manager import PanelManager
from kiosk.settings.schema import Settings
from kiosk.store.preferences import Preferences
from vision import Reader
from vision.quality import flaws
from vision.watcher import Sighting

_SECONDS_TO_OPEN = 30.0
_SECONDS_WATCHED = 4.0  # long enough to tell a frozen camera, or a switch that chatters
_TRIAL_ROLL = [3, 5, 6]
_REINSTALL = "Install MathTray again."


def try_real(settings: Settings, preferences: Preferences, vitals: Vitals) -> list[Finding]:
    chooser = CameraChooser(preferences, settings.camera)
    try:
        camera_setup = CameraSetup(preferences, chooser.open)
    except (ValueError, TypeError):  # the outline in a damaged or newer database
        camera_setup = CameraSetup(StoredPreferences(None), chooser.open)
    news: SimpleQueue[str | None] = SimpleQueue()

    def see(sighting: Sighting) -> None:
        camera_setup.see(sighting)
        news.put(None)

    def hear(trouble: str | None) -> None:
        if trouble != STARTING:
            news.put(trouble)

    with CameraFeed(camera_setup.open, Reader().read, see, hear):
        camera = devices.camera(_first_trouble(news), settings, is_guessed=chooser.is_needed)
        found = [camera, *devices.picture(camera_setup)]
    if settings.wiring is None:
        return [*found, *devices.panel(None, vitals)]
    with PanelManager(open_pins, settings.wiring, preferences, lambda *_: None) as manager:
        if manager.is_working:
            time.sleep(_SECONDS_WATCHED)
        return [*found, *devices.panel(manager, vitals)]


def try_simulated(settings: Settings, preferences: Preferences, vitals: Vitals) -> list[Finding]:
    return [*_roll_dice(), *_press_buttons(settings, preferences, vitals)]


def _first_trouble(news: SimpleQueue[str | None]) -> str | None:
    """Waits for the first sign of life, and then watches for a little while."""
    try:
        trouble = news.get(timeout=_SECONDS_TO_OPEN)
    except Empty:
        return "The camera gives no picture. Check its cable."
    until = time.monotonic() + _SECONDS_WATCHED
    while trouble is None and (left := until - time.monotonic()) > 0:
        try:
            trouble = news.get(timeout=left)
        except Empty:
            break
    return trouble


def _roll_dice() -> list[Finding]:
    tray = SimulatedTray(seed=1, pace=lambda _: None)
    tray.roll(len(_TRIAL_ROLL), _TRIAL_ROLL)
    with closing(tray.open()) as camera:
        while tray.busy:
            camera.read()
        image = camera.read().image
    read = sorted(die.value for die in Reader().read(image).dice)
    summary = f"Simulated. A roll of {_listed(_TRIAL_ROLL)} was read as {_listed(read)}."
    is_right = read == _TRIAL_ROLL
    return [
        fine(Part.CAMERA, summary)
        if is_right
        else problem(Part.CAMERA, summary, advice=_REINSTALL),
        *devices.picture_with(flaws(image)),
    ]


def _press_buttons(settings: Settings, preferences: Preferences, vitals: Vitals) -> list[Finding]:
    if settings.wiring is None:
        return list(devices.panel(None, vitals))
    wires = MockWires(recall(preferences, settings.wiring))
    heard: list[Button] = []
    with PanelManager(
        lambda: wires.factory, settings.wiring, preferences, lambda button, _: heard.append(button)
    ) as manager:
        for button in manager.wiring.buttons:
            wires.press(button)
        found = list(devices.panel(manager, vitals))
    if heard != list(manager.wiring.buttons):
        found.append(problem(Part.BUTTONS, "A simulated press was lost.", advice=_REINSTALL))
    return found


def _listed(values: list[int]) -> str:
    return ", ".join(map(str, values)) or "nothing"
