import json
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from kiosk.cli.run import run

SYSTEMD = Path(__file__).parents[2] / "systemd"
UNITS = sorted(path.name for path in SYSTEMD.glob("*.service"))

needs_systemd = pytest.mark.skipif(
    not shutil.which("systemd-analyze"), reason="Install systemd to verify the units."
)


def verify(folder, edit=str):
    """The scripts are looked for in the clone, so a misnamed one fails too."""
    for name in UNITS:
        unit = (SYSTEMD / name).read_text()
        unit = unit.replace("/opt/mathtray/current/venv/bin/mathtray", "/bin/true")
        (folder / name).write_text(edit(unit.replace("/opt/mathtray/current", str(folder))))
    (folder / "systemd").symlink_to(SYSTEMD)
    units = [folder / name for name in UNITS]
    command = ["systemd-analyze", "verify", "--recursive-errors=no", *units]
    return subprocess.run(command, capture_output=True, text=True)


@needs_systemd
def test_systemd_finds_no_fault(tmp_path):
    done = verify(tmp_path)
    assert done.returncode == 0, done.stderr


@needs_systemd
def test_but_would_find_a_misspelt_key(tmp_path):
    done = verify(tmp_path, lambda unit: unit.replace("WatchdogSec", "WatchdogSecs"))
    assert done.returncode != 0
    assert "WatchdogSecs" in done.stderr


def test_the_station_takes_the_units_command_line():
    lines = (SYSTEMD / "mathtray.service").read_text().splitlines()
    (start,) = (line for line in lines if line.startswith("ExecStart="))
    _, name, *arguments = shlex.split(start)
    options = run.make_context(name, arguments).params
    assert (name, options["appliance"], options["port"]) == ("run", True, 80)


def test_every_unit_is_installed():
    assert set(UNITS) <= set((SYSTEMD / "manifest").read_text().split())


def test_the_browser_may_open_only_the_station():
    policies = json.loads((SYSTEMD / "policies/mathtray.json").read_text())
    assert policies["URLBlocklist"] == ["*"]
    assert policies["URLAllowlist"] == ["http://127.0.0.1:80"]
