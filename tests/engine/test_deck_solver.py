"""The deck's solver, against a plain brute force that shares none of its code."""

import re
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random

import pytest

from engine.arithmetic.expression import Order, is_whole, steps_of, value
from engine.deck.cards import Points, face_of
from engine.deck.long_rows import rows_making
from engine.deck.rows import expression_of, is_row, symbols
from engine.deck.solver import USUAL_BUDGET, best_rows, friendly_row, most_points, whole_hand_row
from engine.deck.standard import STANDARD_DECK

ODD_POINTS = Points(digit=9, add=30, subtract=0, multiply=4, divide=9)
NUMBER = "(0|[1-9][0-9]?[0-9]?)"
ROW = re.compile(f"{NUMBER}([-+*/]{NUMBER})+")


@cache
def every_row(hand):
    """Every order of every choice of cards, each either way up."""
    rows = {
        "".join(ends)
        for size in range(3, len(hand) + 1)
        for cards in set(permutations(hand, size))
        for ends in product(cards[0][0], *cards[1:-1], cards[-1][0])
    }
    return sorted(filter(ROW.fullmatch, rows))


def work_out(row, order):
    """What the row makes, and whether every step was whole."""
    items = [int(each) if each.isdigit() else each for each in re.split("([-+*/])", row)]
    whole = True
    for signs in ("*/", "+-") if order is Order.STANDARD else ("+-*/",):
        while places := [at for at in range(1, len(items), 2) if items[at] in signs]:
            a, sign, b = items[places[0] - 1 : places[0] + 2]
            if sign == "/" and b == 0:
                return None, False
            result = Fraction(a, b) if sign == "/" else {"+": a + b, "-": a - b, "*": a * b}[sign]
            whole = whole and result >= 0 and result.denominator == 1
            items[places[0] - 1 : places[0] + 2] = [result]
    return items[0], whole


@cache
def brute_force(hand, order):
    """For each whole number made, its rows and whether each is in whole steps."""
    found = {}
    for row in every_row(hand):
        total, whole = work_out(row, order)
        if total is not None and total >= 0 and total.denominator == 1:
            found.setdefault(int(total), []).append((row, whole))
    return found


def checked(row, hand, target, order):
    """Whether the row is in whole steps, once the game's own parser has accepted it."""
    assert is_row(row)
    spare = list(hand)
    for piece in row:
        spare.remove(piece if piece[0].isdigit() else piece[::-1])
    expression = expression_of(row, order)
    assert value(expression) == target
    return all(is_whole(value(step)) for step in steps_of(expression))


def dealt(size, seed, digits="0123456789", operations="+-*/"):
    rng = Random(seed)
    return tuple(rng.choice(digits) + rng.choice(operations) for _ in range(size))


HANDS = [
    *(dealt(size, seed) for size in (3, 4, 5, 6) for seed in range(4)),
    dealt(7, 1),
    dealt(7, 2, digits="0127", operations="-/"),
    dealt(6, 3, digits="001"),
    dealt(5, 4, operations="/"),
    dealt(7, 5, operations="*/"),
    ("2*",) * 7,
    ("0+",) * 4,
    ("0/",) * 3,
    ("0+", "0*", "0-", "0/", "0+", "0+", "5/"),
]
each_hand = pytest.mark.parametrize("hand", HANDS, ids=" ".join)
each_order = pytest.mark.parametrize("order", Order)


@each_hand
@each_order
@pytest.mark.parametrize(("points", "most_cards"), [(Points(), 7), (ODD_POINTS, 7), (Points(), 4)])
def test_best_rows_reach_every_target_with_most_points(hand, order, points, most_cards):
    expected = {
        target: max(scores)
        for target, rows in sorted(brute_force(hand, order).items())
        if 1 <= target <= 100
        and (scores := [(points.total(r), whole) for r, whole in rows if len(r) <= most_cards])
    }
    found = best_rows(hand, order, points, most_cards)
    assert list(found) == list(expected)
    for target, row in found.items():
        assert (points.total(row), checked(row, hand, target, order)) == expected[target]


@each_hand
@each_order
@pytest.mark.parametrize("most_cards", [5, 7])
def test_friendly_rows_are_whole_first_then_shortest_or_richest(hand, order, most_cards):
    for target in [*range(1, 101, 3), 0, 126]:
        rows = [
            each for each in brute_force(hand, order).get(target, []) if len(each[0]) <= most_cards
        ]
        easy, rich = (
            friendly_row(hand, target, order, ODD_POINTS, most_cards=most_cards, easiest=easiest)
            for easiest in (True, False)
        )
        if not rows:
            assert easy is rich is None
            continue
        assert (checked(easy, hand, target, order), -len(easy)) == max(
            (whole, -len(row)) for row, whole in rows
        )
        assert (checked(rich, hand, target, order), ODD_POINTS.total(rich)) == max(
            (whole, ODD_POINTS.total(row)) for row, whole in rows
        )


