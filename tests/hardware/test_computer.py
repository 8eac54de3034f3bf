import subprocess
from datetime import UTC, datetime

import pytest

from hardware.computer import Computer, ComputerError, Hotspot


class Pi:
    """Answers as nmcli and the station's jobs for root do."""

    def __init__(self, folder):
        self.file = folder / "hotspot"
        self.devices = "ethernet:connected\nwifi:disconnected\nwifi-p2p:disconnected\n"
        self.active = "Wired connection 1\n"
        self.fault = None
        self.asked = []
        self.seconds_allowed = 0
        self.computer = Computer(self.run, self.file)

    def run(self, command, seconds):
        self.asked.append(command[-1])
        self.seconds_allowed += seconds
        if self.fault:
            raise self.fault
        if command[-1] == "mathtray-computer@hotspot-on.service":
            self.file.write_text("room-4\nabcdefgh2345\n")
            self.active += "mathtray-hotspot\n"
        elif command[-1] == "mathtray-computer@hotspot-off.service":
            self.file.unlink()
        return {"status": self.devices, "--active": self.active}.get(command[-1], "")


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def refusal(words):
    return subprocess.CalledProcessError(1, "systemctl", stderr=words)


def test_power_and_clock_are_asked_of_systemd(pi):
    pi.computer.shut_down()
    pi.computer.restart()
    pi.computer.set_clock(datetime(2030, 3, 17, 17, 46, 40, 500, tzinfo=UTC))
    assert pi.asked == ["poweroff", "reboot", "mathtray-computer@clock-1900000000.service"]


@pytest.mark.parametrize("year", [1, 1970, 2019, 2100, 9999])
def test_an_unlikely_year_is_refused(pi, year):
    with pytest.raises(ComputerError, match="from 2020 to 2099"):
        pi.computer.set_clock(datetime(year, 1, 1))
    assert pi.asked == []


def test_the_hotspot_goes_on_and_off_within_the_watchdogs_time(pi):
    assert pi.computer.hotspot() is None
    assert pi.asked == []
    assert pi.computer.start_hotspot() == Hotspot("room-4", "abcdefgh2345")
    assert pi.seconds_allowed < 30
    assert "abcdefgh2345" not in repr(pi.computer.hotspot())
    pi.computer.stop_hotspot()
    assert pi.computer.hotspot() is None


def test_a_hotspot_that_is_not_on_the_air_is_not_shown(pi):
    pi.computer.start_hotspot()
    pi.fault = refusal("Error: NetworkManager is not running.")
    assert pi.computer.hotspot() is None
    pi.fault, pi.active = None, "School\n"
    assert pi.computer.hotspot() is None


@pytest.mark.parametrize(
    ("devices", "advice"),
    [("ethernet:connected\n", "has no Wi-Fi"), ("wifi:unavailable\n", "WLAN Country")],
)
def test_a_hotspot_needs_wifi(pi, devices, advice):
    pi.devices = devices
    with pytest.raises(ComputerError, match=advice):
        pi.computer.start_hotspot()
    assert not pi.file.exists()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (subprocess.TimeoutExpired("systemctl", 20), "took too long"),
        (refusal("Call to Reboot failed: Interactive authentication required."), "installer"),
        (refusal("Call to Reboot failed: Access denied"), "installer"),
        (refusal("Something else"), "read the log"),
        (FileNotFoundError(), "systemctl would not run"),
    ],
)
def test_a_fault_becomes_a_sentence(pi, fault, cause):
    pi.fault = fault
    with pytest.raises(ComputerError, match=f"^The station could not restart: .*{cause}"):
        pi.computer.restart()
