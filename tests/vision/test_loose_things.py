import cv2
import numpy as np
import pytest

from tests.vision.stills import still
from vision.crops import Pyramid
from vision.loose_things import has_loose_thing


def with_discs(colour, *centres):
    image = still().copy()
    for centre in centres:
        cv2.circle(image, centre, 30, colour, -1, cv2.LINE_AA)
    return image


@pytest.mark.parametrize("colour", [(20, 20, 20), (240, 240, 240), (200, 120, 20), (30, 200, 220)])
def test_a_counter_of_any_colour_is_noticed(colour):
    assert has_loose_thing(Pyramid(with_discs(colour, (300, 400))))


def test_a_dotted_cloth_is_no_loose_thing():
    dots = [(x, y) for x in range(120, 900, 180) for y in range(120, 660, 160)]
    assert not has_loose_thing(Pyramid(with_discs((240, 240, 240), *dots)))


def test_a_spot_of_light_is_no_loose_thing():
    light = cv2.circle(np.zeros_like(still()), (480, 360), 40, (120, 120, 120), -1)
    assert not has_loose_thing(Pyramid(cv2.add(still(), cv2.GaussianBlur(light, (0, 0), 20))))
