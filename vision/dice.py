"""Looks closely at each place where a die might be."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from vision import networks
from vision.crops import DIE_WINDOW, Floats, Pyramid, box, box_of, carry, standardised, turned
from vision.finder import Guess
from vision.leaning import find_leaning
from vision.networks import NUMBERED, PIP_MAP, UNKNOWN, Network, sigmoid, softmax
from vision.numerals import NumeralReader
from vision.pips import is_legal, pips_in
from vision.reading import Die, Reading

_ANGLES = (math.pi / 4, 2.0, 3.5, 5.1)  # Each further look is from another angle.
_CONFIDENT, _UNMISTAKABLE = 0.9, 0.985
_SMALLEST = 18  # Pixels; the pips of a smaller face are too small to be sure of.
# Evidence runs from 0 to 1. Between the first two, no die is reported but one may be there.
_SUSPECTED, _BELIEVED, _BEYOND_DOUBT = 0.4, 0.62, 0.7
_FINDER_SHARE, _FAINT = 0.4, 0.42
_PIPS = slice(1, 7)
_MOST_LEAN = 0.85  # From further over, a side looks as much like the top as the top does.
_LOOSE_ALONE, _LOOSE_AMONG_DICE = 0.5, 0.8


@dataclass(frozen=True)
class _Look:
    chances: Floats
    """Of each of `networks.DIE_VALUE`."""
    centre: Floats
    width: float
    lean: Floats
    counted: int | None = None
    """How many pips there are, if they form a legal pattern."""

    def shows(self, value: int, least: float) -> bool:
        """Whether `value` has the share `least` of the chance, but for a hint of domino."""
        return bool(self.chances[value] > least * (1 - min(self.chances[UNKNOWN], 0.2)))


@dataclass(frozen=True)
class _Candidate:
    die: Die
    evidence: float
    lean: Floats
    known: bool = True
    """If not, the die gives only a place and a size."""
    faint: bool = False
    """Whether it is no more like a die than a die's shadow can be."""
    like_a_domino: bool = False
    """Whether it has a die's pips, which give its value, but is not known to be a die."""


