"""Looks closely at each place where a playing card might be."""

import math
from collections.abc import Iterator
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
    Window,
    area,
    box,
    box_of,
    carry,
    overlap,
    standardised,
)
from vision.finder import Guess
from vision.networks import BODIES, COURTS, RANKS, Network, softmax
from vision.reading import Card, Image, Reading

_BODY_OF_RANK = [BODIES.index("COURT" if rank in COURTS else rank) for rank in RANKS]
_ILLEGIBLE, _JOKER = RANKS.index("BACK"), RANKS.index("JOKER")
_MIDDLE = Window((96, 144), across=(0.2, 0.8), down=(0.2, 0.8))
_MOST_LOOKS = 4
_UNMISTAKABLE = 0.98
_SETTLED = 2.5  # Pixels of the window; corners that move less than this have been found.
_SMALLEST = 60  # Pixels across; the index of a smaller card is too small to be sure of.
_SQUAREST, _LONGEST = 1.1, 1.95  # Any other shape is two cards that overlap.
# Evidence runs from 0 to 1. Between these two, no card is reported but one may be there.
_SUSPECTED, _BELIEVED = 0.42, 0.62
_FINDER_SHARE = 0.4


@dataclass(frozen=True)
class _Outline:
    corners: Quad
    body: Floats
    """The chance of each of `BODIES`."""
    settled: bool


@dataclass(frozen=True)
class _Candidate:
    corners: Quad
    rank: str
    sure: bool
    evidence: float

    def as_card(self) -> Card:
        a, b, c, d = ((float(x), float(y)) for x, y in self.corners)
        return Card(self.rank, (a, b, c, d), self.sure)


class CardReader:
    """Reads the playing cards at the places that the finder suggests."""

    def __init__(self, models: Path) -> None:
        self._card = Network(models / "card.onnx")
        self._index = Network(models / "index.onnx")

    def read(self, picture: Pyramid, guesses: list[Guess]) -> Reading:
        candidates: list[_Candidate] = []
        for guess in guesses:
            known = [each for each in candidates if each.sure and each.rank != "BACK"]
            if not _is_taken(guess.outline, known) and (new := self._examine(picture, guess)):
                candidates.append(new)
        faces = [each for each in candidates if each.sure and each.rank != "BACK"]
        cards: list[_Candidate] = []
        sure = True
        for candidate in sorted(candidates, key=lambda each: (not each.sure, -each.evidence)):
            if not (
                _is_taken(candidate.corners, cards) or _is_furniture(candidate, faces, picture)
            ):
                sure &= candidate.sure
                if candidate.evidence > _BELIEVED:
                    cards.append(candidate)
        cards.sort(key=lambda card: card.corners.mean(axis=0).tolist())
        return Reading(cards=tuple(card.as_card() for card in cards), sure=sure)

    def read_close_up(self, picture: Pyramid) -> Reading:
        """Look for one face that fills the picture, which the finder can take for a tray."""
        size = np.array([picture.width, picture.height], np.float32)
        width, angle = 0.7 * float(size.min()), math.pi / 2 * (picture.width > picture.height)
        found = self.read(
            picture, [Guess(0.3, box(size / np.float32(2), width, 1.4 * width, angle))]
        )
        is_face = found.sure and all(card.rank != "BACK" for card in found.cards)
        return found if is_face else Reading()

    def _examine(self, picture: Pyramid, guess: Guess) -> _Candidate | None:
        for outline in self._fits(picture, guess.outline):
            presence = 1 - float(outline.body[0])
            evidence = _FINDER_SHARE * guess.score + (1 - _FINDER_SHARE) * presence
            if evidence < _SUSPECTED and guess.score < _BELIEVED:
                return None
            ends = self._read_indices(picture, outline.corners)
            rank, clear = _identify(outline.body, ends, outline.corners)
            # Two plain indices, each where it should be, vouch for the corners.
            if clear and rank != "BACK" and ends[:, RANKS.index(rank)].min() > _UNMISTAKABLE:
                break
        if rank == "BACK" or not clear:
            # Any patterned thing passes for a back, so the finder's wider view must agree.
            evidence = min(evidence, guess.score + (0.35 if presence > 0.95 else 0.2))
        sure = clear and evidence > _BELIEVED and outline.settled
        sure = sure and _is_in_plain_view(outline.corners, picture)
        return _Candidate(outline.corners, rank, sure, evidence)

    def _fits(self, picture: Pyramid, corners: Quad) -> Iterator[_Outline]:
        """Move the corners onto the card's own, looking from each end in turn.

        The last outline is the best. A first look that leaves little doubt is offered before it.
        """
        bodies: list[Floats] = []
        settled = False
        while len(bodies) < _MOST_LOOKS and not settled:
            output = self._card(standardised(picture.view(corners, CARD_WINDOW)))
            bodies.append(softmax(output[networks.CARD_BODY]))
            missed = output[networks.CARD_CORNERS].reshape(4, 2) * np.float32(networks.CORNER_UNIT)
            moved = carry(CARD_WINDOW.object + missed, CARD_WINDOW.object, corners)
            if bodies[-1][0] > _UNMISTAKABLE or not cv2.isContourConvex(moved):
                yield _Outline(corners, bodies[-1], settled=False)
                return
            corners, move = np.roll(moved, 2, axis=0), float(np.abs(missed).max())
            if len(bodies) > 1:
                settled = move < _SETTLED
            elif move < 2 * _SETTLED and bodies[0].max() > _UNMISTAKABLE:
                yield _Outline(corners, bodies[0], settled=True)
        yield _Outline(corners, np.mean(bodies[-2:], axis=0), settled)

    def _read_indices(self, picture: Pyramid, corners: Quad) -> Floats:
        """The chance of each of `RANKS` at each end of a card."""
        views = (picture.view(end, INDEX_WINDOW) for end in (corners, corners[[2, 3, 0, 1]]))
        scores = self._index.each(np.array([standardised(view) for view in views]))
        return np.array([softmax(end) for end in scores])


