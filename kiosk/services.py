"""All that the web pages are given to work with."""

from dataclasses import dataclass

from kiosk.history import History
from kiosk.match import Clock
from kiosk.simulator import Simulator
from kiosk.station import Station
from kiosk.store.readings import ReadingStore
from kiosk.store.roster import Roster
from kiosk.teacher_password import TeacherPassword
from kiosk.viewfinder import Viewfinder


@dataclass(frozen=True)
class Services:
    station: Station
    history: History
    roster: Roster
    password: TeacherPassword
    viewfinder: Viewfinder
    readings: ReadingStore
    secret_key: str
    clock: Clock
    simulator: Simulator | None = None
