from itertools import count

import cv2
import numpy as np
import pytest

from hardware.simulated.scene import Arm
from hardware.simulated.sprites import draw_arm
from tests.vision.felt_reader import read_felt
from tests.vision.table import Table, states, values
from vision.motion import shifted
from vision.reading import Reading
from vision.watcher import Sighting, TrayState, Watcher

EMPTY, MOVING, HAND, STILL = TrayState
SKINS = {"pale": (190, 208, 245), "brown": (80, 118, 170), "dark": (36, 48, 74)}
SURFACES = {"felt": (78, 122, 34), "wood": (84, 138, 190), "white": (235,) * 3, "black": (35,) * 3}


@pytest.fixture
def table():
    """Three dice at rest, already used."""
    table = Table(read_felt)
    table.play()
    table.roll_and_spend(3, 5, 6)
    return table


def with_arm(image, skin=SKINS["brown"], sleeve=(150, 150, 150)):
    image = image.copy()
    height, width = image.shape[:2]
    draw_arm(image, Arm(complex(0.4 * width, 0.3 * height), -0.3, skin, sleeve))
    return image


def with_book(image):
    return cv2.rectangle(image, (0, 480), (300, 700), (40, 40, 170), cv2.FILLED)


def test_a_hovering_hand_gives_no_reading_and_no_roll(table):
    table.tray.wave_hand()
    seen = states(table.play())
    assert [state for state in seen if state is not MOVING] == [HAND, STILL]
    assert not table.rolls.is_new


@pytest.mark.parametrize("surface", SURFACES)
@pytest.mark.parametrize("skin", SKINS)
def test_a_motionless_hand_of_any_tone_is_seen_on_any_surface(skin, surface):
    bare = np.full((360, 480, 3), SURFACES[surface], np.uint8)
    frames = [bare] * 6 + [with_arm(bare, SKINS[skin])] * 12
    watcher = Watcher(lambda _: Reading())
    sightings = [watcher.see(frame, number / 15) for number, frame in enumerate(frames)]
    assert states(filter(None, sightings)) == [MOVING, EMPTY, HAND]


def test_a_sleeve_alone_is_a_hand(table):
    table.lens = lambda image: cv2.line(image, (0, 600), (330, 450), (120, 60, 30), 120)
    assert table.watch(20) == [Sighting(HAND)]


def test_a_hand_that_goes_on_to_cover_the_lens_does_not_empty_the_tray(table):
    table.lens = with_arm
    table.watch(2)
    table.lens = lambda image: np.full_like(image, SKINS["brown"])
    assert table.watch(20) == []
    table.lens = lambda image: image
    assert values(table.play()[-1]) == [3, 5, 6]
    assert not table.rolls.is_new


def test_a_hand_there_from_the_start_leaves_no_ghost():
    table = Table(read_felt)
    table.lens = with_arm
    table.play()
    table.lens = lambda image: image
    assert states(table.play()) == [MOVING, EMPTY]


def test_a_book_left_at_the_edge_becomes_scenery(table):
    table.lens = with_book
    hand, still = table.watch(7 * 15)
    assert (hand.state, values(still), still.reading.sure) == (HAND, [3, 5, 6], True)
    table.roll_and_spend(1, 2)


def test_dice_hidden_for_a_long_time_have_not_left_the_tray(table):
    reach = count(200, 200)
    table.lens = lambda image: cv2.rectangle(
        image, (0, 30), (min(next(reach), 960), 430), (40, 40, 170), cv2.FILLED
    )
    assert table.watch(7 * 15)[-1] == Sighting(STILL, Reading(sure=False))
    table.lens = lambda image: image
    assert values(table.watch(7 * 15)[-1]) == [3, 5, 6]
    assert not table.rolls.is_new


def test_a_passing_shadow_goes_unreported(table):
    table.tray.pass_shadow()
    assert table.play() == []


def test_a_shadow_that_stays_and_then_goes_is_not_a_hand(table):
    light = np.full((720, 960, 3), 255, np.uint8)
    light = cv2.blur(cv2.line(light, (0, 700), (500, 200), (140,) * 3, 220), (41, 41))
    frames = count()
    table.lens = lambda image: (
        cv2.multiply(image, light, scale=1 / 255) if next(frames) < 20 else image
    )
    assert HAND not in states(table.watch(40))


def test_cards_laid_and_taken_are_not_hands(table):
    table.tray.lay_cards(["A", "7", "K", "BACK", "10", "JOKER"])
    table.tray.take_cards()
    assert HAND not in states(table.play())


def test_a_card_over_the_edge_of_the_picture_is_read_at_once(table):
    table.lens = lambda image: shifted(image, 0, 60)
    table.play()
    table.tray.lay_cards(["2"])
    assert len(table.play()[-1].reading.cards) == 1
    table.tray.take_cards()
    assert table.play()[-1].reading.cards == ()
