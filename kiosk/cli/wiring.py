"""Puts a station together. Parts start in order, and stop in reverse."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from flask import Flask

from hardware.cameras import CameraSettings
from hardware.computer import Computer
from hardware.panel import MockWires, Wiring, open_pins
from hardware.simulated import SimulatedTray
from kiosk.camera.chooser import CameraChooser
from kiosk.camera.feed import CameraFeed
from kiosk.camera.setup import CameraSetup
from kiosk.maintenance.background import housekeeping
from kiosk.maintenance.opening import open_records
from kiosk.maintenance.service import Maintenance
from kiosk.panel.manager import PanelManager
from kiosk.services import SchoolHandle, Services, gather_services
from kiosk.settings.schema import read_settings
from kiosk.simulator.simulator import Simulator
from kiosk.station.loop import Station
from kiosk.store.files import SCHOOL_LINK
from kiosk.store.preferences import Preferences
from kiosk.system.clock import Clock
from kiosk.system.network import computer_name
from kiosk.system.watchdog import Watchdog
from kiosk.system.workers import worker_process
from vision import Reader
from vision.watcher import Sighting
from web import create_app
from web.out_of_order import create_out_of_order_app
from web.server.serve import ProxyPortError, listen_for_proxy
from web.teacher.doctor import doctor

if TYPE_CHECKING:
    from kiosk.school import School

__all__ = ["HubRequest", "create_out_of_order_app", "open_station"]


class HubRequest(NamedTuple):
    """Asks for the station to be a hub: on this port, or else where it was or on the usual one."""

    port: int | None = None


@contextmanager
def open_station(
    data: Path,
    simulated: SimulatedTray | None = None,
    clock: Clock = time.monotonic,
    rng: Random | None = None,
    *,
    computer: Computer | None = None,
    watchdog: Watchdog | None = None,
    port: int = 0,
    host: str = "127.0.0.1",
    hub: HubRequest | None = None,
) -> Iterator[tuple[Services, Flask]]:
    """Start a station's devices and make its pages. The caller runs the loop and the server.

    It will be served at `host` and `port`. Raises `StoreError`, or `SchoolError` if it cannot be
    the `hub` that is asked for.
    """
    with ExitStack() as parts:
        database = parts.enter_context(open_records(data))
        settings, mistakes = read_settings(data / "settings.toml")
        web, proxy_listener, proxy_trouble = settings.web, None, None
        if web.proxy_port:
            try:
                proxy_listener = parts.enter_context(listen_for_proxy(web.proxy_port, port))
            except ProxyPortError as error:
                web, proxy_trouble = replace(web, proxy_port=None), str(error)
        station = Station(
            database,
            clock=clock,
            rng=rng,
            workers=parts.enter_context(worker_process()),
            real_table=simulated is None,
            dim_minutes=settings.dim_minutes,
            follows_timetable=not (data / SCHOOL_LINK).exists(),  # A hub takes it up again.
        )
        preferences = Preferences(database)
        camera_setup = _camera_setup(preferences, settings.camera, simulated)
        feed = parts.enter_context(_camera_feed(camera_setup, station))
        simulator = panel = None
        if simulated:
            wires = MockWires(Wiring(), clock)
            simulator = Simulator(simulated, wires, feed, station)
            panel = PanelManager(lambda: wires.factory, Wiring(), preferences, station.press, clock)
        elif settings.wiring:
            panel = PanelManager(open_pins, settings.wiring, preferences, station.press, clock)
        # A panel that is missing is done without. It is never replaced by a simulated one.
        if panel and parts.enter_context(panel).is_working:
            station.signals = panel
        records = Maintenance(database, long_job=(watchdog or Watchdog({})).long_job)
        school = SchoolHandle(lambda: _school(services, app, host))
        services = replace(
            gather_services(database, station, camera_setup, clock, records),
            school=school,
            simulator=simulator,
            panel=panel,
            computer=computer,
            settings_mistakes=mistakes,
            proxy_trouble=proxy_trouble,
            encoding_notice=settings.encoding_notice,
        )
        parts.enter_context(housekeeping(records, station))
        app = create_app(services, web)
        app.extensions["proxy_listener"] = proxy_listener
        parts.callback(school.close)
        if hub:
            school.load().start_as_hub(computer_name(), hub.port)
        elif (data / SCHOOL_LINK).exists():
            school.load().start()
        yield services, app


def _school(services: Services, app: Flask, host: str) -> "School":
    # Imported here, so that a lone station loads none of it.
    from kiosk.school import School
    from kiosk.school.link.network import Network
    from kiosk.school.parts import Local
    from kiosk.school.tables import Problem

    def problems() -> list[Problem]:
        findings = doctor(app).glance()
        return [Problem(each.part, each.message) for each in findings if each.is_problem]

    local = Local(services.database, services.station, services.records, services.clock, problems)
    return School(local, Network(host))


def _camera_setup(
    preferences: Preferences, settings: CameraSettings, simulated: SimulatedTray | None
) -> CameraSetup:
    if simulated:
        return CameraSetup(preferences, lambda _lock: simulated.open())
    chooser = CameraChooser(preferences, settings)
    return CameraSetup(preferences, chooser.open, chooser)


def _camera_feed(camera_setup: CameraSetup, station: Station) -> CameraFeed:
    def pass_on(sighting: Sighting) -> None:
        station.see(camera_setup.see(sighting))

    def is_sampling() -> bool:
        return camera_setup.chooser is not None and camera_setup.chooser.is_sampling

    feed = CameraFeed(
        camera_setup.open, Reader().read, pass_on, station.report_camera, is_sampling=is_sampling
    )
    camera_setup.on_change = feed.reopen
    return feed
