"""Turns scenes into examples for each network, differently every time a scene is met."""

import math
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from tools.training.chance import Chance
from tools.training.paint import floats, polygon, within
from tools.training.scenes import recoloured
from tools.training.truth import Scene, TrueCard, TrueDie, TrueSolid
from vision import networks
from vision.crops import (
    CARD_WINDOW,
    DIE_WINDOW,
    INDEX_WINDOW,
    Floats,
    Pyramid,
    Quad,
    area,
    box,
    box_of,
    brightened,
    carry,
    overlap,
    standardised,
)
from vision.networks import BODIES, COURTS, PIP_MAP, RANKS, STRIDE
from vision.reading import Image

Example: TypeAlias = tuple[Floats, Floats, Floats]
"""A network's input, the output wanted, and how much each part of that output matters."""

_SMALLEST_SOLID = 13
_PIP_CELLS = np.arange(PIP_MAP, dtype=np.float32)


def finder_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    image = recoloured(chance, scene)
    dice, things, cards = scene.faces, scene.things, [card.corners for card in scene.cards]
    # Two mirrors that, repeated, give every quarter turn and flip.
    for turn in range(chance.randrange(8)):
        image = image[::-1] if turn % 2 else image.transpose(1, 0, 2)
        dice, things, cards = (
            [
                floats(quad * (1, -1) + (0, len(image) - 1) if turn % 2 else quad[:, ::-1])[
                    [1, 0, 3, 2]
                ]
                for quad in quads
            ]
            for quads in (dice, things, cards)
        )
    maps = _FinderMaps(len(image) // STRIDE)
    for number, face in enumerate(dice):
        maps.add_die(face, smallest=0 if number < len(scene.dice) else _SMALLEST_SOLID)
    for outline in things:
        maps.add_thing(outline)
    for number, corners in enumerate(cards):
        maps.add_card(corners, _hidden(corners, cards[number + 1 :]))
    # A whole picture has brighter parts than this piece of it, and so is lifted less.
    dimming = chance.uniform(0.45, 1) if chance.happens(0.4) else 1
    yield (brightened(image) + 2) * dimming - 2, maps.wanted, maps.weights


class _FinderMaps:
    def __init__(self, cells: int) -> None:
        self.wanted = np.zeros((networks.FINDER_MAPS, cells, cells), np.float32)
        self.weights = np.zeros_like(self.wanted)
        self.weights[[networks.DIE_SCORE, networks.CARD_SCORE, networks.CARD_COVER]] = 1
        self.weights[networks.THING_SCORE] = 1
        self._y, self._x = np.mgrid[:cells, :cells].astype(np.float32)

    def add_die(self, face: Quad, smallest: float) -> None:
        width = math.sqrt(area(face))
        if width < 1.5 * networks.DIE_WIDTHS[1]:
            taught = smallest <= width <= networks.DIE_WIDTHS[1]
            shape = [math.log(width / STRIDE)]
            for score in (networks.DIE_SCORE, networks.THING_SCORE):
                self._add(score, networks.DIE_SHAPE, face, 0.17 * width, shape, taught)

    def add_thing(self, outline: Quad) -> None:
        _, across, down, _ = box_of(outline)
        width, (smallest, largest) = math.sqrt(across * down), networks.DIE_WIDTHS
        if width < 1.5 * largest:
            taught = smallest <= width <= largest and max(across, down) < 1.35 * width
            shape = [math.log(width / STRIDE)]
            self._add(
                networks.THING_SCORE, networks.DIE_SHAPE, outline, 0.17 * width, shape, taught
            )

    def add_card(self, corners: Quad, hidden: float) -> None:
        _, width, height, angle = box_of(corners)
        smallest, largest = networks.CARD_WIDTHS
        cover = polygon(self._x.shape, floats((corners + 0.5) / STRIDE - 0.5))
        self.wanted[networks.CARD_COVER] = np.maximum(self.wanted[networks.CARD_COVER], cover)
        if width > largest:
            self.weights[networks.CARD_COVER][cover > 0] = 0
        if width < 1.5 * largest:
            taught = 0.8 * smallest <= width <= largest and hidden < 0.3
            shape = [
                math.log(width / STRIDE),
                math.log(height / STRIDE),
                math.cos(2 * angle),
                math.sin(2 * angle),
            ]
            self._add(
                networks.CARD_SCORE, networks.CARD_SHAPE, corners, 0.15 * width, shape, taught
            )

    def _add(
        self, score: int, part: slice, quad: Quad, spread: float, shape: list[float], taught: bool
    ) -> None:
        """A peak at the object's centre, or if it is not `taught`, a patch of no opinion."""
        x, y = (quad.mean(axis=0) + 0.5) / STRIDE - 0.5
        dx, dy = x - self._x, y - self._y
        distance = (dx * dx + dy * dy) / max(0.5, spread / STRIDE) ** 2
        if not taught or not (min(x, y) > -0.4 and max(x, y) < len(dx) - 0.6):
            self.weights[score][distance < 7] = 0
            return
        peak = np.exp((distance.min() - distance) / 2)
        own = (peak > self.wanted[score]) & (peak > 0.2)
        self.wanted[score] = np.maximum(self.wanted[score], peak)
        self.wanted[part][:2, own] = dx[own], dy[own]
        self.wanted[part][2:, own] = floats(shape)[:, None]
        self.weights[part][:, own] = peak[own] / peak[peak > 0.2].sum()


def die_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    picture = Pyramid(recoloured(chance, scene))
    outputs = networks.DIE_PIPS.start + PIP_MAP**2
    dice: list[TrueDie | TrueSolid] = [*scene.dice, *scene.solids[-4:]]
    for die in dice:
        width = math.sqrt(area(die.face))
        # Any smaller, a die with numerals is only a blotch, and carpets are full of those.
        least = chance.uniform(13, 24) if isinstance(die, TrueDie) else chance.uniform(22, 30)
        if width < least or not in_frame(die.face, picture, slack=0.15 * width):
            continue
        guess = rough_box(chance, die.face, chance.choice([0.04, 0.08, 0.13]))
        side = box_of(guess)[1]
        if chance.happens(0.5):
            guess = np.ascontiguousarray(guess[::-1])
        middle = carry(die.face.mean(axis=0)[None], guess, DIE_WINDOW.object)[0]
        wanted, weights = np.zeros(outputs, np.float32), np.ones(outputs, np.float32)
        wanted[networks.DIE_PLACE] = (
            *((middle + 0.5) / DIE_WINDOW.size[0] * 10 - 5),
            10 * math.log(width / side),
        )
        if isinstance(die, TrueDie):
            wanted[die.value] = 1
            wanted[networks.DIE_PIPS] = _pip_map(carry(die.pips, guess, DIE_WINDOW.object))
            base = carry(
                floats([die.face.mean(axis=0) + die.lean * side]), guess, DIE_WINDOW.object
            )
            wanted[networks.DIE_LEAN] = (base[0] - middle) / np.ptp(DIE_WINDOW.object)
        else:
            # A sign cannot be told from a numeral at this size, so either answer will do for it.
            numbered = 1 if die.kind else 0.5 * bool(die.numerals)
            wanted[[networks.NUMBERED, networks.UNKNOWN]] = numbered, 1 - numbered
            weights[networks.DIE_PIPS] = weights[networks.DIE_LEAN] = 0
        yield standardised(picture.view(guess, DIE_WINDOW)), wanted, weights
    for _ in range(1 + bool(scene.cards or scene.decoys)):
        decoy = _not_a_die(chance, scene, picture.width)
        if not any(could_be(decoy, face) for face in scene.faces):
            wanted, weights = np.zeros(outputs, np.float32), np.zeros(outputs, np.float32)
            wanted[0] = weights[networks.DIE_VALUE] = 1
            yield standardised(picture.view(decoy, DIE_WINDOW)), wanted, weights


def rough_box(chance: Chance, face: Quad, error: float) -> Quad:
    """A square at any angle, as near to a die's face as a guess at it might be."""
    width = math.sqrt(area(face))
    side = width * math.exp(chance.gauss(0, 1.3 * error))
    slip = chance.offset(width * min(0.36, abs(chance.gauss(0, 1.5 * error))))
    return box(face.mean(axis=0) + slip, side, side, chance.angle())


def _pip_map(pips: Floats) -> Floats:
    cells = (pips + 0.5) * PIP_MAP / DIE_WINDOW.size[0] - 0.5
    across, down = (np.exp(-((_PIP_CELLS - cells[:, axis, None]) ** 2) / 1.8) for axis in (0, 1))
    return floats(np.minimum(down.T @ across, 1)).ravel()


def _not_a_die(chance: Chance, scene: Scene, side: int) -> Quad:
    centre, width = chance.point(0, side), chance.scale(16, 70)
    if scene.cards and chance.happens(0.6):
        corners = chance.choice(scene.cards).corners
        width = box_of(corners)[1] * chance.scale(0.2, 1.2)
        centre = within(corners, [chance.choice([(0.5, 0.5), chance.point(0.1, 0.9)])])[0]
    elif scene.decoys and chance.happens(0.6 if scene.dice else 0.95):
        centre, width, _, _ = box_of(chance.choice(scene.decoys))
        centre, width = centre + chance.offset(0.08 * width), width * chance.uniform(0.8, 1.2)
    elif scene.dice and chance.happens(0.65):
        die = chance.choice(scene.dice)
        centre, width, _, _ = box_of(die.face)
        if width > 40 and chance.happens(0.7):
            centre, width = die.pips[chance.randrange(die.value)], width * chance.uniform(0.2, 0.45)
        elif (slope := math.hypot(*die.lean)) > 0.35:
            # The side that shows most, with pips of its own.
            edges = (die.face + np.roll(die.face, 1, axis=0)) / 2
            centre = edges[(edges @ die.lean).argmax()] + die.lean * width / 2
            width *= math.sqrt(min(slope, 1)) * chance.uniform(0.9, 1.2)
        else:
            centre = centre + chance.offset(width * chance.uniform(0.55, 1.1))
            width *= chance.uniform(0.7, 1.2)
    elif scene.solids and chance.happens(0.6):
        # One face of a large die, or the gap beside a die.
        centre, width, _, _ = box_of(chance.choice(scene.solids).face)
        part = width > 45 and chance.happens(0.6)
        centre = centre + chance.offset(width * chance.uniform(*(0, 0.4) if part else (0.6, 1)))
        width *= chance.uniform(0.25, 0.45) if part else chance.uniform(0.7, 1.1)
    return box(centre, width, width, chance.angle())


def could_be(guess: Quad, face: Quad) -> bool:
    width = math.sqrt(area(face))
    near = math.dist(guess.mean(axis=0), face.mean(axis=0)) < 0.5 * width
    return near and 0.5 < math.sqrt(area(guess)) / width < 2


def card_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    picture = Pyramid(recoloured(chance, scene))
    outputs = networks.CARD_CORNERS.stop
    for card in _whole_cards(chance, scene, picture, narrowest=34):
        centre, width, height, angle = box_of(card.corners)
        if chance.happens(0.4):
            guess = _shaken(chance, card.corners, 0.02 * width)
        else:
            error = chance.choice([0.04, 0.08])
            width, height = (side * math.exp(chance.gauss(0, error)) for side in (width, height))
            guess = box(
                centre + chance.offset(chance.gauss(0, error * width)),
                width,
                height,
                angle + chance.gauss(0, 1.4 * error),
            )
        wanted, weights = np.zeros(outputs, np.float32), np.ones(outputs, np.float32)
        wanted[BODIES.index("COURT" if card.rank in COURTS else card.rank)] = 1
        missed = carry(card.corners, guess, CARD_WINDOW.object) - CARD_WINDOW.object
        wanted[networks.CARD_CORNERS] = missed.ravel() / networks.CORNER_UNIT
        yield standardised(picture.view(guess, CARD_WINDOW)), wanted, weights
    decoy = _not_a_card(chance, scene, picture.width)
    shared = [
        overlap(decoy, card.corners) / max(area(decoy), area(card.corners)) for card in scene.cards
    ]
    if chance.happens(0.8 if scene.decoys else 0.4) and max(shared, default=0) < 0.55:
        wanted, weights = np.zeros(outputs, np.float32), np.zeros(outputs, np.float32)
        wanted[0] = weights[networks.CARD_BODY] = 1
        yield standardised(picture.view(decoy, CARD_WINDOW)), wanted, weights


def _not_a_card(chance: Chance, scene: Scene, side: int) -> Quad:
    centre, width, angle = (
        chance.point(0.2 * side, 0.8 * side),
        chance.scale(30, 120),
        chance.angle(),
    )
    if scene.decoys and chance.happens(0.8):
        decoy = max(scene.decoys, key=lambda decoy: area(decoy) * chance.random())
        centre, width, height, angle = box_of(decoy)
        if 1.1 < height / width < 1.8:
            return _shaken(chance, decoy, 0.04 * width)
    elif scene.dice and chance.happens(0.4):
        centre, width, _, angle = box_of(chance.choice(scene.dice).face)
    elif scene.cards and chance.happens(0.6):
        corners = chance.choice(scene.cards).corners
        _, width, _, angle = box_of(corners)
        centre = within(corners, [chance.point(-0.2, 1.2)])[0]
        width *= chance.scale(0.35, 1.6)
        angle += chance.choice([0, math.pi / 2])
    return box(centre, width, 1.45 * width, angle)


def index_examples(chance: Chance, scene: Scene) -> Iterator[Example]:
    picture = Pyramid(recoloured(chance, scene))
    for card in _whole_cards(chance, scene, picture, narrowest=70):
        width = box_of(card.corners)[1]
        views = [(np.roll(card.corners, turn, axis=0), card.rank) for turn in (0, 2)]
        if chance.happens(0.1):
            # Nothing to read: part-way down an edge, or off the card.
            slip = (card.corners[3] - card.corners[0]) * chance.choice([0.45, 0.55, -0.4])
            views.append((card.corners + slip, "BACK"))
        if chance.happens(0.08):
            # An ace may have only one index, and glare can bleach one away.
            bleached = _bleached(picture.view(card.corners, INDEX_WINDOW), chance)
            yield _index_example(bleached, "BACK")
        for corners, rank in views:
            guess = _shaken(chance, corners, chance.choice([0.01, 0.02, 0.03]) * width)
            guess = guess[0] + (guess - guess[0]) * math.exp(chance.gauss(0, 0.08))
            yield _index_example(picture.view(guess, INDEX_WINDOW), rank)


def _index_example(view: Image, rank: str) -> Example:
    wanted = floats([rank == other for other in RANKS])
    return standardised(view), wanted, np.ones_like(wanted)


def _bleached(view: Image, chance: Chance) -> Image:
    """The view with most of the card's corner painted the colour of its paper."""
    left, top = INDEX_WINDOW.object[0].astype(int) + 3
    corner = view[top : chance.randint(50, 70), left : chance.randint(36, 54)]
    paper = np.percentile(corner, 75, axis=(0, 1))
    corner[:] = np.clip(paper + chance.noise(*corner.shape[:2]), 0, 255)
    return view


def _whole_cards(
    chance: Chance, scene: Scene, picture: Pyramid, narrowest: float
) -> Iterator[TrueCard]:
    for number, card in enumerate(scene.cards):
        above = [other.corners for other in scene.cards[number + 1 :]] + scene.faces
        width = box_of(card.corners)[1]
        if (
            width >= narrowest
            and in_frame(card.corners, picture, 0.05 * width)
            and _hidden(card.corners, above) < 0.04
        ):
            yield TrueCard(card.rank, np.roll(card.corners, chance.choice([0, 2]), axis=0))


def _hidden(quad: Quad, above: list[Quad]) -> float:
    return sum(overlap(quad, other) for other in above) / area(quad)


def in_frame(quad: Quad, picture: Pyramid, slack: float) -> bool:
    return bool(quad.min() > -slack and quad.max() < picture.width + slack)


def _shaken(chance: Chance, quad: Quad, error: float) -> Quad:
    return floats(quad + np.clip(chance.noise(4, 2)[..., 0], -2, 2) * error)
