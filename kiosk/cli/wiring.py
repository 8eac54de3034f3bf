"""Puts a station together. Parts start in order, and stop in reverse."""

import logging
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from flask import Flask

from hardware.cameras import Camera, CameraSettings, open_camera
from hardware.panel import MockWires, Panel, PanelError, Wiring, open_pins
from hardware.simulated import SimulatedTray
from kiosk.camera_feed import CameraFeed
from kiosk.match import Clock
from kiosk.records.housekeeping import housekeeping
from kiosk.services import Services, gather_services
from kiosk.settings import load_settings
from kiosk.simulator import Simulator
from kiosk.station import Station
from kiosk.store.database import Database, sole_station
from kiosk.store.preferences import Preferences
from kiosk.viewfinder import Viewfinder
from kiosk.workers import worker_process
from vision import Reader
from vision.watcher import Sighting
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
        station = Station(
            database,
            clock=clock,
            rng=rng,
            workers=parts.enter_context(worker_process()),
            real_table=simulated is None,
        )
        preferences = Preferences(database)
        viewfinder = Viewfinder(preferences, partial(_open_camera, settings.camera, simulated))
        feed = parts.enter_context(_camera_feed(viewfinder, station))
        simulator = None
        if simulated:
            wires = MockWires(Wiring(), clock)
            station.signals = parts.enter_context(
                Panel(Wiring(), wires.factory, station.press, clock)
            )
            simulator = Simulator(simulated, wires, feed, station)
        elif settings.wiring:
            _attach_panel(parts, station, settings.wiring)
        services = gather_services(database, station, viewfinder, clock, simulator)
        parts.enter_context(housekeeping(services.records, station))
        yield services, create_app(services, settings.web)


def _open_camera(settings: CameraSettings, simulated: SimulatedTray | None, lock: bool) -> Camera:
    return simulated.open() if simulated else open_camera(replace(settings, lock_webcam=lock))


def _camera_feed(viewfinder: Viewfinder, station: Station) -> CameraFeed:
    def pass_on(sighting: Sighting) -> None:
        viewfinder.see(sighting)
        station.see(sighting)

    feed = CameraFeed(viewfinder.open, Reader().read, pass_on, station.report_camera)
    viewfinder.on_change = feed.reopen
    return feed


def _attach_panel(parts: ExitStack, station: Station, wiring: Wiring) -> None:
    """A panel that is missing is done without. It is never replaced by a simulated one."""
    try:
        pins = parts.enter_context(open_pins())
        station.signals = parts.enter_context(Panel(wiring, pins, station.press))
    except PanelError as error:
        _log.info("%s", error)
