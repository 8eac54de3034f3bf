"""A seeded game of each kind as a transcript, so that a rule change shows as a readable diff.

After a deliberate change, run with MATHTRAY_REWRITE_PLAYTHROUGHS=1 and read the diff.
"""

import os
from pathlib import Path
from random import Random

import pytest

from engine import GAMES, Setup
from tests.engine.random_play import random_game

NAMES = ["Circle", "Square", "Triangle"]


@pytest.mark.parametrize("cards", ["screen", "table"])
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_transcript_is_unchanged(game, cards):
    seats = max(count for count in game.seats if count <= len(NAMES))
    log = random_game(game, Setup(seats, {"cards": cards}), Random(1))
    lines = [" ".join(game.describe(event, NAMES) for event in events) for _, _, events in log]
    transcript = "\n".join([f"{game.title}, {cards} cards, played at random", "", *lines, ""])
    recorded = Path(__file__).with_name(f"{game.id}-{cards}.txt")
    if os.environ.get("MATHTRAY_REWRITE_PLAYTHROUGHS"):
        recorded.write_text(transcript, encoding="utf-8")
    assert transcript == recorded.read_text(encoding="utf-8")