class DiceReader:
    """Reads the dice at the places that the finder suggests."""

    def __init__(self, models: Path) -> None:
        self._network = Network(models / "die.onnx")
        self._numerals = NumeralReader(models)

    def read(self, picture: Pyramid, guesses: list[Guess]) -> Reading:
        candidates: list[_Candidate] = []
        for guess in guesses:
            if _is_worth_a_look(guess, [known.die for known in candidates if known.die.sure]):
                candidates.append(self._examine(picture, guess))
        found: list[_Candidate] = []
        sure, certain = True, [candidate.die for candidate in candidates if candidate.die.sure]
        # Where two claim one place, such as a die and one of its pips, the stronger has it.
        for candidate in sorted(candidates, key=lambda candidate: -candidate.evidence):
            die = candidate.die
            ruled_out = any(_collide(die, other.die) for other in found) or _is_misfit(
                candidate, certain
            )
            if candidate.evidence > _SUSPECTED and not ruled_out:
                sure &= die.is_legible
                if candidate.evidence > _BELIEVED:
                    found.append(candidate)
        listed = [each for each in found if each.known or (each.like_a_domino and certain)]
        dice = _with_postures(picture, listed)
        sure &= not any(_is_stray(guess, dice) for guess in guesses)
        dice.sort(key=lambda die: (die.value, die.kind))
        reading = Reading(tuple(dice), sure=all(die.sure for die in dice))
        return reading if sure else reading.doubted()

    def _examine(self, picture: Pyramid, guess: Guess) -> _Candidate:
        """Read one guess.

        An easy die needs one look. A hard one gets up to four more, each better centred.
        """
        centre, width, _, _ = box_of(guess.outline)
        looks = [self._look(picture, centre, width, 0)]
        for angle in _ANGLES:
            if _is_settled(looks, guess):
                break
            looks.append(self._look(picture, looks[-1].centre, looks[-1].width, angle))
        centred, last = looks[1:] or looks, looks[-1]
        chances = np.mean([look.chances for look in centred], axis=0)
        x, y = map(float, last.centre)
        candidate = _Candidate(
            Die(0, (x, y), last.width, sure=False),
            _evidence(guess, chances),
            np.mean([look.lean for look in centred], axis=0),
        )
        if chances[_PIPS].sum() > chances[NUMBERED:].sum():
            candidate = _with_pips(candidate, chances, centred)
        elif chances[NUMBERED] < 0.1 and (value := _agreed_count(looks)):
            die = replace(candidate.die, value=value)
            candidate = replace(candidate, die=die, known=False, like_a_domino=True)
        else:
            candidate = self._with_numeral(picture, candidate, guess, chances)
        die = candidate.die
        clear = (
            candidate.evidence >= _BEYOND_DOUBT
            and min(x, y, picture.width - x, picture.height - y) > 0.35 * last.width
            and last.width >= _SMALLEST
        )
        return replace(candidate, die=die if clear else die.doubted())

    def _with_numeral(
        self, picture: Pyramid, place: _Candidate, guess: Guess, chances: Floats
    ) -> _Candidate:
        numbered = float(chances[NUMBERED])
        if place.evidence > _SUSPECTED and numbered > 0.3 * chances[UNKNOWN]:
            centre = np.array(place.die.centre, np.float32)
            if read := self._numerals.read(picture, centre, place.die.width):
                die, lean = read
                if die.is_legible and numbered > 0.7:
                    # A numeral that reads plainly makes up for the finder's doubts.
                    return _Candidate(die, max(place.evidence, _BEYOND_DOUBT), lean)
                if numbered * guess.score > _SUSPECTED:
                    return _Candidate(die, place.evidence, lean)
        return replace(place, known=False, faint=guess.score < _FAINT and numbered < _CONFIDENT)

    def _look(self, picture: Pyramid, centre: Floats, width: float, angle: float) -> _Look:
        face = box(centre, width, width, angle)
        output = self._network(standardised(picture.view(face, DIE_WINDOW)))
        chances = softmax(output[networks.DIE_VALUE])
        lean = turned(output[networks.DIE_LEAN], angle)
        if chances[0] > _CONFIDENT:
            return _Look(chances, centre, width, lean)
        size = DIE_WINDOW.size[0]
        place = output[networks.DIE_PLACE] / 10
        middle = np.asarray((place[:2] + 0.5) * size - 0.5, np.float32)
        scale = math.exp(place[2])
        cells = pips_in(sigmoid(output[networks.DIE_PIPS]).reshape(PIP_MAP, PIP_MAP))
        pixels = (cells + 0.5) * size / PIP_MAP - 0.5
        pips = np.asarray((pixels - middle) / (scale * np.ptp(DIE_WINDOW.object)), np.float32)
        centre = carry(middle[None], DIE_WINDOW.object, face)[0]
        counted = len(pips) if is_legal(pips) else None
        return _Look(chances, centre, width * scale, lean, counted)


def _with_pips(place: _Candidate, chances: Floats, looks: list[_Look]) -> _Candidate:
    value = 1 + int(chances[_PIPS].argmax())
    plain = (
        # Any flat, sharp-cornered die is a little like half a domino, so that does not count.
        chances[value] > _CONFIDENT * chances[1:UNKNOWN].sum()
        and sum(look.counted == value for look in looks) > len(looks) / 2
        and math.hypot(*place.lean) < _MOST_LEAN
    )
    return replace(place, die=replace(place.die, value=value, sure=bool(plain)))


def _agreed_count(looks: list[_Look]) -> int | None:
    counts = {look.counted for look in looks}
    return counts.pop() if len(counts) == 1 else None


