"""Every row that a hand can lay, and what each makes.

Rows are plain symbols here, like `12*4-7`, and arithmetic is on integers over a common
denominator, which is exact and many times quicker than `Fraction`.
"""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple, TypeAlias

from engine.arithmetic.expression import Order
from engine.deck.cards import DIGITS, Face, Piece
from engine.deck.rows import LONGEST_NUMBER

NOT_WHOLE = 10**15
"""The effort of a row with a fraction or a negative number on the way: more than any other's."""

_OPERATION_EFFORT = {"+": 10, "-": 14, "*": 18, "/": 26}
_STEP = re.compile(r"([-+*/])([0-9]+)")

Working: TypeAlias = tuple[int, int, int, str]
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
        self._beginnings: dict[tuple[str, str], list[Working]] = {}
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

    def _workings(self, digits: str, operations: str) -> list[Working]:
        if not operations:
            return [(0, number, 1, str(number)) for number in numbers_of(digits)]
        workings: list[Working] = []
        for operation in dict.fromkeys(operations):
            earlier = operations.replace(operation, "", 1)
            for last, rest in _last_numbers(digits, len(operations)):
                if (rest, earlier) not in self._beginnings:
                    self._beginnings[rest, earlier] = self._workings(rest, earlier)
                for number in numbers_of(last):
                    workings += _extend(
                        self._beginnings[rest, earlier], operation, number, self._order
                    )
        return workings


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
def numbers_of(digits: str) -> tuple[int, ...]:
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


def lay(hand: Sequence[Face], row: str) -> tuple[Piece, ...]:
    """The pieces with which the hand lays a row of one of its `plays`."""
    spare = sorted(hand)
    cards: dict[int, Face] = {}
    # Digits are served first, so each takes a card whose operation can be spared.
    wanted = [symbol for symbol in row if symbol not in DIGITS]
    for turned in _choices(spare, wanted):
        rest = list(spare)
        for face in turned:
            rest.remove(face)
        cards.clear()
        for place, symbol in enumerate(row):
            pile = rest if symbol in DIGITS else turned
            if (found := next((face for face in pile if symbol in face), None)) is None:
                break
            pile.remove(found)
            cards[place] = found
        else:
            return tuple(
                face if face[0] == row[place] else face[::-1] for place, face in cards.items()
            )
    raise ValueError(f"{hand} cannot lay {row}")


def _choices(hand: list[Face], operations: list[str]) -> Iterator[list[Face]]:
    operations = sorted(operations)
    for turned in combinations(sorted(hand, key=lambda face: face[1]), len(operations)):
        if [face[1] for face in turned] == operations:
            yield list(turned)


@lru_cache(maxsize=4096)
def _last_numbers(digits: str, numbers_before: int) -> tuple[tuple[str, str], ...]:
    """Each way to take one number's digits and leave enough, but not too many, for the rest."""
    splits = []
    for length in range(1, LONGEST_NUMBER + 1):
        if numbers_before <= len(digits) - length <= numbers_before * LONGEST_NUMBER:
            for last in dict.fromkeys(combinations(digits, length)):
                rest = digits
                for digit in last:
                    rest = rest.replace(digit, "", 1)
                splits.append(("".join(last), rest))
    return tuple(splits)


def _extend(workings: list[Working], operation: str, number: int, order: Order) -> list[Working]:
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
