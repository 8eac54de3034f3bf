import cv2
import numpy as np
import pytest

from hardware.simulated import SimulatedTray
from vision.outline import Outline, find_tray
from vision.quality import Flaw, flaws
from vision.reading import Reading
from vision.watcher import TrayState, Watcher

DIAMOND = Outline(((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)))


@pytest.fixture(scope="module")
def tray_picture():
    tray = SimulatedTray(seed=1)
    tray.unplug()
    tray.roll(3)
    tray.lay_cards(["7"])
    return cv2.imdecode(np.frombuffer(tray.picture(), np.uint8), cv2.IMREAD_COLOR)


@pytest.mark.parametrize("degrees", [0, 12, 45])
def test_a_tray_is_found_on_a_table(tray_picture, degrees):
    placing = cv2.getRotationMatrix2D((480, 360), degrees, 0.75)
    placing[:, 2] += (200, 120)
    table = cv2.warpAffine(tray_picture, placing, (1280, 1000), borderValue=(190, 200, 205))
    rim = cv2.transform(np.float32([[(0, 0), (960, 0), (960, 720), (0, 720)]]), placing)[0]
    expected = Outline(tuple((x / 1280, y / 1000) for x, y in rim))
    assert find_tray(table).distance_to(expected) < 0.04


def test_a_bare_table_has_no_tray():
    assert find_tray(np.random.default_rng(0).integers(120, 140, (300, 400, 3), np.uint8)) is None


def test_nothing_from_outside_the_outline_gets_through():
    picture = np.full((101, 201, 3), 200, np.uint8)
    other = picture.copy()
    other[:20, :40] = other[-20:, -40:] = 50
    assert np.array_equal(DIAMOND.cut_out(picture), DIAMOND.cut_out(other))
    assert DIAMOND.cut_out(picture)[50, 100, 0] == 200


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        (((0, 0), (1, 1), (1, 0), (0, 1)), "crossed"),
        (((0, 0), (0.1, 0), (0.1, 0.1), (0, 0.1)), "too small"),
        (((0, 0), (2, 0), (1, 1), (0, 1)), "inside the picture"),
        (((0, 0), (float("nan"), 0), (1, 1), (0, 1)), "inside the picture"),
    ],
)
def test_corners_that_make_no_tray_are_refused(corners, cause):
    with pytest.raises(ValueError, match=cause):
        Outline(corners)


def test_a_hand_that_comes_in_over_the_blanked_part_is_still_a_hand(tray_picture):
    with_arm = cv2.line(tray_picture.copy(), (0, 0), (420, 320), (140, 170, 220), 110)
    watcher = Watcher(lambda _: Reading())
    frames = [tray_picture] * 10 + [with_arm] * 15
    seen = [watcher.see(DIAMOND.cut_out(frame), n / 15) for n, frame in enumerate(frames)]
    assert [sighting.state for sighting in seen if sighting][-1] is TrayState.HAND


@pytest.mark.parametrize("outline", [None, DIAMOND])
@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda picture: picture, []),
        (lambda picture: picture // 7 + 1, [Flaw.DARK]),
        (lambda picture: cv2.circle(picture.copy(), (480, 300), 90, [255] * 3, -1), [Flaw.GLARE]),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), [Flaw.BLURRED]),
    ],
    ids=["good", "dark", "glare", "blurred"],
)
def test_each_flaw_is_named(tray_picture, spoil, expected, outline):
    picture = spoil(tray_picture)
    assert flaws(outline.cut_out(picture) if outline else picture) == expected
