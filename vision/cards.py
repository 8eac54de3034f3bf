"""Looks closely at each place where a playing card might be."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision import networks
from vision.crops import (
    CARD_WINDOW,
    INDEX_WINDOW,
    Floats,
    Pyramid,
    Quad,
    area,
    box_of,
    carry,
    overlap,
    standardised,
)
from vision.finder import Cover, Guess
from vision.networks import BODIES, COURTS, RANKS, Network, softmax
from vision.reading import Card, Reading

_BODY_OF_RANK = [BODIES.index("COURT" if rank in COURTS else rank) for rank in RANKS]
_ILLEGIBLE = RANKS.index("BACK")
_MOST_LOOKS = 4
_SMALLEST = 60  # Pixels across; the index of a smaller card is too few pixels to be sure of.


@dataclass(frozen=True)
class _Outline:
    """`body` gives the chance of each of `BODIES`; `settled` is whether two looks agreed."""

    corners: Quad
    body: Floats
    settled: bool


class CardReader:
    def __init__(self, models: Path) -> None:
        self._card = Network(models / "card.onnx")
        self._index = Network(models / "index.onnx")

    def read(self, picture: Pyramid, guesses: list[Guess], covers: list[Cover]) -> Reading:
        outlines: list[Quad] = []
        cards = []
        suspects = []
        trays = []
        for guess in guesses:
            if _is_taken(guess.outline, outlines):
                continue
            outline = self._fit(picture, guess.outline)
            evidence = (1 - outline.body[0]) * min(1, guess.score / 0.3)
            if evidence > 0.5:
                if not _is_taken(outline.corners, outlines):
                    card = self._identify(picture, outline)
                    if card.rank == "BACK" and _is_tray(outline.corners, outlines, picture):
                        trays.append(outline.corners)
                    else:
                        outlines.append(outline.corners)
                        cards.append(card)
            elif evidence > 0.25 or guess.score > 0.6:
                suspects.append(guess.outline)
        sure = (
            all(card.sure for card in cards)
            and all(
                _is_taken(suspect, outlines) or _is_tray(suspect, outlines, picture)
                for suspect in suspects
            )
            and not _any_overlap(outlines)
            and not any(
                _is_unexplained(cover, outlines + _in_range(trays, cover)) for cover in covers
            )
        )
        cards.sort(key=lambda card: np.mean(card.corners, axis=0).tolist())
        return Reading(cards=tuple(cards), sure=sure)

    def _fit(self, picture: Pyramid, corners: Quad) -> _Outline:
        """Moves the corners onto the card's own, looking from each end in turn."""
        bodies: list[Floats] = []
        settled = False
        while len(bodies) < _MOST_LOOKS and not settled:
            output = self._card(standardised(picture.view(corners, CARD_WINDOW)))
            bodies.append(softmax(output[networks.CARD_BODY]))
            missed = output[networks.CARD_CORNERS].reshape(4, 2) * np.float32(networks.CORNER_UNIT)
            moved = carry(CARD_WINDOW.object + missed, CARD_WINDOW.object, corners)
            if bodies[-1][0] > 0.98 or not cv2.isContourConvex(moved):
                return _Outline(corners, bodies[-1], settled=False)
            corners = np.roll(moved, 2, axis=0)
            settled = len(bodies) > 1 and float(np.abs(missed).max()) < 2.5
        return _Outline(corners, np.mean(bodies[-2:], axis=0), settled)

    def _identify(self, picture: Pyramid, outline: _Outline) -> Card:
        """Weighs three witnesses: the index at each end, and the pips or picture between."""
        ends = np.array(
            [
                softmax(self._index(standardised(picture.view(corners, INDEX_WINDOW))))
                for corners in (outline.corners, np.roll(outline.corners, 2, axis=0))
            ]
        )
        body = outline.body[_BODY_OF_RANK]
        # An illegible index counts only a little against any rank, and no witness has a veto.
        by_index = ends + 0.1 * ends[:, [_ILLEGIBLE]] + 0.003
        chances = by_index.prod(axis=0) * (body + 0.01)
        best = int(chances.argmax())
        sure = (
            chances[best] > 0.97 * chances.sum()
            and body[best] > 0.5
            and ends[:, best].max() > 0.8
            and (RANKS[best] not in COURTS or ends[:, best].min() > 0.4)
            and outline.settled
            and _is_in_plain_view(outline.corners, picture)
        )
        a, b, c, d = ((float(x), float(y)) for x, y in outline.corners)
        return Card(RANKS[best], (a, b, c, d), bool(sure))


def _is_in_plain_view(corners: Quad, picture: Pyramid) -> bool:
    width = box_of(corners)[1]
    beyond = max(-corners.min(), (corners - (picture.width, picture.height)).max())
    return bool(width >= _SMALLEST and beyond < 0.12 * width)


def _is_tray(back: Quad, cards: list[Quad], picture: Pyramid) -> bool:
    """A tray with a pale rim looks like a card's back, but fills the view or holds cards."""
    return area(back) > 0.6 * picture.width * picture.height or any(
        area(back) > 2 * area(card) and overlap(back, card) > 0.5 * area(card) for card in cards
    )


def _is_taken(outline: Quad, taken: list[Quad]) -> bool:
    return sum(overlap(outline, other) for other in taken) > 0.6 * area(outline)


def _any_overlap(outlines: list[Quad]) -> bool:
    """Where one card lies on another, a third may be hidden."""
    return any(
        overlap(outline, other) > 0.08 * area(outline)
        for number, outline in enumerate(outlines)
        for other in outlines[:number]
    )


def _in_range(outlines: list[Quad], cover: Cover) -> list[Quad]:
    """Those small enough, at this cover's zoom, for the finder to take for cards."""
    widest = 2 * networks.CARD_WIDTHS[1] / networks.STRIDE * cover.cell
    return [outline for outline in outlines if box_of(outline)[1] < widest]


def _is_unexplained(cover: Cover, outlines: list[Quad]) -> bool:
    """Whether there is card outside all those found: one cut off, or peeping from under another."""
    left_over = (cover.chances > 0.8).astype(np.uint8)
    for outline in outlines:
        cells = (outline + 0.5) / cover.cell - 0.5
        border = np.round(cells * 16).astype(np.int32)
        cv2.fillConvexPoly(left_over, border, (0,), shift=4)
        cv2.polylines(left_over, [border], True, (0,), thickness=2, shift=4)
    solid = cv2.erode(left_over, np.ones((2, 2), np.uint8), borderValue=(0,))
    return int(solid.sum()) >= 3
