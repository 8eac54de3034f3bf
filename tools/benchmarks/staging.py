"""Makes clips out of one photograph of dice: some with a throw in them, and most without."""

import cmath
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from hardware.simulated.scene import Arm
from hardware.simulated.sprites import draw_arm
from vision.reading import Die, Image

Clip = Iterator[Image]

_SKINS = ((182, 204, 244), (140, 176, 226), (96, 138, 194), (62, 94, 146), (42, 58, 92))
_CUT_OUT = 0.85  # The radius that holds a die, in widths of its face.


@dataclass(frozen=True)
class _Piece:
    """One of the photograph's dice, cut out and laid somewhere. A place is x + yj."""

    die: Die
    place: complex
    degrees: float = 0


class Stage:
    """Acts with the `dice` in a `photo`, at `rate` frames a second. Each act ends at rest."""

    def __init__(self, photo: Image, dice: Sequence[Die], rate: int, chance: Random) -> None:
        self._photo, self._rate, self._chance = photo, rate, chance
        self._height, self._width = photo.shape[:2]
        self._pieces = [_Piece(die, complex(*die.centre)) for die in dice]
        self._die_width = max(die.width for die in dice)
        self._skin = chance.choice(_SKINS)
        self._table = _without_dice(photo, dice)

    def lie(self) -> Clip:
        yield from self._hold(self._photo)

    def knock(self) -> Clip:
        shift, seconds = self._any_way(1, 2), self._chance.choice([0, 0.15, 0.3])
        degrees = self._chance.choice([-8, 8])
        size = self._width, self._height
        for moment in self._moments(seconds):
            matrix = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees * moment, 1)
            matrix[:, 2] += shift.real * moment, shift.imag * moment
            frame = _image(cv2.warpAffine(self._photo, matrix, size, borderMode=cv2.BORDER_REFLECT))
            yield frame
        yield from self._hold(frame)

    def lose_focus(self) -> Clip:
        blur = self._die_width * self._chance.uniform(0.2, 1.5)
        yield from self._for_a_while(
            lambda share: cv2.blur(cv2.blur(self._photo, box := (1 + int(blur * share),) * 2), box)
        )

    def switch_lights(self) -> Clip:
        dimmest = self._chance.choice([0.02, 0.08, 0.15, 0.3])
        yield from self._hold(_image(cv2.convertScaleAbs(self._photo, alpha=dimmest)))
        # The camera is dazzled until it has changed its exposure.
        for moment in self._moments(0.5):
            yield _image(cv2.convertScaleAbs(self._photo, alpha=3 - 2 * moment))
        yield from self.lie()

    def pass_sun(self) -> Clip:
        radius = round(self._die_width * self._chance.uniform(1, 4))
        glare = self._chance.uniform(1.5, 3)
        sunlit = cv2.convertScaleAbs(self._photo, alpha=glare, beta=30 * glare)
        stops = [-radius + 0j, *(piece.place for piece in self._pieces), self._width + radius + 0j]
        for start, end in pairwise(stops):
            for moment in self._moments(0.3):
                patch = np.zeros((self._height, self._width), np.uint8)
                cv2.circle(patch, _pixel(start + (end - start) * moment), radius, [255], cv2.FILLED)
                frame = _blended(self._photo, _image(sunlit), _image(cv2.blur(patch, (15, 15))))
                yield frame
            yield from self._hold(frame)

    def jolt(self) -> Clip:
        push = self._any_way(1, 2)
        slides = [
            push * cmath.rect(self._chance.uniform(0.3, 1.5), self._chance.uniform(-0.6, 0.6))
            for _ in self._pieces
        ]
        turns = [self._chance.uniform(-30, 30) for _ in self._pieces]
        for moment in self._moments(self._chance.choice([0, 0.2, 0.4])):
            frame = self._laid(
                [
                    _Piece(piece.die, piece.place + slide * moment, turn * moment)
                    for piece, slide, turn in zip(self._pieces, slides, turns, strict=True)
                ]
            )
            yield frame
        yield from self._hold(frame)

    def rest_arm(self) -> Clip:
        middle = sum(piece.place for piece in self._pieces) / len(self._pieces)
        yield from self._reach(middle - 0.2j * self._height, self._photo, self._photo, stay=1)
        yield from self.lie()

    def turn_over(self) -> Clip:
        """Turn each die to the value of the first, or the first to that of the last."""
        pieces = list(self._pieces)
        for index, piece in enumerate(self._pieces):
            before = self._laid(pieces)
            face = self._pieces[0 if index else -1].die
            pieces[index] = _Piece(face, piece.place + self._any_way(0, 0.4), 40)
            yield from self._reach(piece.place, before, self._laid(pieces))
            yield from self._hold(self._laid(pieces), self._chance.choice([0, 0.5]))
        yield from self._hold(self._laid(pieces))

    def set_down(self) -> Clip:
        yield from self._clear()
        yield from self._set_down(self._scattered())

    def set_down_by_the_wall(self) -> Clip:
        yield from self._clear()
        down = self._height - 1.2 * self._die_width
        places = (complex(across * self._width, down) for across in (0.35, 0.65))
        yield from self._set_down([_Piece(self._pieces[0].die, place) for place in places])

    def set_down_and_linger(self) -> Clip:
        """Keep a hand moving for a long time afterwards, well away from the die."""
        yield from self._clear()
        piece = _Piece(self._pieces[0].die, complex(0.25 * self._width, 0.4 * self._height))
        after, corner = self._laid([piece]), complex(0.9 * self._width, 0.8 * self._height)
        yield from self._reach(piece.place, self._table, after)
        for number in range(200):
            yield self._with_arm(after, corner + 10 * (-1) ** number)
        yield from self._hold(after)

    def set_down_in_the_dark(self) -> Clip:
        yield from self._hold(self._photo // 30, 1)
        pieces = [replace(piece, die=self._pieces[0].die) for piece in self._scattered()]
        yield from self._hold(self._laid(pieces))

    def throw_again(self) -> Clip:
        """Throw the same values, with or without a pause after picking the dice up."""
        yield from self._clear(pause=self._chance.choice([0, 0.5]))
        yield from self._throw(self._scattered(), [])

    def throw_with_a_stray(self) -> Clip:
        yield from self._clear()
        *others, stray = self._scattered()
        yield from self._throw(others, [])
        yield from self._throw([stray], others)

    def throw_and_hover(self) -> Clip:
        """Leave a hand wavering over the first die, from before it stops."""
        yield from self._clear()
        pieces = self._scattered()
        fingertips = pieces[0].place - 0.25j * self._height
        throw = list(self._throw(pieces, []))
        yield from throw[: len(throw) // 4]
        for number, frame in enumerate(throw[len(throw) // 4 :] + [throw[-1]] * 2 * self._rate):
            yield self._with_arm(frame, fingertips + 8 * (-1) ** number)
        yield from self._hold(throw[-1])

    def _set_down(self, pieces: list[_Piece]) -> Clip:
        is_carried_in_view = self._chance.random() < 0.5
        for count, piece in enumerate(pieces):
            before, after = self._laid(pieces[:count]), self._laid(pieces[: count + 1])
            yield from self._reach(
                piece.place, before, after, piece if is_carried_in_view else None
            )
            yield from self._hold(after, self._chance.choice([0, 0.5]))
        yield from self._hold(after)

    def _throw(self, pieces: list[_Piece], lying: list[_Piece]) -> Clip:
        hand = complex(self._width / 2, 0.85 * self._height)
        for moment in self._moments(0.6):
            left = (1 - moment) ** 2
            flying = [
                _Piece(
                    self._chance.choice(self._pieces).die if left > 0.1 else piece.die,
                    piece.place + (hand - piece.place) * left,
                    piece.degrees + 400 * left,
                )
                for piece in pieces
            ]
            yield self._with_arm(self._laid(lying + flying), hand + 0.3j * self._height * moment)
        yield from self._hold(self._laid(lying + pieces))

    def _clear(self, pause: float = 0.5) -> Clip:
        middle = sum(piece.place for piece in self._pieces) / len(self._pieces)
        yield from self._reach(middle, self._photo, self._table)
        yield from self._hold(self._table, pause)

    def _reach(
        self, to: complex, before: Image, after: Image, held: _Piece | None = None, stay: float = 0
    ) -> Clip:
        way_out = 1j * (1.05 * self._height - to.imag)
        for moment in self._moments(0.3):
            at = to + way_out * (1 - moment)
            tray = self._laid([replace(held, place=at)], before) if held else before
            yield self._with_arm(tray, at)
        yield from self._hold(self._with_arm(after, to), stay)
        for moment in self._moments(0.3):
            yield self._with_arm(after, to + way_out * moment)

    def _with_arm(self, tray: Image, fingertips: complex) -> Image:
        frame = tray.copy()
        draw_arm(frame, Arm(fingertips, 0, self._skin, (140, 78, 36)))
        return frame

    def _scattered(self) -> list[_Piece]:
        pieces: list[_Piece] = []
        for piece in self._pieces:
            spots = [
                complex(
                    self._width * self._chance.uniform(0.2, 0.8),
                    self._height * self._chance.uniform(0.15, 0.7),
                )
                for _ in range(12)
            ]
            spot = max(spots, key=lambda at: min((abs(at - it.place) for it in pieces), default=0))
            pieces.append(_Piece(piece.die, spot, self._chance.uniform(-30, 30)))
        return pieces

    def _laid(self, pieces: Sequence[_Piece], on: Image | None = None) -> Image:
        frame = (self._table if on is None else on).copy()
        for piece in pieces:
            radius = round(_CUT_OUT * piece.die.width)
            x, y = _pixel(piece.place)
            left, top = max(0, x - radius), max(0, y - radius)
            under = frame[top : max(0, y + radius), left : max(0, x + radius)]
            if under.size:
                matrix = cv2.getRotationMatrix2D(piece.die.centre, piece.degrees, 1)
                matrix[:, 2] += np.subtract((x - left, y - top), piece.die.centre)
                die = cv2.warpAffine(self._photo, matrix, under.shape[1::-1])
                disc = np.zeros(under.shape[:2], np.uint8)
                cv2.circle(disc, (x - left, y - top), radius - 2, [255], cv2.FILLED)
                under[:] = _blended(under, _image(die), _image(cv2.blur(disc, (5, 5))))
        return frame

    def _for_a_while(self, spoilt: Callable[[float], object]) -> Clip:
        fading = [_image(spoilt(moment)) for moment in self._moments(self._chance.choice([0, 0.3]))]
        yield from fading
        yield from self._hold(fading[-1])
        yield from reversed(fading)
        yield from self.lie()

    def _hold(self, frame: Image, seconds: float = 0.6) -> Clip:
        yield from [frame] * math.ceil(seconds * self._rate)

    def _moments(self, seconds: float) -> list[float]:
        frames = max(1, round(seconds * self._rate))
        return [frame / frames for frame in range(1, frames + 1)]

    def _any_way(self, least: float, most: float) -> complex:
        widths = self._chance.uniform(least, most)
        return cmath.rect(widths * self._die_width, self._chance.uniform(0, math.tau))


def _without_dice(photo: Image, dice: Sequence[Die]) -> Image:
    holes = np.zeros(photo.shape[:2], np.uint8)
    for die in dice:
        cv2.circle(holes, _pixel(complex(*die.centre)), round(1.15 * die.width), [255], cv2.FILLED)
    # Filling holes is slow, and is as good on a small copy.
    small, mask = (cv2.resize(each, None, fx=0.25, fy=0.25) for each in (photo, holes))
    filled = cv2.resize(cv2.inpaint(small, mask, 3, cv2.INPAINT_TELEA), photo.shape[1::-1])
    return _blended(photo, _image(filled), _image(cv2.blur(holes, (5, 5))))


def _blended(under: Image, over: Image, opacity: Image) -> Image:
    share = opacity.astype(np.float32) / 255
    return _image(cv2.blendLinear(under, over, 1 - share, share))


def _pixel(place: complex) -> tuple[int, int]:
    return round(place.real), round(place.imag)


def _image(picture: object) -> Image:
    return np.asarray(picture, np.uint8)
