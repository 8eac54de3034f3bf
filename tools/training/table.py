"""Lays dice, cards and clutter on a surface, photographs them, and keeps the truth."""

import math
from dataclasses import replace

import numpy as np

from tools.training.artwork import Artwork
from tools.training.camera import photograph
from tools.training.card_sprites import print_card
from tools.training.chance import Chance
from tools.training.clutter import add_clutter
from tools.training.die_sprites import render_die
from tools.training.die_styles import DieStyle, random_style
from tools.training.dominoes import draw_domino, draw_lookalike, random_set
from tools.training.engraving import Engraving, random_engraving
from tools.training.paint import cast_shadow, floats, paste, within
from tools.training.resins import random_resin, swirled_resin
from tools.training.solid_sprites import render_solid
from tools.training.surfaces import surface
from tools.training.truth import Scene, TrueCard, TrueDie, TrueSolid
from vision.crops import UNIT_SQUARE, Floats, Quad, area, box, box_of, contains, overlap
from vision.networks import RANKS

# Aces, courts, jokers and backs are the most varied, and so get more than their share.
_RANK_WEIGHTS = [1.5, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1.8, 1.8, 1.5, 1.4, 2.2]
_KNOWN_SHAPES = {"d6": 12, "d8": 11, "d10": 18, "d100": 12, "d12": 14, "d20": 33}
_UNKNOWN_SHAPES = {"d4": 40, "d6": 45, "d8": 4, "d10": 4, "d12": 7}