def _evidence(guess: Guess, chances: Floats) -> float:
    presence = 1 - float(chances[0])
    evidence = _FINDER_SHARE * guess.score + (1 - _FINDER_SHARE) * presence
    if presence > 1 - _CONFIDENT:
        # Unless plainly ruled out, what the finder is keen on is at least suspected.
        evidence = max(evidence, min(0.75 * guess.score, _BELIEVED))
    if chances[1:].argmax() == 0 and presence < 0.96:
        # A crumb can pass for a poor one from close to, so the finder's wider view must agree.
        evidence = min(evidence, guess.score + 0.25)
    return evidence


def _is_settled(looks: list[_Look], guess: Guess) -> bool:
    """Whether every look so far plainly shows nothing, or plainly shows the same face."""
    if guess.score < 0.5 and all(look.chances[0] > _CONFIDENT for look in looks):
        return True
    if len(looks) > 1 and all(look.chances[NUMBERED:].sum() > _CONFIDENT for look in looks):
        return True
    if guess.score < _FAINT and len(looks) > 1 and looks[-1].chances[1:UNKNOWN].sum() < 0.3:
        return True
    value = looks[-1].counted
    if value is None:
        return False
    if len(looks) == 1:
        return guess.score > 0.6 and looks[0].shows(value, _UNMISTAKABLE)
    return all(look.shows(value, _CONFIDENT) for look in looks)


def _with_postures(picture: Pyramid, found: list[_Candidate]) -> list[Die]:
    dice = [candidate.die for candidate in found]
    size = np.array([picture.width, picture.height], np.float32)
    places = np.array([(die.centre - size / 2) / size.max() for die in dice], np.float32)
    leaning = find_leaning(places, np.array([candidate.lean for candidate in found]))
    if leaning is not None and all(die.sure for die in dice if die is not dice[leaning]):
        dice[leaning] = dice[leaning].doubted("leaning")
    return dice


def _is_misfit(candidate: _Candidate, certain: list[Die]) -> bool:
    """Whether it is part of a sure die, or a blotch unlike them, such as a tuft or the tray."""
    die = candidate.die
    if any(_is_face_of(die, other) for other in certain):
        return True
    if die.sure or not certain:
        return False
    if candidate.known and die.kind == "d6-pips" and candidate.evidence > _BELIEVED:
        return any(_holds(die, other) for other in certain)
    return candidate.faint or not any(_alike_in_size(die.width, other) for other in certain)


def _is_face_of(part: Die, whole: Die) -> bool:
    """Whether a supposed die is one face of a die with numerals."""
    inside = math.dist(part.centre, whole.centre) < whole.width / 2
    return inside and whole.kind != "d6-pips" and whole.width > 1.3 * part.width


def _holds(large: Die, small: Die) -> bool:
    return large.width > 3 * small.width and math.dist(large.centre, small.centre) < large.width / 2


def _alike_in_size(width: float, die: Die) -> bool:
    return 0.6 < width / die.width < 1.9


def _is_stray(guess: Guess, dice: list[Die]) -> bool:
    """Whether a guess is a loose object that is none of the dice, but could be of their size."""
    if guess.loose < (_LOOSE_AMONG_DICE if dice else _LOOSE_ALONE):
        return False
    centre, width, _, _ = box_of(guess.outline)
    if any(math.dist(centre, die.centre) < max(die.width, width) for die in dice):
        return False
    return any(_alike_in_size(width, die) for die in dice) if dice else width >= _SMALLEST


def _is_worth_a_look(guess: Guess, certain: list[Die]) -> bool:
    """Whether a guess is more than a second glimpse of a die, or a faint one of the wrong size."""
    centre, width, _, _ = box_of(guess.outline)
    if any(
        math.dist(centre, die.centre) < 0.5 * die.width and width < 1.5 * die.width
        for die in certain
    ):
        return False
    return guess.score > _FAINT or not certain or any(_alike_in_size(width, x) for x in certain)


def _collide(first: Die, second: Die) -> bool:
    return math.dist(first.centre, second.centre) < 0.68 * max(first.width, second.width)
