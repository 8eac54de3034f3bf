"""Choosing the camera by its picture, on the first start's screen and on the Camera page."""

import re
import sys

import numpy as np
import pytest

from hardware.cameras import sources
from kiosk.camera.setup import NoPictureError
from kiosk.cli.startup_screens import greet
from tests.hardware import fake_picamera2
from tests.hardware.cameras_plugged_in import ROOM, TRAY, CamerasPluggedIn, camera_that_took
from tests.support.laptop import Laptop
from tests.web.visitors import PASSWORD, at_station, on_network
from vision.watcher import Sighting, TrayState
from web import create_app

PAGE = "/teacher/camera"
CORNERS = [(0, 0), (0.5, 0), (0.5, 0.5), (0, 0.5)]


@pytest.fixture
def cameras(monkeypatch):
    return CamerasPluggedIn(monkeypatch, ROOM, TRAY)


@pytest.fixture
def laptop(bench, cameras):
    return Laptop(bench)


def teachers(bench):
    """The teacher at the station, and on a phone."""
    bench.services.password.set(PASSWORD)
    app = create_app(bench.services)
    visitors = at_station(app), on_network(app)
    for visitor in visitors:
        visitor.sign_in()
    return visitors


def test_the_first_start_shows_each_camera_and_remembers_the_one_tapped(bench, cameras, laptop):
    here, phone = teachers(bench)
    greet(bench.services)
    bench.touch("next")
    assert "Taking a picture" in here.get("/").text
    laptop.run_feed()
    bench.wait(0.2)
    pictures = re.findall(r'src="(/display/cameras/.*?)"', here.get("/").text)
    assert [camera_that_took(here.get(path).data) for path in pictures] == [ROOM, TRAY]
    assert [phone.get(path).status_code for path in pictures] == [404, 404]
    bench.touch(f"camera-{laptop.sample_ids()[TRAY]}", "turn")
    laptop.run_feed()
    assert camera_that_took(here.get("/display/aim.jpg").data) == TRAY
    assert laptop.chooser.samples == ()

    laptop.switch_off()
    cameras.names.reverse()
    bench.restart()
    laptop = Laptop(bench)
    assert camera_that_took(laptop.setup.picture()) == TRAY
    assert laptop.frame.image.shape == (160, 90, 3)
    greet(bench.services)
    bench.touch("next")
    assert bench.screen["name"] == "station/camera"


def test_a_camera_can_be_plugged_in_late_and_the_choice_put_off(bench, cameras, laptop):
    here, _ = teachers(bench)
    cameras.names = []
    greet(bench.services)
    bench.touch("next")
    laptop.run_feed()
    bench.wait(0.2)
    assert "no pictures to choose from" in here.get("/").text
    cameras.names = [TRAY]
    bench.touch("again")
    laptop.run_feed()
    assert list(laptop.sample_ids()) == [TRAY]
    bench.touch("later")
    assert (bench.screen["name"], laptop.chooser.samples) == ("station/camera", ())
    assert laptop.setup.needs_choosing


@pytest.mark.parametrize("is_put_off", [False, True])
def test_just_play_asks_which_camera_and_nothing_else(bench, laptop, is_put_off):
    greet(bench.services)
    bench.touch("play")
    laptop.run_feed()
    bench.wait(0.2)
    bench.touch("later" if is_put_off else f"camera-{laptop.sample_ids()[TRAY]}")
    assert (bench.screen["name"], laptop.setup.needs_choosing) == ("home", is_put_off)


def test_just_play_asks_nothing_if_there_is_no_camera(bench, cameras, laptop):
    cameras.names = []
    greet(bench.services)
    bench.touch("play")
    laptop.run_feed()
    bench.wait(0.2)
    assert bench.screen["name"] == "home"


def test_the_doctor_asks_for_a_choice_until_one_is_made(bench, laptop):
    here, _ = teachers(bench)
    here.post(f"{PAGE}/samples")
    laptop.run_feed()
    bench.settle()
    assert "No camera has been chosen" in here.get("/teacher").text
    here.post(f"{PAGE}/samples/{laptop.sample_ids()[TRAY]}/choose")
    laptop.run_feed()
    bench.settle()
    assert "No camera has been chosen" not in here.get("/teacher").text


def test_the_page_chooses_once_and_refuses_an_old_picture(bench, laptop):
    here, _ = teachers(bench)
    here.post(f"{PAGE}/samples")
    assert "Refresh" in here.get(f"{PAGE}/samples").headers
    laptop.run_feed()
    page = here.get(f"{PAGE}/samples")
    assert "Refresh" not in page.headers
    room, tray = re.findall(r'formaction="(\S*/choose)"', page.text)
    assert here.post(tray).location == PAGE
    assert "out of date" in here.get(here.post(room).location).text
    laptop.run_feed()
    assert camera_that_took(here.get(f"{PAGE}/picture.jpg").data) == TRAY


