from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from hardware.simulated import SimulatedTray
from tests.vision.stills import still
from vision.finder import Finder, Survey
from vision.networks import MODELS, RANKS
from vision.reader import Reader
from vision.reading import Reading


@pytest.fixture(scope="module")
def reader():
    return Reader()


def summary(reading):
    dice, cards = [die.value for die in reading.dice], sorted(card.rank for card in reading.cards)
    return dice, cards, reading.sure


def scaled(image, scale):
    return cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


@pytest.mark.parametrize("dice", [[4], [6, 3, 5], [1, 1, 1], [6, 5, 4, 3, 2, 1, 6, 2]])
def test_dice_are_read_lowest_first(reader, dice):
    assert summary(reader.read(still(dice))) == (sorted(dice), [], True)


@pytest.mark.parametrize("cards", [RANKS[:5], RANKS[5:10], RANKS[10:]])
def test_every_rank_is_read_from_left_to_right_and_no_pip_is_a_die(reader, cards):
    reading = reader.read(still(cards=cards))
    assert (tuple(card.rank for card in reading.cards), reading.dice) == (cards, ())
    assert reading.sure


@pytest.mark.parametrize(
    ("expect", "dice", "cards"),
    [(None, [2, 5], ["5", "K"]), ("dice", [2, 5], []), ("cards", [], ["5", "K"])],
)
def test_dice_and_cards_may_share_the_tray(reader, expect, dice, cards):
    assert summary(reader.read(still([5, 2], ["K", "5"]), expect)) == (dice, cards, True)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_the_camera_may_be_any_way_round(reader, turns):
    turned = np.rot90(still([3, 6], ["6", "9"]), turns)
    assert summary(reader.read(turned)) == ([3, 6], ["6", "9"], True)


@pytest.mark.parametrize("scale", [0.54, 1, 2])
def test_a_die_is_placed_and_measured_at_any_resolution(reader, scale):
    image = still([5])
    rows, columns = np.nonzero(image.min(axis=2) > 190)
    (die,) = reader.read(scaled(image, scale)).dice
    assert (die.value, die.sure) == (5, True)
    assert np.divide(die.centre, scale) == pytest.approx((columns.mean(), rows.mean()), abs=8)
    assert die.width / scale == pytest.approx(56, rel=0.2)


def test_a_die_may_be_400_pixels_wide(reader):
    image = still([4])
    x, y = reader.read(image).dice[0].centre
    close_up = scaled(cv2.getRectSubPix(image, (140, 110), (x, y)), 400 / 56)
    assert summary(reader.read(close_up)) == ([4], [], True)


@pytest.mark.parametrize("turns", [0, 1])
def test_a_card_that_fills_the_picture_is_read_though_the_finder_misses_it(
    reader, turns, monkeypatch
):
    image = still(cards=["7"])
    corners = np.array(reader.read(image).cards[0].corners)
    size = (1.35 * np.ptp(corners, axis=0)).astype(int).tolist()
    close_up = np.rot90(cv2.getRectSubPix(image, size, corners.mean(axis=0).tolist()), turns)
    monkeypatch.setattr(Finder, "surveys", lambda *_: [Survey([], [], [], 1)])
    assert summary(reader.read(scaled(close_up, 4))) == ([], ["7"], True)


def test_an_empty_tray_holds_nothing(reader):
    assert reader.read(still()) == Reading()


def test_a_pencil_is_nothing(reader):
    image = still().copy()
    cv2.line(image, (250, 500), (680, 260), (40, 200, 240), 22, cv2.LINE_AA)
    cv2.line(image, (680, 260), (705, 246), (40, 40, 40), 7, cv2.LINE_AA)
    assert reader.read(image) == Reading()


def test_a_hand_is_nothing(reader):
    tray = SimulatedTray(1, pace=lambda _: None)
    camera = tray.open()
    tray.wave_hand()
    frames = [camera.read().image for _ in range(15)]
    assert cv2.absdiff(frames[-1], still()).max() > 50
    assert reader.read(frames[-1]) == Reading()


def test_a_die_cut_by_the_edge_is_doubted(reader):
    image = still([6])
    x, _ = reader.read(image).dice[0].centre
    assert not reader.read(image[:, : round(x) + 8]).sure


@pytest.mark.parametrize("kept", [0.4, 0.7])
def test_a_card_cut_by_the_edge_is_doubted(reader, kept):
    image = still(cards=["8"])
    _, rows = np.transpose(reader.read(image).cards[0].corners)
    assert not reader.read(image[: round(rows.min() + kept * np.ptp(rows))]).sure


def test_a_card_whose_index_and_pips_disagree_is_doubted(reader):
    image = still(cards=["5"]).copy()
    x, y = np.mean(reader.read(image).cards[0].corners, axis=0).astype(int)
    image[y - 26 : y + 26, x - 24 : x + 24] = image[y, x - 40]
    (card,) = reader.read(image).cards
    assert not card.sure


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (4000, 3), (50, 50), (720, 960)])
@pytest.mark.parametrize("shade", [0, 255])
def test_a_blank_picture_of_any_shape_holds_nothing(reader, size, shade):
    assert reader.read(np.full((*size, 3), shade, np.uint8)) == Reading()


def test_threads_may_share_a_reader(reader):
    images = [still([value, 3]) for value in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(reader.read, images)) == [reader.read(image) for image in images]


def test_the_models_stay_under_six_megabytes():
    assert 0 < sum(model.stat().st_size for model in MODELS.glob("*.onnx")) < 6_000_000
