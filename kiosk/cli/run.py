"""Defines `mathtray run` and `mathtray reset-password`."""

import os
import signal
import sys
import threading
import webbrowser
from datetime import datetime
from pathlib import Path

import click

from hardware.computer import Computer
from hardware.simulated import SimulatedTray
from kiosk.cli.data_folder import data_option, database_in, no_station_in, usual_folder
from kiosk.cli.full_screen import open_full_screen
from kiosk.cli.runner import Runner
from kiosk.cli.wiring import HubRequest
from kiosk.demo.generate import is_demo, prepare_demo
from kiosk.doctor.locate import address_of_station
from kiosk.doctor.recent_log import remembering_log
from kiosk.model.school import USUAL_HUB_PORT
from kiosk.services import Services
from kiosk.store.database import StoreError, has_database
from kiosk.store.preferences import Preferences
from kiosk.store.teacher_password import TeacherPassword
from kiosk.system.logs import start_logging
from kiosk.system.network import local_name

_EVERY_ADDRESS = "0.0.0.0"


@click.command()
@click.option("--sim", is_flag=True, help="Use a simulated tray and panel.")
@click.option(
    "--demo", is_flag=True, help="With --sim: an invented class that has played for weeks."
)
@click.option("--host", help="Address to listen on: every one, or with --sim loopback alone.")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True)
@data_option
@click.option("--open", "open_browser", is_flag=True, help="Open the page in a browser.")
@click.option(
    "--full-screen", is_flag=True, help="Open it full screen, even if it is running already."
)
@click.option(
    "--appliance",
    is_flag=True,
    help="As the installed service: offer shutting down, and explain a failed start on screen.",
)
@click.option("--hub", is_flag=True, help="Make the station its school's hub, from now on.")
@click.option(
    "--hub-port",
    type=click.IntRange(0, 65535),
    help=f"With --hub: the port that stations connect to. At first it is {USUAL_HUB_PORT}.",
)
def run(
    sim: bool,
    demo: bool,
    host: str | None,
    port: int,
    data: Path | None,
    open_browser: bool,
    full_screen: bool,
    appliance: bool,
    hub: bool,
    hub_port: int | None,
) -> None:
    """Run the station until it is interrupted."""
    if hub_port is not None and not hub:
        raise click.UsageError("--hub-port needs --hub.")
    if hub_port and hub_port == port:
        raise click.UsageError("--hub-port must differ from --port, which the pages use.")
    start_logging()
    host = host or ("127.0.0.1" if sim else _EVERY_ADDRESS)
    data = data or usual_folder(sim, demo)
    show = open_full_screen if full_screen else webbrowser.open if open_browser else None
    if show and (running := address_of_station(data)):
        _say("The station is running already.")
        page = _announce(*running, data, sim, demo)
        if full_screen or _has_desktop():
            show(page)
        return
    _prepare_data(data, sim, demo)
    stop = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stop.set())

    def announce(services: Services, port: int) -> None:
        nonlocal show
        for notice in services.settings_notices:
            _say(notice)
        if (school := services.school.current) and school.hub_addresses:
            _say(f"Hub:        {school.hub_addresses[0]}{' (this station)' * school.is_hub}")
        page = _announce(host, port, data, sim, demo)
        if services.password.latest_code:
            _say(f"Teacher's set-up code: {services.password.latest_code}")
        if show and _has_desktop():
            threading.Thread(target=show, args=[page], daemon=True).start()
            show = None

    tray, computer = SimulatedTray() if sim else None, Computer() if appliance else None
    request = HubRequest(hub_port) if hub else None
    with remembering_log():
        Runner(data, host, port, announce, tray, computer, hub=request).run(stop)


@click.command()
@click.option("--sim", is_flag=True, help="The simulated station's password.")
@click.option("--demo", is_flag=True, help="The demonstration's password.")
@data_option
def reset_password(sim: bool, demo: bool, data: Path | None) -> None:
    """Forget the first administrator's password, and print a code with which to set a new one."""
    data = data or usual_folder(sim, demo)
    try:
        if not has_database(data):
            raise no_station_in(data)
        with database_in(data) as database:
            click.echo(TeacherPassword(Preferences(database)).reset())
    except StoreError as error:
        raise click.UsageError(str(error)) from error
    _say("Open the teacher's page and enter this code.")


def _prepare_data(data: Path, sim: bool, demo: bool) -> None:
    if demo and not sim:
        raise click.UsageError(
            "--demo needs --sim, so that invented pupils stay off a real station."
        )
    if not sim and is_demo(data):
        raise click.UsageError(
            f"{data} holds the demonstration, so give a real class another folder."
        )
    if demo:
        try:
            prepare_demo(data, datetime.now())
        except StoreError as error:
            raise click.UsageError(str(error)) from error


def _announce(host: str, port: int, data: Path, sim: bool, demo: bool) -> str:
    """Say where everything is, and return the page to begin on."""
    name = {_EVERY_ADDRESS: "127.0.0.1", "::": "[::1]"}.get(host, host)
    here = f"http://[{name}]:{port}" if ":" in host and name == host else f"http://{name}:{port}"
    if sim:
        _say(f"Simulator:  {here}/sim")
    _say(f"Display:    {here}/")
    _say(f"Teacher:    {here}/teacher")
    if name != host:
        _say(f"  from another device: http://{local_name()}:{port}/teacher")
    if demo:
        _say(f"Reports:    {here}/teacher/reports (an invented class)")
    _say(f"Data:       {data}")
    return here + ("/teacher" if demo else "/sim" if sim else "/")


def _has_desktop() -> bool:
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


def _say(line: str) -> None:
    click.echo(line, err=True)