class Table:
    """A scene being laid, under one lamp and one camera."""

    def __init__(self, chance: Chance, artwork: Artwork, side: int, clutter: int) -> None:
        self.chance, self.artwork, self.side = chance, artwork, side
        self.canvas = surface(chance, artwork, side)
        self.scene = Scene()
        for _ in range(clutter):
            place, loose = add_clutter(chance, artwork, self.canvas)
            self.scene.decoys.append(place)
            self.scene.things += [place] * loose
        tilt = math.radians(min(abs(chance.gauss(0, 21)), 48))
        toward = chance.offset(1)
        self.lean = toward * math.tan(tilt)
        # Near a wide lens's edge the sides show too, but with no foreshortening.
        squash = (1 - math.cos(tilt)) * chance.random() + chance.scale(0.01, 0.15)
        self.foreshortening = floats(np.eye(2) - squash * np.outer(toward, toward))
        self.shadow = chance.offset(chance.scale(0.1, 1.8))
        self.shade = chance.uniform(0.12, 0.95)
        self.margin = -math.inf
        """How far inside the picture every object's centre must lie."""
        self.finest = 72
        """The most pixels across that a die with numerals is traced at."""
        self.swirled = False
        """Whether all the dice with numerals are of two colours."""
        self.curled = False
        """Whether the ends of their digits curl in."""
        self.softness = chance.scale(0.015, 0.25)

    def finish(self, most_blur: float) -> Scene:
        above = [card.corners for card in self.scene.cards] + self.scene.faces
        self.scene.things = [
            thing
            for thing in self.scene.things
            if not any(contains(quad, thing.mean(axis=0)) for quad in above)
        ]
        self.scene.jpeg = photograph(self.chance, self.canvas, most_blur)
        return self.scene

    def _seen(self, quad: Quad) -> Quad:
        middle = self.side / 2
        return floats((quad - middle) @ self.foreshortening + middle)

    def _places(
        self, count: int, width: float, aspect: float, first: Floats, may_overlap: bool
    ) -> list[Quad]:
        """Rectangles, many of them touching a neighbour, square to it or askew."""
        chance = self.chance
        huddle, tidy = chance.random(), chance.happens(0.5)
        places = [box(first, width, width * aspect, chance.angle())]
        for _ in range(8 * count):
            if len(places) >= count:
                break
            centre, angle = chance.point(0.05 * self.side, 0.95 * self.side), chance.angle()
            if chance.happens(huddle):
                neighbour = chance.choice(places)
                gap = chance.uniform(0.2, 1) if may_overlap else 1 + chance.scale(0.004, 0.3)
                slide = chance.gauss(0, 0.15)
                step = chance.choice([(gap, slide), (-gap, slide), (slide, gap), (slide, -gap)])
                centre = within(neighbour, [np.add(step, 0.5)])[0]
                if tidy or may_overlap:
                    angle = box_of(neighbour)[3] + chance.gauss(0, 0.3 if may_overlap else 0.04)
            if min(*centre, *(self.side - centre)) < self.margin:
                continue
            place = box(centre, width, width * aspect, angle)
            if may_overlap or all(overlap(place, other) < 0.02 * area(place) for other in places):
                places.append(place)
        return [self._seen(place) for place in places]

    def deal(self, count: int, width: float, first: Floats, may_overlap: bool = False) -> None:
        chance = self.chance
        places = self._places(count, width, chance.uniform(1.33, 1.62), first, may_overlap)
        keystone = chance.offset(chance.scale(0.005, 0.24) / width)
        for flat in places:
            from_middle = flat - flat.mean(axis=0)
            corners = floats(
                flat.mean(axis=0) + from_middle / (1 + from_middle @ keystone)[:, None]
            )
            rank = chance.choices(RANKS, _RANK_WEIGHTS)[0]
            picture, mask = print_card(chance, self.artwork, rank)
            lift = width * chance.scale(0.003, 0.025)
            inner = within(corners, UNIT_SQUARE * 0.98 + 0.01)
            cast_shadow(
                self.canvas,
                inner + self.shadow * lift,
                lift,
                floats([chance.uniform(0.3, 0.85)] * 3),
            )
            paste(self.canvas, picture * chance.uniform(0.9, 1.05), mask, corners)
            self.scene.cards.append(TrueCard(rank, corners))

    def lay_tiles(self, count: int, width: float, *, dominoes: bool = True) -> None:
        """Lay dominoes, or dice that look as flat, so that only the shape tells the two apart."""
        chance, tiles = self.chance, random_set(self.chance)
        first = chance.point(0.25 * self.side, 0.75 * self.side)
        aspect = chance.uniform(1.9, 2.1) if dominoes else 1
        places = self._places(count, width, aspect, first, may_overlap=False)
        side = self.lean * width * chance.uniform(0.15, 0.4)
        for place in places:
            shadow = np.vstack([place + side, place + side + 0.3 * width * self.shadow])
            cast_shadow(self.canvas, shadow, self.softness * width, floats([self.shade] * 3))
        for place in places:
            if dominoes:
                picture, mask = draw_domino(chance, tiles)
                halves = (within(place, UNIT_SQUARE * (1, 0.5) + (0, top)) for top in (0, 0.5))
                self.scene.solids += [TrueSolid(None, half) for half in halves]
            else:
                value = chance.randint(1, 6)
                picture, mask, pips = draw_lookalike(chance, tiles, value)
                self.scene.dice.append(TrueDie(value, place, within(place, pips), side / width))
            edge = np.zeros_like(picture) + tiles.body * chance.uniform(0.4, 0.9)
            paste(self.canvas, floats(edge), mask, floats(place + side))
            paste(self.canvas, picture, mask, place)

    def roll(self, count: int, width: float, numbered: float = 0, unknown: float = 0.1) -> None:
        """Throw dice, of which the share `numbered` have no pips, and of those some are unknown."""
        chance = self.chance
        first = chance.point(0.15 * self.side, 0.85 * self.side)
        faces = self._places(count, width, 1, first, may_overlap=False)
        if chance.happens(0.85):
            cards = [card.corners for card in self.scene.cards]
            faces = [face for face in faces if not any(overlap(face, card) for card in cards)]
        styles = [random_style(chance) for _ in range(chance.choice([1, 2, len(faces) + 1]))]
        dice = [
            (face, chance.choice(styles), self.lean + chance.offset(chance.uniform(0, 0.12)))
            for face in faces
        ]
        solid = [chance.happens(numbered) for _ in dice]
        engraving = random_engraving(chance, self.artwork, self.curled) if any(solid) else None
        for (face, style, lean), rounder in zip(dice, solid, strict=True):
            self._die_shadow(
                face, replace(style, corner_sphere=1.3) if rounder else style, lean, width
            )
        # The nearer die hides the side of the one behind it.
        for n in np.argsort([face.mean(axis=0) @ self.lean for face in faces]):
            face, style, lean = dice[n]
            if chance.happens(0.025):
                self._die_beneath(face, chance.choice(styles), lean, width)
            if engraving and solid[n]:
                self._solid(face, engraving, lean, not chance.happens(unknown))
            else:
                value = chance.randint(1, 6)
                pips = self._die(face, style, value, lean, width)
                self.scene.dice.append(TrueDie(value, face, pips, lean))

    def _die_beneath(self, face: Quad, style: DieStyle, lean: Floats, width: float) -> None:
        chance = self.chance
        centre, _, _, angle = box_of(face)
        centre = centre + lean * width * 0.9 + chance.offset(width * chance.uniform(0.1, 0.4))
        lower = box(floats(centre), 0.93 * width, 0.93 * width, angle + chance.uniform(0.2, 1.37))
        self._die(lower, style, chance.randint(1, 6), lean, width)
        shadow = face + lean * width * 0.9 + 0.1 * width * self.shadow
        cast_shadow(self.canvas, shadow, 0.08 * width, floats([chance.uniform(0.4, 0.9)] * 3))

    def _solid(self, place: Quad, engraving: Engraving, lean: Floats, known: bool) -> None:
        chance = self.chance
        shapes = _KNOWN_SHAPES if known else _UNKNOWN_SHAPES
        shape = chance.choices(list(shapes), list(shapes.values()))[0]
        centre, width = place.mean(axis=0), math.sqrt(area(place))
        if shape == "d6":
            width *= 0.85
        else:
            centre, width = centre + 0.4 * width * lean, width * chance.uniform(0.86, 1)
        light = floats([*-self.shadow, 1]) / math.hypot(*self.shadow, 1)
        pixels = min(max(1.3 * width, 30), self.finest)
        resin = swirled_resin(chance) if self.swirled else random_resin(chance)
        lean = floats(np.clip(lean, -0.7, 0.7))
        sprite = render_solid(chance, shape, known, engraving, resin, lean, light, pixels)
        base = centre + width * (0.85 * sprite.outline + 0.1 * self.shadow)
        cast_shadow(self.canvas, base, 0.07 * width, floats([chance.uniform(0.4, 1)] * 3))
        paste(self.canvas, sprite.picture, sprite.mask, floats(centre + width * sprite.bounds))
        numerals = tuple(
            replace(numeral, centre=centre + width * numeral.centre, size=width * numeral.size)
            for numeral in sprite.numerals
        )
        face = box(floats(centre), width, width, 0)
        self.scene.solids.append(TrueSolid(shape if known else None, face, numerals))

    def _die_shadow(self, face: Quad, style: DieStyle, lean: Floats, width: float) -> None:
        cut = min(0.3, max(0.3 * style.edge_radius, 0.75 * (1.73 - style.corner_sphere)))
        octagon = [
            (x, y) for a in (cut, 1 - cut) for b in (0.03, 0.97) for x, y in ((a, b), (b, a))
        ]
        base = within(face, octagon) + lean * width * 0.9
        passed = floats(self.shade + (1 - self.shade) * style.translucency * 0.8 * style.body)
        cast_shadow(
            self.canvas,
            np.vstack([base, base + self.shadow * width]),
            self.softness * width,
            passed,
        )
        cast_shadow(self.canvas, base, 0.07 * width, floats([self.chance.uniform(0.45, 1)] * 3))

    def _die(self, face: Quad, style: DieStyle, value: int, lean: Floats, width: float) -> Floats:
        """Draw a die with pips, and return where those on its top are."""
        into_face = np.linalg.inv(floats([face[1] - face[0], face[3] - face[0]])) * width
        light = floats([*(-self.shadow @ into_face), 1])
        light /= np.linalg.norm(light)
        pixels = min(max(1.3 * width, 22), max(44, 0.7 * width))
        # Seen from further over, a side would look more like the top than the top does.
        lean = floats(np.clip(lean @ into_face, -0.88, 0.88))
        sprite = render_die(self.chance, style, value, lean, light, pixels)
        paste(self.canvas, sprite.picture, sprite.mask, within(face, sprite.bounds))
        return within(face, sprite.pips)
