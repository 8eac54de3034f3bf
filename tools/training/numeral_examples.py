"""Turns scenes into examples for the two networks that read dice with numerals."""

import math
from collections.abc import Iterator

import numpy as np

from tools.training.chance import Chance
from tools.training.examples import Example, in_frame, rough_box
from tools.training.paint import floats
from tools.training.scenes import recoloured
from tools.training.truth import Scene, TrueNumeral
from vision import networks
from vision.crops import (
    FACES_WINDOW,
    NUMERAL_WINDOW,
    Floats,
    Pyramid,
    Quad,
    box_of,
    carry,
    foreshortening,
    slanted_box,
    standardised,
    turned,
)
from vision.networks import FACE_MAP, FACES, NUMERALS

_CELL = FACES_WINDOW.size[0] / FACE_MAP
_ROWS, _COLUMNS = np.indices((FACE_MAP, FACE_MAP), np.float32)
_STEEPEST_FOUND, _STEEPEST_READ = (math.sin(math.radians(angle)) for angle in (50, 44))


def faces_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    picture = Pyramid(recoloured(chance, scene))
    dice = [(solid.kind, solid.face, solid.numerals) for solid in scene.solids]
    for kind, face, numerals in dice + [(None, die.face, ()) for die in scene.dice[:1]]:
        width = box_of(face)[1]
        if width < 22 or not in_frame(face, picture, slack=0.15 * width):
            continue
        guess = rough_box(chance, face, chance.choice([0.03, 0.05, 0.08]))
        kinds = floats([kind == other for other in (*FACES, None)])
        wanted, weights = _face_maps(guess, numerals)
        yield (
            standardised(picture.view(guess, FACES_WINDOW)),
            np.concatenate([kinds, wanted.ravel()]),
            np.concatenate([np.ones_like(kinds), weights.ravel()]),
        )


def _face_maps(guess: Quad, numerals: tuple[TrueNumeral, ...]) -> tuple[Floats, Floats]:
    score, shape = networks.FACE_SCORE, networks.FACE_SHAPE
    wanted = np.zeros((shape.stop, FACE_MAP, FACE_MAP), np.float32)
    weights = np.zeros_like(wanted)
    weights[score] = 1
    _, width, _, angle = box_of(guess)
    zoom = float(np.ptp(FACES_WINDOW.object)) / width / _CELL
    for numeral in numerals:
        x, y = (carry(floats([numeral.centre]), guess, FACES_WINDOW.object)[0] + 0.5) / _CELL - 0.5
        dx, dy = x - _COLUMNS, y - _ROWS
        distance = dx * dx + dy * dy
        if math.hypot(*numeral.normal) > _STEEPEST_FOUND or numeral.text is None:
            weights[score][distance < 1.5] = 0
            continue
        peak = np.exp(-distance / 1.1)
        own = (peak > wanted[score]) & (peak > 0.2)
        wanted[score] = np.maximum(wanted[score], peak)
        rest = [math.log(numeral.size * zoom), *turned(numeral.normal, -angle)]
        wanted[shape][:2, own] = dx[own], dy[own]
        wanted[shape][2:, own] = floats(rest)[:, None]
        weights[shape][:, own] = peak[own]
    return wanted, weights


def numeral_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    """Yield faces, of which most are upright or upside down and the rest at any turn."""
    picture = Pyramid(recoloured(chance, scene))
    for solid in scene.solids:
        for numeral in solid.numerals:
            slope = math.hypot(*numeral.normal)
            if (
                slope > _STEEPEST_READ
                or (slope > 0.5 and chance.happens(0.5))
                or numeral.size < 8.5
            ):
                continue
            if numeral.size / 2 < min(*numeral.centre, *(picture.width - numeral.centre)):
                yield _numeral_example(chance, picture, numeral)


def _numeral_example(chance: Chance, picture: Pyramid, numeral: TrueNumeral) -> Example:
    error, angle = chance.choice([0.04, 0.07, 0.1]), chance.angle()
    if chance.happens(0.6):
        flat = np.linalg.solve(foreshortening(numeral.normal), numeral.up)
        angle = math.atan2(flat[0], -flat[1]) + chance.choice([0, math.pi]) + chance.gauss(0, 0.14)
        error *= 0.75
    text, slip = numeral.text, min(abs(chance.gauss(0, 1.3 * error)), 0.3)
    if chance.happens(0.02):
        text, slip = None, chance.uniform(0.75, 1)
    guess = slanted_box(
        numeral.centre + chance.offset(slip * numeral.size),
        numeral.size * math.exp(chance.gauss(0, 0.04 + 0.7 * error)),
        angle,
        floats(np.clip(numeral.normal + chance.offset(chance.gauss(0, 0.1)), -0.7, 0.7)),
    )
    wanted = np.zeros(networks.NUMERAL_UP.stop, np.float32)
    weights = np.ones_like(wanted)
    wanted[len(NUMERALS) if text is None else NUMERALS.index(text)] = 1
    wanted[networks.NUMERAL_MARKED] = numeral.marked
    weights[networks.NUMERAL_MARKED] = text in ("6", "9")
    wanted[networks.NUMERAL_UP] = turned(numeral.up / np.linalg.norm(numeral.up), -angle)
    weights[networks.NUMERAL_UP] = text is not None
    return standardised(picture.view(guess, NUMERAL_WINDOW)), wanted, weights
