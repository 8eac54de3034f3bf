"""Every row that a hand can lay, and what each makes.

Rows are plain symbols here, like `12*4-7`, and arithmetic is on integers over a common
denominator, which is exact and many times quicker than `Fraction`.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations, product
from typing import NamedTuple, TypeAlias

from engine.arithmetic.expression import Order
from engine.deck.cards import Face
from engine.deck.rows import LONGEST_NUMBER

NOT_WHOLE = 10**15
"""The effort of a row with a fraction or a negative number on the way: more than any other's."""

WHOLE_NUMBERS = range(10**12)
"""Eleven cards make nothing larger."""

_OPERATION_EFFORT = {"+": 10, "-": 14, "*": 18, "/": 26}
_STEP = re.compile(r"([-+*/])([0-9]+)")

_Working: TypeAlias = tuple[int, int, int, str]
"""A row so far: its finished terms, its last term, the denominator of both, and its symbols."""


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
            return [(0, number, 1, str(number)) for number in _numbers_of(digits)]
        workings: list[_Working] = []
        for length in range(1, LONGEST_NUMBER + 1):
            if fits(len(digits) - length, len(operations)):
                for (operation, earlier), (last, rest) in product(
                    selections(operations, 1), selections(digits, length)
                ):
                    beginnings = self._beginning(rest, earlier)
                    for number in _numbers_of(last):
                        workings += _extend(beginnings, operation, number, self._order)
        return workings

    def _beginning(self, digits: str, operations: str) -> list[_Working]:
        if (digits, operations) not in self._beginnings:
            self._beginnings[digits, operations] = self._workings(digits, operations)
        return self._beginnings[digits, operations]


def operation_counts(cards: int) -> range:
    """How many operations a row of this many cards may have."""
    fewest = max(1, cards // (LONGEST_NUMBER + 1))
    return range(fewest, (cards - 1) // 2 + 1)


def plays(hand: Sequence[Face], cards: int) -> Iterator[Play]:
    """Each way to turn up this many of the hand's cards. Some have only leading zeros to offer."""
    seen = set()
    for count in operation_counts(cards):
        for turned in dict.fromkeys(combinations(sorted(hand), count)):
            rest = sorted(hand)
            for face in turned:
                rest.remove(face)
            operations = "".join(sorted(face[1] for face in turned))
            for digits in combinations([face[0] for face in rest], cards - count):
                if (play := Play("".join(digits), operations)) not in seen:
                    seen.add(play)
                    yield play


@lru_cache(maxsize=512)
def _numbers_of(digits: str) -> tuple[int, ...]:
    """The numbers that these digits make side by side."""
    written = dict.fromkeys(map("".join, permutations(digits)))
    return tuple(int(number) for number in written if number[0] != "0" or number == "0")


def assess(row: str, order: Order) -> tuple[int | None, int]:
    """What the row makes, if that is an integer, and the effort that it asks of a child.

    Small numbers and adding are easiest. A step that is not whole makes the effort `NOT_WHOLE`.
    """
    first, *steps = _STEP.split(row)
    done, term, under = 0, int(first), 1
    effort, whole = term, True
    for operation, written in zip(steps[::3], steps[1::3], strict=True):
        number = int(written)
        extended = _extend([(done, term, under, "")], operation, number, order)
        if not extended:
            return None, NOT_WHOLE
        done, term, under, _ = extended[0]
        whole = whole and term % under == 0 and (done if order is Order.STANDARD else term) >= 0
        effort += _OPERATION_EFFORT[operation] + number + (abs(done) + abs(term)) // under
    total, remainder = divmod(done + term, under)
    return None if remainder else total, effort if whole and total >= 0 else NOT_WHOLE


def easiest_of(rows: Iterable[str], order: Order) -> tuple[int, str]:
    """The least effort, and the row that asks it."""
    return min((assess(row, order)[1], row) for row in rows)


@lru_cache(maxsize=4096)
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


def _extend(workings: list[_Working], operation: str, number: int, order: Order) -> list[_Working]:
    step = f"{operation}{number}"
    if operation == "*":
        return [(done, term * number, under, row + step) for done, term, under, row in workings]
    if operation == "/":
        if number == 0:
            return []
        return [
            (done * number, term, under * number, row + step) for done, term, under, row in workings
        ]
    signed = number if operation == "+" else -number
    if order is Order.STANDARD:
        return [
            (done + term, signed * under, under, row + step) for done, term, under, row in workings
        ]
    return [(0, term + signed * under, under, row + step) for _, term, under, row in workings]