def test_no_picture_reaches_the_network_but_the_chosen_camera_s(bench, laptop):
    here, phone = teachers(bench)
    pictures = [f"{PAGE}/picture.jpg", f"{PAGE}/whole.jpg"]
    assert [here.get(path).status_code for path in pictures] == [200, 200]
    assert [phone.get(path).status_code for path in pictures] == [204, 204]
    assert "on the station’s own screen" in phone.get(PAGE).text
    phone.post(f"{PAGE}/samples")
    assert not laptop.chooser.is_sampling
    here.post(f"{PAGE}/samples")
    laptop.run_feed()
    phone.post(f"{PAGE}/samples/{laptop.sample_ids()[ROOM]}/choose")
    assert laptop.setup.needs_choosing
    here.post(f"{PAGE}/samples/{laptop.sample_ids()[TRAY]}/choose")
    assert [phone.get(path).status_code for path in pictures] == [204, 204]
    laptop.run_feed()
    assert [camera_that_took(phone.get(path).data) for path in pictures] == [TRAY, TRAY]
    here.post(f"{PAGE}/samples")
    laptop.run_feed()
    assert phone.get(f"{PAGE}/samples/{laptop.sample_ids()[ROOM]}.jpg").status_code == 404


def test_no_picture_is_passed_on_to_be_kept_until_it_is_the_chosen_camera_s(laptop):
    sighting = Sighting(TrayState.STILL, image=laptop.frame.image)
    assert laptop.setup.see(sighting).image is None
    laptop.setup.take_samples()
    laptop.run_feed()
    laptop.setup.choose(laptop.sample_ids()[TRAY])
    assert laptop.setup.see(sighting).image is None
    laptop.run_feed()
    assert laptop.setup.see(sighting).image is sighting.image


def test_a_busy_camera_says_so_and_cannot_be_chosen(bench, cameras, laptop):
    here, _ = teachers(bench)
    cameras.busy.add(1)
    laptop.setup.take_samples()
    laptop.run_feed()
    assert "close any other program" in here.get(f"{PAGE}/samples").text
    assert not laptop.setup.choose(laptop.sample_ids()[TRAY])


def test_no_other_camera_is_opened_once_the_teacher_has_cancelled(bench, cameras, laptop):
    here, _ = teachers(bench)
    here.post(f"{PAGE}/samples")
    here.post(f"{PAGE}/forget-samples")
    laptop.run_feed()
    assert (set(cameras.opened), laptop.chooser.samples) == ({0}, ())


@pytest.mark.parametrize(("name", "is_kept"), [(ROOM, True), (TRAY, False)])
def test_the_set_up_is_forgotten_only_for_another_camera(laptop, name, is_kept):
    laptop.setup.set_corners(CORNERS)
    laptop.setup.set_locking(True)
    laptop.choose(name)
    assert (laptop.setup.has_outline, laptop.setup.is_locking) == (is_kept, is_kept)


def test_a_source_in_the_settings_overrules_the_choice(bench, laptop):
    laptop.choose(TRAY)
    laptop.switch_off()
    Laptop(bench, source=0)
    here, phone = teachers(bench)
    assert camera_that_took(phone.get(f"{PAGE}/picture.jpg").data) == ROOM
    assert "Choose the camera" not in here.get(PAGE).text


@pytest.mark.parametrize("own", [["Raspberry Pi camera"], []])
def test_a_pi_needs_no_choice_but_a_phone_may_make_one(bench, cameras, monkeypatch, own):
    monkeypatch.setitem(sys.modules, "picamera2", fake_picamera2)
    monkeypatch.setattr(sources, "find_spec", lambda name: True)
    monkeypatch.setattr("kiosk.camera.chooser._FRAMES_TO_SETTLE", 1)
    if not own:
        monkeypatch.setattr(fake_picamera2.Picamera2, "attached", [])
    pi = Laptop(bench)
    _, phone = teachers(bench)
    assert phone.get(f"{PAGE}/whole.jpg").status_code == 200
    phone.post(f"{PAGE}/samples")
    pi.run_feed()
    assert list(pi.sample_ids()) == [*own, ROOM, TRAY]
    phone.post(f"{PAGE}/samples/{pi.sample_ids()[TRAY]}/choose")
    pi.run_feed()
    assert camera_that_took(pi.setup.picture()) == TRAY


def test_turns_and_flips_act_on_the_picture_as_it_is_seen_and_the_outline_follows(bench, laptop):
    here, _ = teachers(bench)
    laptop.setup.set_corners(CORNERS)
    laptop.run_feed()
    expected = {"turn": lambda image: np.rot90(image, -1), "flip": np.fliplr}
    for action in ["turn", "flip", "turn", "turn", "turn", "flip", "turn"]:
        before = laptop.frame.image
        here.post(f"{PAGE}/{action}")
        with pytest.raises(NoPictureError):
            laptop.setup.picture()
        laptop.run_feed()
        wanted, after = expected[action](before), laptop.frame.image
        assert after.shape == pytest.approx(wanted.shape, abs=1)
        assert np.argwhere(after == 255).mean(0) == pytest.approx(
            np.argwhere(wanted == 255).mean(0), abs=2
        )