def test_the_easiest_row_has_small_numbers():
    hand = ["9+", "3-", "4-", "2+", "1+"]
    assert symbols(friendly_row(hand, 6, Order.STANDARD, Points(), easiest=True)) in ("4+2", "2+4")


def test_an_order_given_by_name_spoils_no_later_answer():
    hand = ["2+", "3+", "4*", "9+", "9*"]  # From left to right, 2 + 3 × 4 would be 20.
    for order in ("standard", Order.STANDARD):
        assert friendly_row(hand, 20, order, Points(), easiest=True) is None
        assert whole_hand_row(hand, 20, order, Random(0), USUAL_BUDGET) is None


@each_hand
@each_order
def test_up_to_seven_cards_no_puzzle_is_missed(hand, order):
    made = {
        target: max(wholes)
        for target, rows in brute_force(hand, order).items()
        if (wholes := [whole for row, whole in rows if len(row) == len(hand)])
    }
    rng = Random(0)
    for target in [*rng.sample(sorted(made), min(3, len(made))), max(made, default=0), 0, 97]:
        row = whole_hand_row(hand, target, order, rng, USUAL_BUDGET)
        if target in made:
            assert len(row) == len(hand)
            assert checked(row, hand, target, order) == made[target]
        else:
            assert row is None

    puzzle = whole_hand_row(hand, None, order, rng, USUAL_BUDGET)
    assert (puzzle is None) == (not made)
    if puzzle:
        total = value(expression_of(puzzle, order))
        assert len(puzzle) == len(hand)
        assert (checked(puzzle, hand, total, order), -max(total, 100)) == max(
            (whole, -max(target, 100)) for target, whole in made.items()
        )


@each_order
@pytest.mark.parametrize("size", [8, 9, 10, 11])
def test_a_long_puzzle_is_friendly_and_can_be_solved(size, order):
    rng = Random(size)
    for _ in range(5):
        hand = [face_of(card) for card in rng.sample(STANDARD_DECK.cards, size)]
        puzzle = whole_hand_row(hand, None, order, rng, USUAL_BUDGET)
        target = value(expression_of(puzzle, order))
        assert 0 <= target <= 100
        assert checked(puzzle, hand, target, order)
        answer = whole_hand_row(hand, target, order, rng, USUAL_BUDGET)
        assert len(answer) == len(puzzle) == size
        checked(answer, hand, target, order)


@each_hand
@each_order
def test_the_search_for_long_rows_passes_over_no_row_in_whole_steps(hand, order):
    """Times zero is the exception: the other side could then be anything."""
    targets = sorted(
        target
        for target, rows in brute_force(hand, order).items()
        if any(whole and len(row) == len(hand) and "*0" not in row for row, whole in rows)
    )
    for target in targets[::-1][:: len(targets) // 20 + 1]:
        row = next(rows_making(hand, [target], order, Random(0), USUAL_BUDGET))
        assert (len(row), work_out(row, order)[0]) == (len(hand), target)


def test_puzzles_vary_with_the_seed_and_nothing_else():
    hand = dealt(9, 0)
    rows = [whole_hand_row(hand, None, Order.STANDARD, Random(n), USUAL_BUDGET) for n in range(9)]
    assert len(set(rows)) > 5
    assert whole_hand_row(hand[::-1], None, Order.STANDARD, Random(0), USUAL_BUDGET) == rows[0]


@pytest.mark.parametrize("size", [5, 11])
@pytest.mark.parametrize("target", [None, 20])
def test_the_search_stops_when_the_budget_is_spent(size, target):
    assert whole_hand_row(dealt(size, 1), target, Order.STANDARD, Random(0), 0) is None


@pytest.mark.parametrize("hand", [[], ["3+"], ["3+", "4*"]])
def test_fewer_than_three_cards_make_nothing(hand):
    assert best_rows(hand) == {}
    assert whole_hand_row(hand, None, Order.STANDARD, Random(0), USUAL_BUDGET) is None
    assert most_points(hand, Points()) == 0


@each_hand
@pytest.mark.parametrize("points", [Points(), ODD_POINTS])
def test_most_points(hand, points):
    scores = [points.total(row) for row in every_row(hand) if len(row) == len(hand)]
    assert most_points(hand, points) == max(scores, default=0)


def test_eleven_cards_carry_at_most_five_operations():
    assert most_points(["3/"] * 4 + ["4*"] * 3 + ["5+"] * 4, Points()) == 4 * 25 + 20 + 6 * 5
