"""Every row that a hand can lay, and what each makes.

Rows are plain symbols here, like `12*4-7`, and arithmetic is on integers over a common
denominator, which is exact and many times quicker than `Fraction`.
"""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from engine.arithmetic.expression import Order
from engine.arithmetic.solver import OPERATION_EFFORT
from engine.deck.cards import Face
from engine.deck.rows import LONGEST_NUMBER

NOT_WHOLE = 10**15
"""The effort of a row with a fraction or a negative number on the way: more than any other's."""

WHOLE_NUMBERS = range(10**12)
"""Eleven cards make nothing larger."""

_STEP = re.compile(r"([-+*/])([0-9]+)")

_Working: TypeAlias = tuple[int, int, int, str]
"""A row so far: its finished terms, its last term, the denominator of both, and its symbols."""

_Numbers: TypeAlias = list[tuple[int, str]]
"""Numbers, each with its digits."""


class Play(NamedTuple):
    """Which digits and operations are up, each sorted. All its rows score the same."""

    digits: str
    operations: str

    @property
    def size(self) -> int:
        return len(self.digits) + len(self.operations)


class Reach:
    """The rows of each play that make one of `targets`, worked out when first asked for."""

    def __init__(self, order: Order, targets: Container[int]) -> None:
        self._order = order
        self._targets = targets
        self._beginnings: dict[tuple[str, str], list[_Working]] = {}
        self._rows: dict[Play, dict[int, list[str]]] = {}

    def rows(self, play: Play) -> dict[int, list[str]]:
        if play not in self._rows:
            found: dict[int, list[str]] = {}
            targets = self._targets
            for done, term, under, row in self._workings(*play):
                if (done + term) % under == 0 and (total := (done + term) // under) in targets:
                    found.setdefault(total, []).append(row)
            self._rows[play] = found
        return self._rows[play]

    def _workings(self, digits: str, operations: str) -> list[_Working]:
        if not operations:
            return [(0, number, 1, written) for number, written in _numbers_of(digits)]
        workings: list[_Working] = []
        for rest, numbers in _last_numbers(digits, len(operations)):
            for operation, earlier in selections(operations, 1):
                if (rest, earlier) not in self._beginnings:
                    self._beginnings[rest, earlier] = self._workings(rest, earlier)
                workings += _extend(
                    self._beginnings[rest, earlier], operation, numbers, self._order
                )
        return workings


def operation_counts(cards: int) -> range:
    """How many operations a row of this many cards may have."""
    fewest = max(1, cards // (LONGEST_NUMBER + 1))
    return range(fewest, (cards - 1) // 2 + 1)


def plays(hand: Sequence[Face], cards: int) -> list[Play]:
    """Each way to turn up this many of the hand's cards. Some have only leading zeros to offer."""
    found: dict[tuple[str, str], None] = {}
    for count in operation_counts(cards):
        for turned in dict.fromkeys(combinations(sorted(hand), count)):
            rest = "".join(sorted(face[0] for face in hand))
            for face in turned:
                rest = rest.replace(face[0], "", 1)
            operations = "".join(sorted(face[1] for face in turned))
            for digits, _ in selections(rest, cards - count):
                found[digits, operations] = None
    return list(map(Play._make, found))


def assess(row: str, order: Order) -> tuple[int | None, int]:
    """What the row makes, if that is an integer, and the effort that it asks of a child.

    Small numbers and adding are easiest. A step that is not whole makes the effort `NOT_WHOLE`.
    """
    first, *steps = _STEP.split(row)
    done, term, under = 0, int(first), 1
    effort, whole = term, True
    for operation, written in zip(steps[::3], steps[1::3], strict=True):
        number = int(written)
        extended = _extend([(done, term, under, "")], operation, [(number, written)], order)
        if not extended:
            return None, NOT_WHOLE
        done, term, under, _ = extended[0]
        whole = whole and term % under == 0 and (done if order == Order.STANDARD else term) >= 0
        effort += OPERATION_EFFORT[operation] + number + (abs(done) + abs(term)) // under
    total, remainder = divmod(done + term, under)
    return None if remainder else total, effort if whole and total >= 0 else NOT_WHOLE


def easiest_of(rows: Iterable[str], order: Order) -> tuple[int, str]:
    """The least effort, and the row that asks it."""
    return min((assess(row, order)[1], row) for row in rows)


@lru_cache(maxsize=1024)
def selections(symbols: str, count: int) -> tuple[tuple[str, str], ...]:
    """Each different way to take `count` of the symbols, with those that are left."""
    ways = []
    for taken in dict.fromkeys(combinations(symbols, count)):
        rest = symbols
        for symbol in taken:
            rest = rest.replace(symbol, "", 1)
        ways.append(("".join(taken), rest))
    return tuple(ways)


def fits(digits: int, numbers: int) -> bool:
    """Whether so many digits can be shared among so many numbers."""
    return numbers <= digits <= numbers * LONGEST_NUMBER


@lru_cache(maxsize=512)
def _numbers_of(digits: str) -> _Numbers:
    """The numbers that these digits make side by side."""
    orders = dict.fromkeys(map("".join, permutations(digits)))
    return [(int(written), written) for written in orders if written[0] != "0" or written == "0"]


@lru_cache(maxsize=1024)
def _last_numbers(digits: str, numbers_before: int) -> list[tuple[str, _Numbers]]:
    """Each way to end a row: the digits that are left, and the numbers that the others make."""
    return [
        (rest, _numbers_of(last))
        for length in range(1, LONGEST_NUMBER + 1)
        if fits(len(digits) - length, numbers_before)
        for last, rest in selections(digits, length)
    ]


def _extend(
    rows: list[_Working], operation: str, numbers: _Numbers, order: Order
) -> list[_Working]:
    """Each of the rows, followed by the operation and each of the numbers."""
    if operation == "*":
        return [
            (done, term * number, under, f"{row}*{written}")
            for number, written in numbers
            for done, term, under, row in rows
        ]
    if operation == "/":
        return [
            (done * number, term, under * number, f"{row}/{written}")
            for number, written in numbers
            if number
            for done, term, under, row in rows
        ]
    sign = 1 if operation == "+" else -1
    if order == Order.STANDARD:
        return [
            (done + term, sign * number * under, under, f"{row}{operation}{written}")
            for number, written in numbers
            for done, term, under, row in rows
        ]
    return [
        (0, term + sign * number * under, under, f"{row}{operation}{written}")
        for number, written in numbers
        for _, term, under, row in rows
    ]
