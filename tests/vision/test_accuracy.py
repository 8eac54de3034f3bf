"""Floors under the readers' accuracy on real photographs. `make bench` gives the figures."""

from collections import Counter

import pytest

from tests.support.photos import labelled, needs_photos
from vision.images import load_image
from vision.reader import Reader


@needs_photos
@pytest.mark.parametrize(
    ("folder", "kind", "exact", "right_and_sure", "misled"),
    [
        ("dice", "dice", 0.99, 0.96, 0.05),
        ("cards", "cards", 0.99, 0.94, 0.05),
        ("numerals", "dice", 0.95, 0.85, 0.15),
    ],
)
def test_photographs_are_read_right_or_doubted(folder, kind, exact, right_and_sure, misled):
    reader = Reader()
    tallies = {"tray": Counter(), "wild": Counter()}
    for number, photo in enumerate(labelled(f"{folder}/labels.jsonl")):
        # A doubtful die with numerals takes many looks, so only a sample of the wild ones is read.
        if (folder, photo["tier"]) == ("numerals", "wild") and number % 3:
            continue
        reading = reader.read(load_image(photo["path"]), kind)
        found = [die.value for die in reading.dice] + [card.rank for card in reading.cards]
        right = sorted(found) == sorted(photo[kind])
        tallies[photo["tier"]]["right" if right else "wrong", reading.sure] += 1
    tray, wild = tallies["tray"], tallies["wild"]
    assert tray["right", True] + tray["right", False] >= exact * tray.total()
    assert tray["right", True] >= right_and_sure * tray.total()
    assert tray["wrong", True] == 0
    assert wild["wrong", True] <= misled * wild.total()


@needs_photos
def test_dominoes_pass_neither_for_dice_nor_for_an_empty_tray():
    reader, photos = Reader(), labelled("dominoes/labels.jsonl")
    sure = [reader.read(load_image(photo["path"]), "dice").sure for photo in photos]
    assert sum(sure) <= 0.1 * len(photos)
