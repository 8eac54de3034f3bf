import cv2
import numpy as np
import pytest

from tests.vision.stills import still
from vision.counters import has_counter
from vision.crops import Pyramid


def with_discs(colour, *centres):
    image = still().copy()
    for centre in centres:
        cv2.circle(image, centre, 30, colour, -1, cv2.LINE_AA)
    return image


@pytest.mark.parametrize("colour", [(20, 20, 20), (240, 240, 240), (200, 120, 20), (30, 200, 220)])
def test_a_counter_of_any_colour_is_noticed(colour):
    assert has_counter(Pyramid(with_discs(colour, (300, 400))))


def test_a_dotted_cloth_is_no_counter():
    dots = [(x, y) for x in range(120, 900, 180) for y in range(120, 660, 160)]
    assert not has_counter(Pyramid(with_discs((240, 240, 240), *dots)))


def test_a_piece_of_tape_is_no_counter():
    taped = cv2.rectangle(still().copy(), (300, 300), (380, 365), (190, 220, 230), -1)
    assert not has_counter(Pyramid(taped))


def test_a_spot_of_light_is_no_counter():
    light = cv2.circle(np.zeros_like(still()), (480, 360), 40, (120, 120, 120), -1)
    assert not has_counter(Pyramid(cv2.add(still(), cv2.GaussianBlur(light, (0, 0), 20))))
