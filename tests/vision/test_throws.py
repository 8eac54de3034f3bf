"""Clips staged from a picture of the simulated tray, with a throw in them and without."""

from dataclasses import replace
from random import Random

import pytest

from kiosk.camera.recordings import rests_in
from tests.vision.felt_reader import read_felt
from tests.vision.stills import still
from tools.benchmarks.staging import Stage
from tools.benchmarks.throws import NOT_THROWS, THROWS, staged


@pytest.fixture(scope="module")
def photo():
    return still([2, 3, 5])


def rests_after(act, photo, lens=lambda image: image, rate=10):
    frames = staged(Stage(photo, read_felt(photo).dice, rate, Random(1)), act, rate)
    return rests_in((replace(frame, image=lens(frame.image)) for frame in frames), read_felt)[1:]


@pytest.mark.parametrize("act", NOT_THROWS, ids=lambda act: act.__name__)
def test_nothing_but_a_throw_is_a_roll(act, photo):
    verdicts = [rest.verdict for rest in rests_after(act, photo)]
    assert "roll" not in verdicts
    is_by_hand = act.__name__.startswith(("turn_over", "set_down"))
    assert verdicts[-1] == ("placed" if is_by_hand else "not_rolled")


@pytest.mark.parametrize("act", THROWS, ids=lambda act: act.__name__)
def test_a_throw_of_the_same_values_is_one_roll(act, photo):
    assert [(rest.verdict, rest.values) for rest in rests_after(act, photo)] == [
        ("roll", [2, 3, 5])
    ]


def test_fingertips_at_the_edge_of_a_marked_tray_are_not_dice_in_flight(photo):
    def marked(image):
        image[620:] = 0
        return image

    verdicts = {rest.verdict for rest in rests_after(Stage.set_down, photo, marked, rate=15)}
    assert verdicts == {"placed"}