def _identify(bodies: Floats, ends: Floats, corners: Quad) -> tuple[str, bool]:
    """The rank, and whether three witnesses agree: each end's index, and what lies between."""
    body, ends = bodies[_BODY_OF_RANK], ends.copy()
    # Many a joker has nothing in its corners.
    ends[:, _JOKER] += 0.9 * ends[:, _ILLEGIBLE]
    # An illegible index counts only a little against any rank, and no witness has a veto.
    by_index = ends + 0.1 * ends[:, [_ILLEGIBLE]] + 0.003
    chances = by_index.prod(axis=0) * (body + 0.01)
    best = int(chances.argmax())
    _, width, height, _ = box_of(corners)
    is_long = height > 1.7 * width
    agreed = (
        chances[best] > 0.97 * chances.sum()
        and body[best] > 0.5
        and ends[:, best].max() > 0.6
        # A portrait does not say which court it is, so both indices must.
        and (RANKS[best] not in COURTS or ends[:, best].min() > 0.4)
        # An index of another rank is on another card, which the outline has taken in.
        # In an outline that is long for a card, a hint of one is enough.
        and np.delete(ends, [best, _ILLEGIBLE, _JOKER], axis=1).max() < (0.35 if is_long else 0.7)
        # A joker needs no index, so only its shape tells it from a domino.
        and not (best == _JOKER and is_long)
    )
    return RANKS[best], bool(agreed)


def _is_in_plain_view(corners: Quad, picture: Pyramid) -> bool:
    _, width, height, _ = box_of(corners)
    beyond = max(-corners.min(), (corners - (picture.width, picture.height)).max())
    return bool(
        width >= _SMALLEST and beyond < 0.12 * width and _SQUAREST < height / width < _LONGEST
    )


def _is_taken(outline: Quad, cards: list[_Candidate]) -> bool:
    return sum(overlap(outline, card.corners) for card in cards) > 0.6 * area(outline)


def _is_furniture(candidate: _Candidate, faces: list[_Candidate], picture: Pyramid) -> bool:
    """Say whether a back is really a tray, a mat or a label, which are the wrong size."""
    if candidate.rank != "BACK":
        return False
    size = area(candidate.corners)
    if any(_lies_on(face.corners, candidate.corners) for face in faces):
        return True
    if faces:
        return not any(0.4 < size / area(face.corners) < 2.5 for face in faces)
    share = size / (picture.width * picture.height)
    return share > 0.6 or (share > 0.15 and _is_plain(picture.view(candidate.corners, _MIDDLE)))


def _lies_on(card: Quad, other: Quad) -> bool:
    return overlap(card, other) > 0.95 * area(card)


def _is_plain(view: Image) -> bool:
    """Whether most of it is flat colour, whatever lies on the rest."""
    grey = cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return bool(np.median(np.abs(grey[:, 2:] - grey[:, :-2])) < 0.03 * grey.mean() + 1)
