"""Telling a frozen camera from one that has nothing new to show."""

from itertools import count, cycle, groupby, repeat

import numpy as np
import pytest

from hardware.cameras import Frame, FreezeDetector

RANDOM = np.random.default_rng(0)
TRAY = RANDOM.integers(40, 200, (48, 64, 3), np.uint8)
BLACK, WHITE, GREEN = (np.full_like(TRAY, shade) for shade in (0, 255, (0, 135, 0)))


def with_grain(picture=TRAY):
    return picture + RANDOM.integers(0, 3, picture.shape, np.uint8)


def grainy():
    return (with_grain() for _ in count())


def moving():
    return (np.roll(TRAY, shift, axis=1) for shift in count(1))


class Screening:
    """Shows the detector a film, and reopens the camera when it asks."""

    def __init__(self):
        self.detector = FreezeDetector()
        self.verdicts = []
        self.reopenings = 0

    def show(self, seconds, pictures, until_reopened=False, **kind):
        for _ in range(round(15 * seconds)):
            self.detector.see(Frame(next(pictures), len(self.verdicts) / 15, **kind))
            self.verdicts.append(self.detector.is_frozen)
            if self.detector.wants_reopening:
                self.reopenings += 1
                self.detector.note_reopening()
                if until_reopened:
                    return

    @property
    def alarms(self):
        return sum(frozen for frozen, _ in groupby(self.verdicts))


@pytest.fixture
def film():
    return Screening()


@pytest.mark.parametrize("last", [TRAY, GREEN], ids=["the tray", "a blank"])
def test_a_grainy_camera_is_frozen_after_two_seconds_and_is_reopened_now_and_then(film, last):
    film.show(3, grainy())
    film.show(1.8, repeat(last))
    assert (film.detector.is_stale, film.alarms) == (True, 0)
    film.show(0.4, repeat(last))
    assert (film.alarms, film.reopenings) == (1, 1)
    film.show(65, repeat(last))
    assert (film.alarms, film.reopenings, film.detector.is_frozen) == (1, 5, True)


def test_one_that_is_frozen_from_the_start_is_known_by_reopening_it(film):
    film.show(2.3, repeat(TRAY))
    assert film.detector.is_frozen


def test_a_camera_that_reopening_cures_is_trusted_after_two_seconds(film):
    film.show(3, grainy())
    film.show(3, repeat(TRAY), until_reopened=True)
    film.show(1.8, grainy())
    assert film.detector.is_frozen
    film.show(0.4, grainy())
    assert not film.detector.is_stale


@pytest.mark.parametrize(("lasts", "alarms"), [(0.2, 1), (3, 2), (10, 4)])
def test_one_that_freezes_after_every_reopening_does_not_flap(film, lasts, alarms):
    film.show(3, grainy())
    for _ in range(10):
        film.show(60, repeat(TRAY), until_reopened=True)
        film.show(lasts, grainy())
    assert (film.alarms, film.detector.is_frozen) == (alarms, True)


def test_a_webcam_that_repeats_a_still_scene_is_reopened_once_and_never_blamed(film):
    for _ in range(5):
        film.show(10, repeat(with_grain()), until_reopened=True)
        film.show(5, moving())
    assert (film.alarms, film.reopenings) == (0, 1)


def test_one_that_loses_its_grain_in_good_light_is_cleared_by_the_first_movement(film):
    film.show(3, grainy())
    for _ in range(5):
        film.show(10, repeat(with_grain()), until_reopened=True)
        film.show(10, repeat(with_grain()), until_reopened=True)
        film.show(1, moving())
        assert not film.detector.is_frozen
    assert film.alarms == 1


@pytest.mark.parametrize("blank", [BLACK, WHITE], ids=["darkness", "glare"])
def test_a_scene_with_nothing_to_see_is_no_freeze(film, blank):
    film.show(3, grainy())
    film.show(20, repeat(blank))
    assert (film.alarms, film.reopenings, film.detector.is_stale) == (0, 0, False)


def test_frames_sent_three_times_over_are_no_freeze_and_hide_none(film):
    film.show(10, cycle([picture for picture in (with_grain(), TRAY) for _ in range(3)]))
    assert film.alarms == 0
    film.show(3, repeat(TRAY), until_reopened=True)
    assert film.alarms == 1


def test_a_recording_may_stand_still(film):
    film.show(3, grainy(), is_recorded=True)
    film.show(20, repeat(TRAY), is_recorded=True)
    assert (film.alarms, film.reopenings) == (0, 0)
