import sys

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraSettings
from hardware.cameras.webcam import Webcam
from tests.hardware.clock import FakeClock

PATTERN = np.random.default_rng(0).uniform(0.5, 1, (48, 64, 3))


class Capture:
    """A V4L2 webcam whose automatic choice is 100 for both focus and exposure."""

    def __init__(self):
        self.clock = FakeClock()
        self.light = 1.0
        self.reports = {cv2.CAP_PROP_FOCUS: 100, cv2.CAP_PROP_EXPOSURE: 100}
        self.refuses = set()
        self.values = {}

    def isOpened(self):  # noqa: N802
        return True

    def get(self, name):
        return self.reports[name]

    def set(self, name, value):
        if name not in self.refuses:
            self.values[name] = value
        return name not in self.refuses

    def grab(self):
        self.clock.sleep(1 / 15)
        return True

    def retrieve(self):
        picture = PATTERN * 120
        if self.values.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 1:
            picture = picture * self.light * self.values[cv2.CAP_PROP_EXPOSURE] / 100
        if self.values.get(cv2.CAP_PROP_AUTOFOCUS) == 0 and self.values[cv2.CAP_PROP_FOCUS] != 100:
            picture = cv2.blur(picture, (9, 9))
        return True, picture.astype(np.uint8)

    def release(self):
        pass

    @property
    def modes(self):
        return self.values.get(cv2.CAP_PROP_AUTOFOCUS), self.values.get(cv2.CAP_PROP_AUTO_EXPOSURE)


@pytest.fixture
def capture(monkeypatch):
    capture = Capture()
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    return capture


def watch(camera, seconds):
    return [camera.read() for _ in range(15 * seconds)][-1]


def open_webcam(capture, **settings):
    return Webcam(0, CameraSettings(**{"lock_webcam": True, **settings}), capture.clock)


def test_it_locks_once_settled_and_lets_go_on_closing(capture):
    camera = open_webcam(capture)
    assert watch(camera, 2).locked == ()
    assert (watch(camera, 5).locked, capture.modes) == (("focus", "exposure"), (0, 1))
    camera.close()
    assert capture.modes == (1, 3)


def test_a_webcam_is_left_alone_until_the_teacher_asks(capture):
    assert watch(open_webcam(capture, lock_webcam=False), 10).locked == ()
    assert capture.modes == (None, None)


@pytest.mark.parametrize(
    ("misreported", "held"), [(cv2.CAP_PROP_FOCUS, "exposure"), (cv2.CAP_PROP_EXPOSURE, "focus")]
)
def test_a_lock_that_spoils_the_picture_is_undone(capture, misreported, held):
    capture.reports[misreported] = 20
    frame = watch(open_webcam(capture), 12)
    assert frame.locked == (held,)
    assert np.array_equal(frame.image, (PATTERN * 120).astype(np.uint8))


def test_it_waits_for_something_to_focus_on(capture, monkeypatch):
    monkeypatch.setattr(capture, "retrieve", lambda: (True, np.full((48, 64, 3), 120, np.uint8)))
    assert watch(open_webcam(capture), 10).locked == ()


def test_a_webcam_with_a_fixed_lens_locks_its_exposure(capture):
    capture.refuses = {cv2.CAP_PROP_AUTOFOCUS}
    assert watch(open_webcam(capture), 7).locked == ("exposure",)


def test_a_passing_shadow_keeps_the_lock_but_new_light_does_not(capture):
    camera = open_webcam(capture)
    watch(camera, 7)
    capture.light = 0.3
    assert watch(camera, 4).locked == ("focus", "exposure")
    assert watch(camera, 2).locked == ()
