"""Prints the readers' accuracy and speed on a labelled set of photographs.

The set's folder is named by MATHTRAY_PHOTOS; docs/programmers/vision.md describes it.
"""

import argparse
import json
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import cv2

from vision.images import load_image
from vision.networks import MODELS
from vision.reader import Reader
from vision.reading import Expect

FOLDERS: dict[str, Expect] = {
    "dice": "dice",
    "cards": "cards",
    "numerals": "dice",
    "dominoes": "dice",
}
"""What a game would be asking for when the camera saw each folder's photographs."""

HELD_OUT = {
    "RobertWetzler/DiceVision",
    "llkadenll/Eyes-dice-recognition",
    "MrSpejn/card-recognision",
}
"""Sources that nobody looks at while tuning, so that their figures foretell a stranger's."""

_BASELINE_SIDE = 640


@dataclass(frozen=True)
class Result:
    """What was read in one photograph, beside its label, and how long that took."""

    file: str
    source: str
    tier: str
    wanted: list[str]
    found: list[str]
    sure: bool
    seconds: float
    baseline_seconds: float

    @property
    def right(self) -> bool:
        return self.found == self.wanted


def measure(
    reader: Reader, folder: Path, source: str = "", *, hinted: bool = True
) -> Iterator[Result]:
    """Read each labelled photograph whose source has `source` in its name.

    Times are the processor's, so that other programs running do not count.
    """
    kind = FOLDERS[folder.name]
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        if source.lower() not in label["source"].lower():
            continue
        path = folder / label["file"]
        started = time.process_time()
        reading = reader.read(load_image(path), kind if hinted else None)
        answered = time.process_time()
        _detect_blobs(path)
        finished = time.process_time()
        found = [str(die.value) for die in reading.dice] + [card.rank for card in reading.cards]
        yield Result(
            file=label["file"],
            source=label["source"],
            tier=label["tier"],
            wanted=sorted(map(str, label.get(kind, ()))),
            found=sorted(found),
            sure=reading.sure,
            seconds=answered - started,
            baseline_seconds=finished - answered,
        )


def _detect_blobs(path: Path) -> None:
    """Run OpenCV's blob detector, which is the yardstick for speed."""
    grey = cv2.imread(str(path), cv2.IMREAD_GRAYSCALE)
    if (scale := _BASELINE_SIDE / max(grey.shape)) < 1:
        grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    cv2.SimpleBlobDetector.create().detect(grey)


_Columns: TypeAlias = dict[str, Callable[[Result], bool]]

_READ: _Columns = {
    "exact": lambda result: result.right,
    "right and sure": lambda result: result.right and result.sure,
    "wrong yet sure": lambda result: not result.right and result.sure,
}
# Dominoes are not read. All that matters is that they pass neither for dice nor for a bare tray.
_DOUBTED: _Columns = {
    "unsure": lambda result: not result.sure,
    "surely empty": lambda result: result.sure and not result.found,
    "surely dice": lambda result: result.sure and bool(result.found),
}


def report(folder: str, results: list[Result]) -> None:
    columns = _DOUBTED if folder == "dominoes" else _READ
    print(f"{folder:<36}photos" + "".join(f"{heading:>16}" for heading in columns))
    for tier in ("tray", "wild"):
        in_tier = [result for result in results if result.tier == tier]
        _row(tier, in_tier, columns)
        if held_out := [result for result in in_tier if result.source in HELD_OUT]:
            _row("  tuned on", [result for result in in_tier if result not in held_out], columns)
            _row("  held out", held_out, columns)
        for source in sorted({result.source for result in in_tier}, key=str.lower):
            name = source.partition("/")[0] + " (held out)" * (source in HELD_OUT)
            _row(f"    {name}", [result for result in in_tier if result.source == source], columns)
    if tray := [result for result in results if result.tier == "tray"]:
        ours = 1000 * sum(result.seconds for result in tray) / len(tray)
        blobs = 1000 * sum(result.baseline_seconds for result in tray) / len(tray)
        print(
            f"tray, file to answer on one thread: {ours:.1f} ms, "
            f"{ours / blobs:.2f} × SimpleBlobDetector's {blobs:.1f} ms"
        )
    print()


def _row(name: str, results: list[Result], columns: _Columns) -> None:
    if results:
        counts = (sum(map(test, results)) for test in columns.values())
        shares = "".join(f"{count:>9}{count / len(results):>7.1%}" for count in counts)
        print(f"{name:<36}{len(results):>6}{shares}")


def list_failures(folder: str, results: list[Result]) -> None:
    passes = _DOUBTED["unsure"] if folder == "dominoes" else _READ["right and sure"]
    for result in results:
        if result.source not in HELD_OUT and not passes(result):
            verdict = ("right" if result.right else "WRONG") + (
                ", sure" if result.sure else ", unsure"
            )
            print(f"{result.tier} {result.file}: {verdict}; read {result.found} of {result.wanted}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", action="append", choices=FOLDERS, help="read only these")
    parser.add_argument("--source", default="", help="read only sources with this in their name")
    parser.add_argument("--no-hint", action="store_true", help="look for dice and cards alike")
    parser.add_argument("--failures", action="store_true", help="list them, except those held out")
    parser.add_argument("--models", type=Path, default=MODELS, help="a folder of other models")
    args = parser.parse_args()
    beside_checkout = Path(__file__).resolve().parents[3] / "shared" / "photos"
    photos = Path(os.environ.get("MATHTRAY_PHOTOS", beside_checkout))

    cv2.setNumThreads(1)
    reader = Reader(args.models)
    for folder in args.folder or FOLDERS:
        if not (photos / folder / "labels.jsonl").is_file():
            print(f"{folder}: not measured. Set MATHTRAY_PHOTOS to the labelled photographs.")
        elif results := list(
            measure(reader, photos / folder, args.source, hinted=not args.no_hint)
        ):
            report(folder, results)
            if args.failures:
                list_failures(folder, results)


if __name__ == "__main__":
    main()
