"""Examines a running station from inside, by asking the parts that are already at work."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, datetime

from hardware.vitals import Vitals, read_vitals
from kiosk.doctor import computer, devices, records, school
from kiosk.doctor.bundle import make_bundle
from kiosk.doctor.database_check import DatabaseCheck
from kiosk.doctor.display import DisplayReports
from kiosk.doctor.findings import Finding, Part, fine, in_order, problem
from kiosk.doctor.read_only_db import ReadOnlyDatabase
from kiosk.services import Services
from kiosk.settings.schema import read_settings
from kiosk.system.network import local_name, own_addresses

_SECONDS_BETWEEN_SURVEYS = 10.0
_SECONDS_A_PAGE_WAITS = 0.5


class Doctor:
    """Examines a running station. Call it from any thread but the station's own."""

    def __init__(
        self,
        services: Services,
        vitals: Callable[[], Vitals] = read_vitals,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.display = DisplayReports(services.clock)
        self._services = services
        self._read_vitals = vitals
        self._now = now
        self._stored = ReadOnlyDatabase(services.data_folder, is_ours=True)
        self._check = DatabaseCheck(self._stored, services.clock)
        self._vitals = Vitals()
        self._surveying = threading.Lock()
        self._survey()

    @property
    def is_checking_database(self) -> bool:
        return self._check.is_running

    @property
    def has_found_damage(self) -> bool:
        return records.DAMAGED in self._check.problems

    def glance(self) -> list[Finding]:
        """Report what is known. The disk is read only for a survey now and then."""
        self._survey_if_older_than(_SECONDS_BETWEEN_SURVEYS)
        return in_order([*self._surveyed, *self._reported(), *self._check.problems])

    def examine(self, *, patiently: bool = False) -> list[Finding]:
        """Examine every part.

        Only if asked `patiently` does it wait for a long check of the database.
        """
        if patiently:
            self._check.start()
        else:
            self._check.start_if_quick()
        self._check.wait(None if patiently else _SECONDS_A_PAGE_WAITS)
        self._survey_if_older_than(0)
        return in_order(
            [
                *self._surveyed,
                *self._reported(),
                *devices.picture(self._services.camera_setup),
                self._check.finding,
                records.last_backup(self._stored),
                computer.network(own_addresses(), local_name(), self._vitals),
            ]
        )

    def check_database(self) -> None:
        """Begin a full check, whatever the database's size, and return at once."""
        self._check.start()

    def recover(self) -> bool:
        """Have the station reopen its data, and so recover it. False if no damage was found."""
        if is_damaged := self.has_found_damage:
            self._services.database.note_damage()
        return is_damaged

    def bundle(self) -> bytes:
        return make_bundle(self.examine(), self._stored, self._vitals)

    def _survey_if_older_than(self, seconds: float) -> None:
        # While one page's thread surveys, the others make do with the last survey.
        is_due = self._services.clock() - self._surveyed_at >= seconds
        if is_due and self._surveying.acquire(blocking=False):
            try:
                self._survey()
            finally:
                self._surveying.release()

    def _survey(self) -> None:
        folder, vitals = self._services.data_folder, self._read_vitals()
        has_dipped = vitals.had_under_voltage or self._vitals.had_under_voltage
        self._vitals = replace(vitals, had_under_voltage=has_dipped)
        self._settings, mistakes = read_settings(folder / "settings.toml")
        if self._services.proxy_trouble:
            mistakes = (*mistakes, self._services.proxy_trouble)
        self._surveyed_at = self._services.clock()
        self._surveyed = [
            computer.disk(folder),
            computer.clock(self._now(), self._stored.newest_record(), self._vitals),
            computer.power(self._vitals),
            computer.heat(self._vitals),
            *devices.settings_file(self._settings, mistakes, self._services.settings_mistakes),
        ]

    def _reported(self) -> Iterator[Finding]:
        services = self._services
        state = services.station.broadcast.latest
        yield fine(Part.STATION, "Running, simulated." if services.simulator else "Running.")
        if state.fault:
            advice = "If it happens again, restart the station and keep a support bundle."
            yield problem(Part.STATION, quoted=state.fault, advice=advice)
        trouble = state.public["camera"]["trouble"]
        is_guessed = services.camera_setup.needs_choosing
        yield devices.camera(trouble, self._settings, is_guessed=is_guessed)
        yield from devices.panel(services.panel, self._vitals)
        yield self.display.finding()
        yield from school.running(services.school)
        yield from records.recovery(services.records.notice)
        yield from records.failed_backup(services.records.trouble)
