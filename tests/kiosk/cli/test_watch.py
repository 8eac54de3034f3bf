import cv2
import numpy as np
import pytest

from kiosk.cli import main
from tests.support.videos import record_rolls
from tests.vision.stills import still


def test_it_says_in_words_what_was_taken(tmp_path, capsys):
    assert main(["watch", str(record_rolls(tmp_path / "room.avi", [5, 2]))]) == 0
    roll, total = capsys.readouterr().out.splitlines()
    assert roll.endswith(" s: dice 2 5: a roll")
    assert total == "Rolls taken: 1"


def test_it_says_when_it_saw_no_dice_and_how_much_it_watched(tmp_path, capsys):
    film = cv2.VideoWriter(
        str(tmp_path / "dark.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48)
    )
    for _ in range(11):
        film.write(np.zeros((48, 64, 3), np.uint8))
    film.release()
    assert main(["watch", str(tmp_path / "dark.avi")]) == 0
    said = capsys.readouterr().err
    assert ("ended at 1.0 s" in said, "No dice were seen" in said) == (True, True)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("empty.mp4", bytes),
        ("notes.txt", lambda: b"Ada\nBen\n" * 2000),
        ("photo.jpg", lambda: cv2.imencode(".jpg", still([3]))[1].tobytes()),
    ],
)
def test_a_file_that_is_no_video_is_named(tmp_path, capsys, name, content):
    (tmp_path / name).write_bytes(content())
    assert main(["watch", "--json", str(tmp_path / name)]) == 2
    out, err = capsys.readouterr()
    assert (out, "not a video" in err, name in err) == ("", True, True)
