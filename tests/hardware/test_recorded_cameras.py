"""Video files and photographs as cameras."""

from contextlib import closing
from itertools import groupby

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from hardware.cameras import CameraError, CameraSettings, open_camera
from hardware.cameras.photographs import Photographs
from hardware.cameras.video import Video
from tests.hardware.clock import FakeClock


def write_video(path, rate, frames):
    """Frame n is a flat grey of 20 n."""
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (64, 48))
    for number in range(frames):
        writer.write(np.full((48, 64, 3), 20 * number, np.uint8))
    writer.release()
    return path


def write_photo(path, shade, **options):
    """A grey table, 100, with a die of this shade in its top left corner."""
    pixels = np.full((48, 64, 3), 100, np.uint8)
    pixels[:16, :16] = shade
    Image.fromarray(pixels).save(path, **options)
    return path


def play(kind, path, **settings):
    clock = FakeClock()
    return kind(path, CameraSettings(**settings), clock, clock.sleep), clock


def corner_shades(camera, seconds):
    """What the corner shows, to the nearest 50, and for how many frames on end."""
    shades = [50 * round(camera.read().image[:8, :8].mean() / 50) for _ in range(15 * seconds)]
    return [(shade, len(list(run))) for shade, run in groupby(shades)]


@pytest.mark.parametrize(
    ("rate", "shown", "interval"),
    [
        (10, [0, 1, 2, 3, 4, 5, 0], 1 / 10),
        (30, [0, 2, 4, 0, 2, 4, 0], 1 / 15),
        (60, [0, 4, 0, 4, 0, 4, 0], 1 / 15),
    ],
)
def test_a_video_loops_in_real_time(tmp_path, rate, shown, interval):
    camera, clock = play(Video, write_video(tmp_path / "würfel.avi", rate, frames=6))
    began = clock.now
    frames = [camera.read() for _ in shown]
    assert [round(frame.image.mean() / 20) for frame in frames] == shown
    assert [frame.at for frame in frames] == pytest.approx([interval * n for n in range(1, 8)])
    assert all(frame.is_recorded for frame in frames)
    assert clock.now - began == pytest.approx(7 * interval)


def test_a_late_reader_gets_no_burst_of_frames(tmp_path):
    camera, clock = play(Video, write_video(tmp_path / "roll.avi", 15, frames=6))
    clock.sleep(60)
    camera.read()
    resumed = clock.now
    camera.read()
    assert clock.now - resumed == pytest.approx(1 / 15)


def test_photographs_take_turns_with_an_empty_tray_between(tmp_path):
    write_photo(tmp_path / "1 Würfel 骰子.JPG", 250)
    write_photo(tmp_path / "2.png", 0)
    camera, clock = play(Photographs, tmp_path)
    began = clock.now
    assert corner_shades(camera, seconds=15) == [
        (100, 15), (250, 60), (100, 15), (0, 60), (100, 15), (250, 60),
    ]  # fmt: skip
    assert clock.now - began == pytest.approx(15)


def test_frames_of_a_photograph_differ_by_slight_noise(tmp_path):
    camera, _ = play(Photographs, write_photo(tmp_path / "roll.png", 255))
    *_, first, second = (camera.read().image for _ in range(20))
    assert 0 < cv2.absdiff(first, second).max() <= 4


def test_a_photograph_is_turned_upright_and_shrunk(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    camera, _ = play(Photographs, write_photo(tmp_path / "a.jpg", 250, exif=exif), picture_width=32)
    *_, image = (camera.read().image for _ in range(20))
    assert image.shape == (32, 24, 3)
    assert image[:6, -6:].mean() > 240


@pytest.mark.parametrize("mode", ["L", "RGBA", "P", "I;16"])
def test_any_kind_of_png_gives_ordinary_colour(tmp_path, mode):
    Image.new(mode, (64, 48)).save(tmp_path / "a.png")
    camera, _ = play(Photographs, tmp_path)
    *_, image = (camera.read().image for _ in range(20))
    assert (image.shape, image.dtype) == ((48, 64, 3), np.uint8)


def test_unreadable_files_are_skipped_and_logged_once(tmp_path, caplog):
    whole = write_photo(tmp_path / "good.jpg", 250).read_bytes()
    (tmp_path / "cut.jpg").write_bytes(whole[:-40])
    (tmp_path / "empty.png").touch()
    for name in ("phone.heic", "._good.jpg", "notes.txt"):
        (tmp_path / name).write_text("not a picture")
    assert corner_shades(play(Photographs, tmp_path)[0], seconds=10) == [(100, 15), (250, 60)] * 2
    assert [record.args[0].name for record in caplog.records] == [
        "cut.jpg",
        "empty.png",
        "phone.heic",
    ]


@pytest.mark.parametrize("side", [10_001, 20_000])
def test_a_vast_picture_is_skipped_without_being_decoded(tmp_path, caplog, side):
    bitmap = bytearray(write_photo(tmp_path / "vast.bmp", 0).read_bytes())
    bitmap[18:26] = side.to_bytes(4, "little") * 2
    (tmp_path / "vast.bmp").write_bytes(bitmap)
    for _ in range(2):
        with pytest.raises(CameraError, match="No photograph"):
            play(Photographs, tmp_path)[0].read()
    assert caplog.text.count("vast.bmp, which is larger than 100 megapixels") == 1


@pytest.mark.parametrize(
    ("file", "source", "words"),
    [
        ("notes.txt", ".", "no photographs"),
        ("broken.jpg", ".", "No photograph in .* can be read"),
        ("broken.mp4", "broken.mp4", "not a video"),
        ("roll.mp4", "rol.mp4", "no such file or folder"),
    ],
)
def test_a_useless_source_is_named(tmp_path, file, source, words):
    (tmp_path / file).write_text("nothing to see")
    with pytest.raises(CameraError, match=words):
        open_camera(CameraSettings(str(tmp_path / source))).read()


def test_a_path_opens_the_right_kind_of_camera(tmp_path):
    video = write_video(tmp_path / "roll.avi", 15, frames=2)
    photo = write_photo(tmp_path / "roll.png", 0)
    for path, kind in [(video, Video), (photo, Photographs), (tmp_path, Photographs)]:
        with closing(open_camera(CameraSettings(str(path)))) as camera:
            assert isinstance(camera, kind)
        camera.close()
