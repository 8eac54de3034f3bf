"""Looks closely at each place where a die might be."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision import networks
from vision.crops import DIE_WINDOW, Floats, Pyramid, box, box_of, carry, standardised
from vision.finder import Guess
from vision.networks import PIP_MAP, Network, sigmoid, softmax
from vision.pips import is_legal, pips_in
from vision.reading import Die, Reading

_SURE = 0.9
_ANGLES = (math.pi / 4, 2.0, 3.5, 5.1)  # Each look is from another angle, so errors differ.
_SMALLEST = 18  # Pixels; pips on a smaller face are too few pixels to be sure of.


@dataclass(frozen=True)
class _Look:
    """`chances` are of there being no die, then of each value."""

    chances: Floats
    centre: Floats
    width: float
    counted: int | None
    """How many pips there are, if they form a legal pattern."""


class DiceReader:
    def __init__(self, models: Path) -> None:
        self._network = Network(models / "die.onnx")

    def read(self, picture: Pyramid, guesses: list[Guess]) -> Reading:
        dice: list[Die] = []
        suspects = []
        for guess in guesses:
            centre, width, _, _ = box_of(guess.outline)
            if any(_collides(centre, width, die) for die in dice):
                continue
            die, presence = self._examine(picture, centre, width)
            evidence = presence * min(1, guess.score / 0.4)
            if evidence > 0.5:
                if not any(_collides(np.array(die.centre), die.width, other) for other in dice):
                    dice.append(die)
            elif evidence > 0.35 or guess.score > 0.7:
                suspects.append(die)
        missed = any(
            not any(_collides(np.array(suspect.centre), suspect.width, die) for die in dice)
            for suspect in suspects
        )
        dice.sort(key=lambda die: die.value)
        return Reading(dice=tuple(dice), sure=not missed and all(die.sure for die in dice))

    def _examine(self, picture: Pyramid, centre: Floats, width: float) -> tuple[Die, float]:
        """The die that is there, and the chance that one is. A hard case gets more looks."""
        looks = [self._look(picture, centre, width, 0)]
        for angle in _ANGLES:
            if looks[0].chances[0] > 0.98 or (len(looks) > 1 and _unanimous(looks)):
                break
            looks.append(self._look(picture, looks[-1].centre, looks[-1].width, angle))
        chances = np.mean([look.chances for look in looks[1:] or looks], axis=0)
        value = 1 + int(chances[1:].argmax())
        counts = [look.counted for look in looks[1:]]
        last = looks[-1]
        x, y = map(float, last.centre)
        clearance = min(x, y, picture.width - x, picture.height - y)
        sure = (
            chances[value] > _SURE
            and counts.count(value) > len(counts) / 2
            and clearance > 0.35 * last.width
            and last.width >= _SMALLEST
        )
        return Die(value, (x, y), last.width, bool(sure)), 1 - float(chances[0])

    def _look(self, picture: Pyramid, centre: Floats, width: float, angle: float) -> _Look:
        face = box(centre, width, width, angle)
        output = self._network(standardised(picture.view(face, DIE_WINDOW)))
        chances = softmax(output[networks.DIE_VALUE])
        if chances[0] > 0.9:
            return _Look(chances, centre, width, None)
        size = DIE_WINDOW.size[0]
        place = output[networks.DIE_PLACE] / 10
        middle = np.asarray((place[:2] + 0.5) * size - 0.5, np.float32)
        scale = math.exp(place[2])
        cells = pips_in(sigmoid(output[networks.DIE_PIPS]).reshape(PIP_MAP, PIP_MAP))
        pixels = (cells + 0.5) * size / PIP_MAP - 0.5
        pips = np.asarray((pixels - middle) / (scale * np.ptp(DIE_WINDOW.object)), np.float32)
        centre = carry(middle[None], DIE_WINDOW.object, face)[0]
        return _Look(chances, centre, width * scale, len(pips) if is_legal(pips) else None)


def _unanimous(looks: list[_Look]) -> bool:
    value = looks[-1].counted
    return value is not None and all(look.chances[value] > _SURE for look in looks)


def _collides(centre: Floats, width: float, die: Die) -> bool:
    """Two dice cannot be in one place."""
    return math.dist(centre, die.centre) < 0.68 * max(width, die.width)
