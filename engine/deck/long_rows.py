"""Searches for a row of all the cards, in hands too large for every row to be tried."""

from collections.abc import Iterator, Sequence
from random import Random

from engine.arithmetic.expression import Order
from engine.deck.cards import Face
from engine.deck.reach import assess, operation_counts
from engine.deck.rows import LONGEST_NUMBER, is_row

_STEPS_PER_RANDOM_ROW = 50


def random_rows(hand: Sequence[Face], rng: Random, budget: int) -> Iterator[str]:
    """Rows of all the cards, laid at random until the budget is spent."""
    cards = sorted(hand)
    for _ in range(budget // _STEPS_PER_RANDOM_ROW):
        rng.shuffle(cards)
        count = rng.choice(operation_counts(len(cards)))
        numbers = [face[0] for face in cards[count : 2 * count + 1]]
        places = list(range(count + 1)) * (LONGEST_NUMBER - 1)
        spare = cards[2 * count + 1 :]
        for place, face in zip(rng.sample(places, len(spare)), spare, strict=True):
            numbers[place] += face[0]
        steps = zip(cards[:count], numbers[1:], strict=True)
        row = numbers[0] + "".join(face[1] + number for face, number in steps)
        if is_row(row):
            yield row


def rows_making(
    hand: Sequence[Face], target: int, order: Order, rng: Random, budget: int
) -> Iterator[str]:
    return (row for row in random_rows(hand, rng, budget) if assess(row, order)[0] == target)
