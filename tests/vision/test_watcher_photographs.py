"""A folder of photographs as the camera, under the watcher."""

import cv2
import numpy as np

from hardware.cameras import CameraSettings
from hardware.cameras.photographs import Photographs
from kiosk.camera.recordings import rests_in
from tests.hardware.clock import FakeClock
from vision.reading import Die, Reading
from vision.watcher import TrayState, Watcher


def test_a_table_edge_in_a_photograph_is_no_hand(tmp_path):
    photo = np.full((480, 640, 3), (60, 120, 30), np.uint8)
    photo[380:] = (140, 170, 220)
    cv2.imwrite(str(tmp_path / "roll.png"), photo)
    clock = FakeClock()
    camera = Photographs(tmp_path, CameraSettings(), clock, clock.sleep)
    watcher = Watcher(lambda _: Reading((Die(3, (100, 100), 40, sure=True),)))
    frames = (camera.read() for _ in range(45))
    states = [seen.state for frame in frames if (seen := watcher.see(frame.image, frame.at))]
    assert states[-1] is TrayState.STILL
    assert TrayState.HAND not in states


def test_each_photograph_of_a_black_table_is_a_roll(tmp_path):
    photo = np.full((480, 640, 3), 5, np.uint8)
    photo[80:120, 80:120] = 230
    cv2.imwrite(str(tmp_path / "roll.png"), photo)
    clock = FakeClock()
    camera = Photographs(tmp_path, CameraSettings(), clock, clock.sleep)

    def read(image):
        return Reading((Die(3, (100, 100), 40, sure=True),) * bool(image.max() > 200))

    rests = rests_in((camera.read() for _ in range(200)), read)
    assert {rest.verdict for rest in rests[1:]} == {"roll"}
