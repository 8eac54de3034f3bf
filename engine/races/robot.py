"""A robot racer. It claims only when it has a row, and sees no hand but its own."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.deck.cards import Face, Piece, Points
from engine.deck.solver import friendly_row
from engine.game import Strength, View
from engine.moves import Move
from engine.races.course import Course
from engine.races.state import HAND_SIZE

# A robot looks for short rows, and tries longer ones only if it finds none.
_LONGEST_ROWS = {Strength.EASY: 4, Strength.MEDIUM: 5, Strength.HARD: HAND_SIZE}
_CHANCE_OF_SWAPPING = 0.5


def choose(course: Course, view: View, seat: int, strength: Strength, rng: Random) -> Move:
    wanted = view.prompt.row
    assert wanted is not None
    rows = _rows(view, wanted.targets, strength, _LONGEST_ROWS[strength])
    rows = rows or _rows(view, wanted.targets, strength, HAND_SIZE)
    if not rows:
        return _without_a_row(view, seat, rng)
    if wanted.claim:
        return wanted.claim
    points = Points(**view.board["points"])

    def appeal(target: int) -> tuple[float, int]:
        return course.worth(view.board, seat, target), points.total(rows[target])

    target = rng.choice(list(rows)) if strength is Strength.EASY else max(rows, key=appeal)
    return replace(wanted.move, data={"row": list(rows[target]), "value": target})


def _rows(
    view: View, targets: Sequence[int], strength: Strength, most_cards: int
) -> dict[int, Sequence[Piece]]:
    hand: Sequence[Face] = view.hand
    order, points = view.board["rules"]["order"], Points(**view.board["points"])
    easiest = strength is Strength.EASY
    found = {
        target: friendly_row(hand, target, order, points, most_cards=most_cards, easiest=easiest)
        for target in targets
    }
    return {target: row for target, row in found.items() if row}


def _without_a_row(view: View, seat: int, rng: Random) -> Move:
    swaps = [offer.move for offer in view.prompt.offers if offer.card is not None]
    if swaps and rng.random() < _CHANCE_OF_SWAPPING:
        return rng.choice(swaps)
    return Move("lapse" if view.prompt.seat == seat else "stuck", seat)
