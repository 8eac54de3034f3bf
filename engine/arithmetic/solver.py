"""Finds every total that a roll can make, each by its easiest line."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from engine.arithmetic.expression import Calculation, Expression, Number, calculate, is_whole
from engine.arithmetic.puzzle import Puzzle

OPERATION_EFFORT = {"+": 10, "-": 14, "*": 18, "/": 26}
"""How hard a child finds each operation, in the units of `Line.effort`."""

_NOT_WHOLE_EFFORT = 1_000_000


class Line(NamedTuple):
    """A way to a total. `effort` ranks lines for a child: small numbers and adding come first."""

    effort: int
    expression: Expression


_Lines: TypeAlias = dict[tuple[Number, bool], Line]
"""The easiest line for each result, kept apart by whether it uses the required operation."""


def solve(puzzle: Puzzle, *, whole_steps: bool = False) -> dict[int, Line]:
    """Each total that can be reached, in order. `whole_steps` bars fractions and negatives."""
    lines = _lines(tuple(sorted(puzzle.dice)), puzzle.ops, puzzle.required, whole_steps)
    uses_required = puzzle.required is not None
    return {
        total: lines[total, uses_required]
        for total in puzzle.totals
        if (total, uses_required) in lines
    }


def friendly_lines(puzzle: Puzzle) -> dict[int, Line]:
    """The lines in whole steps, or the others if there are none. Empty if no total is legal.

    The full search is many times slower, and this way runs only when few operations are in play.
    """
    return solve(puzzle, whole_steps=True) or solve(puzzle)


@lru_cache(maxsize=512)
def _lines(numbers: tuple[int, ...], ops: str, required: str | None, whole_steps: bool) -> _Lines:
    if len(numbers) == 1:
        return {(numbers[0], False): Line(0, numbers[0])}
    best: _Lines = {}
    for one, other in _splits(numbers):
        lefts = _lines(one, ops, required, whole_steps)
        rights = _lines(other, ops, required, whole_steps)
        for operation in ops:
            # The other order of + and × comes with the mirrored split, and adds nothing.
            if operation not in "+*" or (len(one), other) >= (len(other), one):
                _combine(best, lefts, operation, rights, operation == required, whole_steps)
    return best


def _combine(
    best: _Lines, lefts: _Lines, operation: str, rights: _Lines, required: bool, whole_steps: bool
) -> None:
    for (left, left_uses), left_line in lefts.items():
        for (right, right_uses), right_line in rights.items():
            if operation == "/" and (right == 0 or (whole_steps and left % right)):
                continue
            result = calculate(left, operation, right)
            whole = is_whole(result)
            if whole_steps and not whole:
                continue
            effort = left_line.effort + right_line.effort + OPERATION_EFFORT[operation]
            effort += int(result) if whole else _NOT_WHOLE_EFFORT
            key = (result, required or left_uses or right_uses)
            if key not in best or effort < best[key].effort:
                expression = Calculation(left_line.expression, operation, right_line.expression)
                best[key] = Line(effort, expression)


def _splits(numbers: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Each distinct way to part the numbers into a left and a right group, long lefts first."""
    for size in range(len(numbers) - 1, 0, -1):
        for left in dict.fromkeys(combinations(numbers, size)):
            right = list(numbers)
            for number in left:
                right.remove(number)
            yield left, tuple(right)
