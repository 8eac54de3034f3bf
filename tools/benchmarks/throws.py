"""Counts the rolls taken from clips in which dice are thrown, and from clips in which none is.

    python -m tools.benchmarks.throws --photos 12

The photographs' folder is named by MATHTRAY_PHOTOS. It holds some clips, and more are staged.
"""

import argparse
import json
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, cycle
from pathlib import Path
from random import Random
from typing import Any

import cv2

from hardware.cameras import CameraSettings, Frame
from hardware.cameras.scaling import shrink
from hardware.cameras.video import recorded_frames
from hardware.simulated.painter import with_noise
from kiosk.camera.recordings import rests_in
from tools.benchmarks.staging import Clip, Stage
from vision.images import load_image
from vision.reader import Reader
from vision.reading import Die, Image

NOT_THROWS: list[Callable[[Stage], Clip]] = [
    Stage.knock,
    Stage.lose_focus,
    Stage.switch_lights,
    Stage.pass_sun,
    Stage.jolt,
    Stage.rest_arm,
    Stage.turn_over,
    Stage.set_down,
    Stage.set_down_by_the_wall,
    Stage.set_down_and_linger,
    Stage.set_down_in_the_dark,
]
THROWS: list[Callable[[Stage], Clip]] = [
    Stage.throw_again,
    Stage.throw_with_a_stray,
    Stage.throw_and_hover,
]

_RATES = (15, 10, 20, 12)
_LONGEST_SIDE = 800
_WIDEST_DIE = 0.14  # Of the shorter side. Larger dice leave no room for a throw.


def staged(stage: Stage, act: Callable[[Stage], Clip], rate: int) -> Iterator[Frame]:
    """Give the frames of the dice lying still, and then of the act."""
    for number, image in enumerate(chain(stage.lie(), act(stage))):
        yield Frame(with_noise(image, number), number / rate)


def measure_recordings(folder: Path, reader: Reader) -> None:
    for path in sorted((folder / "not-rolls").glob("*.mp4")):
        taken = _rolls(recorded_frames(path, CameraSettings()), reader)
        print(f"not-rolls/{path.name}: {len(taken)} rolls taken")
    for clip in _labels(folder / "dice" / "clips" / "clips.jsonl"):
        path = folder / "dice" / "clips" / clip["file"]
        taken = _rolls(recorded_frames(path, CameraSettings()), reader)
        right = sum(roll in taken for roll in clip["rolls"])
        print(
            f"{path.name}: {right} of {len(clip['rolls'])} taken, and {len(taken) - right} others"
        )


def measure_staged(folder: Path, count: int, seed: int, reader: Reader) -> None:
    photos = list(zip(range(count), _photos(folder, Random(seed), reader), cycle(_RATES)))
    for act in NOT_THROWS + THROWS:
        wrong = []
        for number, (name, photo, dice), rate in photos:
            stage = Stage(photo, dice, rate, Random(seed + number))
            wanted = [sorted(die.value for die in dice)] if act in THROWS else []
            if _rolls(staged(stage, act, rate), reader) != wanted:
                wrong.append(name)
        outcome = "gave one right roll" if act in THROWS else "gave no roll"
        print(f"{act.__name__}: {len(photos) - len(wrong)} of {len(photos)} {outcome}", *wrong)


def _rolls(frames: Iterable[Frame], reader: Reader) -> list[list[int]]:
    return [rest.values for rest in rests_in(frames, reader.read) if rest.verdict == "roll"]


def _photos(
    folder: Path, chance: Random, reader: Reader
) -> Iterator[tuple[str, Image, tuple[Die, ...]]]:
    """Give photographs of two to six dice that are surely read, from each source in turn."""
    labels = [each for each in _labels(folder / "dice" / "labels.jsonl") if each["tier"] == "tray"]
    chance.shuffle(labels)
    sources = [label["source"] for label in labels]
    turns = sorted(range(len(labels)), key=lambda at: sources[:at].count(sources[at]))
    for label in (labels[at] for at in turns if 2 <= len(labels[at]["dice"]) <= 6):
        photo = shrink(load_image(folder / "dice" / label["file"]), _LONGEST_SIDE)
        reading = reader.read(photo)
        widest = _WIDEST_DIE * min(photo.shape[:2])
        if reading.sure and reading.dice and all(die.width < widest for die in reading.dice):
            yield label["file"], photo, reading.dice


def _labels(listing: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in listing.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure how well throws are told from the rest.")
    parser.add_argument("--photos", type=int, default=12, help="how many to stage clips from")
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    beside_checkout = Path(__file__).parents[3] / "shared" / "photos"
    folder = Path(os.environ.get("MATHTRAY_PHOTOS", beside_checkout))
    if not (folder / "dice" / "clips").is_dir():
        print("Throws: not measured. Set MATHTRAY_PHOTOS to the labelled photographs.")
        return
    reader = Reader()
    cv2.setNumThreads(1)
    measure_recordings(folder, reader)
    measure_staged(folder, options.photos, options.seed, reader)


if __name__ == "__main__":
    main()
