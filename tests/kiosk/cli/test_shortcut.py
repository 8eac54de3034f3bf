"""The desktop's shortcut, and the browser that it opens."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from kiosk.cli import main
from kiosk.cli.full_screen import open_full_screen
from kiosk.doctor.locate import announced

PAGE = "http://127.0.0.1:8123/"


def program(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('#!/bin/sh\necho "$@"\n')
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def make_shortcut(tmp_path, monkeypatch):
    def make(platform, scripts, desktop=tmp_path):
        folders = SimpleNamespace(get_path=lambda _: scripts)
        monkeypatch.setattr("kiosk.cli.shortcut.sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr("kiosk.cli.shortcut.sysconfig", folders)
        monkeypatch.setattr("kiosk.cli.shortcut.user_desktop_path", lambda: desktop)
        return main(["shortcut"])

    return make


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """What is opened, on a computer whose programs are all in the test's folder."""
    calls = []
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("kiosk.cli.full_screen.sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr("subprocess.Popen", lambda command, **_: calls.append(command))
    monkeypatch.setattr("webbrowser.open", calls.append)
    return calls


def test_a_macs_runs_from_a_folder_with_an_awkward_name(tmp_path, make_shortcut):
    scripts = tmp_path / "Zoë's $HOME (1)"
    program(scripts / "mathtray")
    assert make_shortcut("darwin", scripts) == 0
    assert subprocess.check_output([tmp_path / "MathTray.command"]) == b"run --full-screen\n"


@pytest.mark.parametrize(
    ("platform", "name", "line"),
    [
        ("win32", "MathTray.cmd", '"/Zoë $5 100%%/mathtray.exe" run --full-screen || pause'),
        ("linux", "MathTray.desktop", r'Exec="/Zoë \\$5 100%%/mathtray" run --full-screen'),
    ],
)
def test_the_others_escape_the_folders_name(tmp_path, make_shortcut, platform, name, line):
    assert make_shortcut(platform, "/Zoë $5 100%") == 0
    assert line in (tmp_path / name).read_text("utf-8").splitlines()


def test_a_missing_desktop_is_named(tmp_path, make_shortcut, capsys):
    assert make_shortcut(sys.platform, "/bin", tmp_path / "gone") == 2
    assert f"Cannot write {tmp_path / 'gone'}" in capsys.readouterr().err


def test_a_second_double_click_shows_the_station_that_is_running(tmp_path, opened):
    chromium = program(tmp_path / "chromium")
    with announced(tmp_path / "data", "0.0.0.0", 8123):
        assert main(["run", "--full-screen", "--data", str(tmp_path / "data")]) == 0
    (command,) = opened
    assert command[:2] == [chromium, f"--app={PAGE}"]
    assert "--start-fullscreen" in command


def test_a_second_start_opens_the_page_of_the_first(tmp_path, opened, monkeypatch, capsys):
    monkeypatch.setenv("DISPLAY", ":0")
    with announced(tmp_path / "data", "0.0.0.0", 8123):
        assert main(["run", "--open", "--data", str(tmp_path / "data")]) == 0
    assert (opened, "running already" in capsys.readouterr().err) == ([PAGE], True)


def test_edge_is_found_on_windows(tmp_path, opened, monkeypatch):
    monkeypatch.setattr("kiosk.cli.full_screen.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    edge = program(tmp_path / "Microsoft/Edge/Application/msedge.exe")
    open_full_screen(PAGE)
    assert [command[0] for command in opened] == [edge]


def test_without_such_a_browser_the_usual_one_opens(opened, capsys):
    open_full_screen(PAGE)
    assert opened == [PAGE]
    assert "full screen" in capsys.readouterr().err
