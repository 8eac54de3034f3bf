import os
from datetime import UTC, datetime

import pytest

from hardware.vitals import Vitals, read_vitals

PI = {
    "sys/firmware/devicetree/base/model": "Raspberry Pi 5 Model B Rev 1.0\0",
    "sys/class/hwmon/hwmon0/name": "cpu_thermal\n",
    "sys/class/thermal/thermal_zone0/temp": "51600\n",
    "sys/class/net/lo/operstate": "up\n",
    "sys/class/net/eth0/device": "",
    "sys/class/net/eth0/operstate": "down\n",
}


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    ("alarm", "firmware", "now", "before"),
    [
        ("0", "throttled=0x0\n", False, False),
        ("1", "", True, True),
        ("0", "throttled=0x50000\n", False, True),
        (None, "throttled=0x50005\n", True, True),
        (None, "throttled=0xe0008\n", False, False),  # heat alone
        (None, "Can't open device file: /dev/vcio\n", None, False),
    ],
)
def test_under_voltage_comes_from_the_kernel_or_the_firmware(
    tmp_path, alarm, firmware, now, before
):
    sensor = "sys/class/hwmon/hwmon2"
    supply = {f"{sensor}/name": "rpi_volt\n", f"{sensor}/in0_lcrit_alarm": f"{alarm}\n"}
    vitals = read_vitals(lay_out(tmp_path, PI | supply if alarm else PI), lambda: firmware)
    assert vitals == Vitals("Raspberry Pi 5 Model B Rev 1.0", now, before, 51.6, has_link=False)


def test_a_link_and_a_synchronised_clock_are_seen(tmp_path):
    marker = "run/systemd/timesync/synchronized"
    lay_out(tmp_path, PI | {"sys/class/net/eth0/operstate": "up\n", marker: ""})
    when = datetime(2027, 3, 1, tzinfo=UTC)
    os.utime(tmp_path / marker, (when.timestamp(),) * 2)
    vitals = read_vitals(tmp_path, lambda: "")
    assert (vitals.has_link, vitals.synchronised_at) == (True, when)


def test_a_laptop_is_not_held_to_a_pi_s_limits(tmp_path):
    assert read_vitals(lay_out(tmp_path, {"sys/class/thermal/thermal_zone0/temp": "95000"})) == (
        Vitals()
    )


def test_vcgencmd_is_run_if_it_is_there(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(lay_out(tmp_path, PI)))
    assert read_vitals(tmp_path).under_voltage is None
    lay_out(tmp_path, {"vcgencmd": '#!/bin/sh\n[ "$1" = get_throttled ] && echo throttled=0x1\n'})
    (tmp_path / "vcgencmd").chmod(0o700)
    assert read_vitals(tmp_path).under_voltage
