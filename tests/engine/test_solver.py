from collections import Counter
from itertools import combinations_with_replacement, product

from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Puzzle, check
from engine.arithmetic.expression import Order, is_whole, steps_of, value, write, write_steps
from engine.arithmetic.hints import hint
from engine.arithmetic.solver import friendly_lines, solve


def test_published_counts_for_the_game_of_24():
    every_hand = list(combinations_with_replacement(range(1, 14), 4))
    solved = [hand for hand in every_hand if friendly_lines(Puzzle(hand, totals=range(24, 25)))]
    assert (len(every_hand), len(solved)) == (1820, 1362)
    assert sum(max(hand) <= 9 for hand in solved) == 404


def test_known_counts_for_three_dice():
    rolls = product(range(1, 7), repeat=3)
    reached = Counter(total for roll in rolls for total in solve(Puzzle(roll)))
    counts = [reached[total] for total in range(1, 10)]
    assert counts == [143, 171, 148, 147, 129, 130, 127, 124, 115]


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    dice=st.lists(st.integers(1, 6), min_size=2, max_size=4),
    ops=st.lists(st.sampled_from("+-*/"), min_size=1, unique=True),
    order=st.sampled_from(Order),
    require_one=st.booleans(),
)
def test_every_line_survives_printing_and_checking(dice, ops, order, require_one):
    puzzle = Puzzle(tuple(dice), "".join(ops), order, ops[0] if require_one else None)
    for total, line in solve(puzzle).items():
        assert check(puzzle, f"{write(line.expression, order)} = {total}").total == total
        assert check(puzzle, ", ".join(write_steps(line.expression))).total == total


def test_whole_steps_are_preferred_wherever_there_are_any():
    for roll in combinations_with_replacement(range(1, 7), 3):
        lines = solve(Puzzle(roll))
        for total in solve(Puzzle(roll), whole_steps=True):
            assert all(is_whole(value(step)) for step in steps_of(lines[total].expression))


def test_a_roll_that_needs_a_fraction_still_has_a_line():
    needs_fraction = Puzzle((1, 3, 4, 6), totals=range(24, 25))
    assert not solve(needs_fraction, whole_steps=True)
    assert write(friendly_lines(needs_fraction)[24].expression) == "6 ÷ (1 − 3 ÷ 4)"


def test_hints_give_the_dice_then_the_operation_then_the_line():
    hints = [hint(Puzzle((3, 5, 6)), level, useful_totals=[9]) for level in (1, 2, 3)]
    assert [(each.begin_with, each.operation, each.steps) for each in hints] == [
        (("3", "5"), None, ()),
        (("3", "5"), "*", ()),
        (("3", "5"), "*", ("3 × 5 = 15", "15 − 6 = 9")),
    ]
