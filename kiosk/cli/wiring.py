"""Puts a station together. Parts start in order, and stop in reverse."""

import logging
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random

from flask import Flask

from hardware.cameras import Camera, open_camera
from hardware.panel import MockWires, Panel, PanelError, Wiring, open_pins
from hardware.simulated import SimulatedTray
from kiosk.camera_feed import CameraFeed
from kiosk.history import History
from kiosk.match import Clock
from kiosk.services import Services
from kiosk.settings import Settings, load_settings
from kiosk.simulator import Simulator
from kiosk.station import Station
from kiosk.store.database import Database, sole_station
from kiosk.store.games import GameStore
from kiosk.store.preferences import Preferences
from kiosk.store.roster import Roster
from kiosk.teacher_password import TeacherPassword
from vision import Reader
from web import create_app

_log = logging.getLogger(__name__)


@contextmanager
def open_station(
    data: Path,
    simulated: SimulatedTray | None = None,
    clock: Clock = time.monotonic,
    rng: Random | None = None,
) -> Iterator[tuple[Services, Flask]]:
    """A station with its devices running, and its pages. The caller runs the loop and the server.

    Raises `StoreError` or `SettingsError`.
    """
    with ExitStack() as parts:
        database = parts.enter_context(Database(data))
        parts.enter_context(sole_station(data))
        settings = load_settings(data / "settings.toml")
        station = Station(database, clock=clock, rng=rng, real_table=simulated is None)
        simulator = None
        if simulated:
            simulator = _attach_simulator(parts, station, simulated, clock)
        else:
            _attach_devices(parts, station, settings)
        preferences = Preferences(database)
        if not preferences.get("secret_key"):
            preferences.set(secret_key=secrets.token_hex())
        services = Services(
            station=station,
            history=History(GameStore(database)),
            roster=Roster(database),
            password=TeacherPassword(preferences),
            secret_key=preferences.get("secret_key"),
            clock=clock,
            simulator=simulator,
        )
        yield services, create_app(services)


def _attach_devices(parts: ExitStack, station: Station, settings: Settings) -> None:
    """A device that is missing is done without. It is never replaced by a simulated one."""
    if settings.wiring:
        try:
            pins = parts.enter_context(open_pins())
            panel = Panel(settings.wiring, pins, station.press)
            station.signals = parts.enter_context(panel)
        except PanelError as error:
            _log.info("Playing by touch and keyboard, without the panel. %s", error)
    parts.enter_context(_camera_feed(station, partial(open_camera, settings.camera)))


def _attach_simulator(
    parts: ExitStack, station: Station, tray: SimulatedTray, clock: Clock
) -> Simulator:
    wires = MockWires(Wiring(), clock)
    panel = Panel(Wiring(), wires.factory, station.press, clock)
    station.signals = parts.enter_context(panel)
    return Simulator(tray, wires, parts.enter_context(_camera_feed(station, tray.open)), station)


def _camera_feed(station: Station, open_it: Callable[[], Camera]) -> CameraFeed:
    return CameraFeed(open_it, Reader().read, station.see, station.report_camera)
