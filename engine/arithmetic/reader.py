"""Reads working as children write it, into separate statements.

`3x5=15, 15-6=9`, the run-on `3 x 5 = 15 - 6 = 9` and the backwards `15 = 3x5, 9 = 15-6` all give
the same two statements.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from engine.arithmetic.expression import (
    OPERATIONS,
    Calculation,
    Expression,
    Number,
    Order,
    value,
)
from engine.arithmetic.tokens import Token, UnreadableError, tokenise


class NoResultError(UnreadableError):
    """There is a calculation, but the child has not said what it makes."""

    def __init__(self) -> None:
        super().__init__("Finish with = and the number that you make.")


@dataclass(frozen=True)
class Statement:
    """A calculation, and what the child said it makes."""

    calculation: Calculation
    said: Number


def read_working(text: str, order: Order = Order.STANDARD) -> list[Statement]:
    """Raises `UnreadableError`, or `NoResultError` when only the answer is missing."""
    reader = _WorkingReader(order)
    for line in _lines(tokenise(text)):
        reader.read_line(_split(line, "="))
    if not reader.statements:
        raise UnreadableError("Write an equation, like 2 + 3 = 5.")
    return reader.statements


def read_simplification(text: str, order: Order = Order.STANDARD) -> list[Expression]:
    """Read `3 × 5 − 6 = 15 − 6 = 9` as a textbook means it: sides that are all equal."""
    return [_Parser(side, order, Counter()).parse() for side in _split(tokenise(text), "=")]


def _split(tokens: Sequence[Token], kind: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == kind:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _lines(tokens: list[Token]) -> list[list[Token]]:
    """Steps are parted by commas, or by just a space after a result: `3x5=15 15-6=9`."""
    marked: list[Token] = []
    for token in tokens:
        if token.kind == "number" and [last.kind for last in marked[-2:]] == ["=", "number"]:
            marked.append(Token(",", ","))
        marked.append(token)
    return [line for line in _split(marked, ",") if line]


def _leading_number(
    tokens: Sequence[Token], is_fraction: Callable[[Fraction, Fraction], bool]
) -> tuple[Fraction, int] | None:
    """The number that the tokens start with, and how many of them spell it.

    `1/2` may be one number or two and a division; `is_fraction` is given both parts to decide.
    """
    sign, start = (-1, 1) if tokens and tokens[0].kind == "-" else (1, 0)
    match tokens[start : start + 3]:
        case [Token("number", _, top), Token("/", "/" | "⁄"), Token("number", _, bottom)] if (
            bottom and is_fraction(sign * top, bottom)
        ):
            return sign * top / bottom, start + 3
        case [Token("number", _, number), *_]:
            return sign * number, start + 1
    return None


class _WorkingReader:
    def __init__(self, order: Order) -> None:
        self.statements: list[Statement] = []
        self._order = order
        self._fractions: Counter[Number] = Counter()

    def read_line(self, sides: list[list[Token]]) -> None:
        if len(sides) == 2 and len(sides[0]) == 1 and len(sides[1]) > 1:
            sides.reverse()
        if len(sides) == 1 or not sides[-1]:
            self._calculation(sides[0])
            raise NoResultError
        for left, right in pairwise(sides):
            calculation = self._calculation(left)
            said = self._result(calculation, right, last=right is sides[-1])
            self.statements.append(Statement(calculation, said))
            if said.denominator != 1:
                self._fractions[said] += 1

    def _calculation(self, tokens: list[Token]) -> Calculation:
        expression = _Parser(tokens, self._order, self._fractions).parse()
        if not isinstance(expression, Calculation):
            raise UnreadableError("Put + − × or ÷ between two numbers.")
        return expression

    @staticmethod
    def _result(calculation: Calculation, tokens: list[Token], last: bool) -> Fraction:
        """The result that follows an equals sign; in a run-on, it also starts the next step."""
        try:
            true_value = value(calculation)
        except ZeroDivisionError:
            true_value = 0

        def is_fraction(top: Fraction, _bottom: Fraction) -> bool:
            return top != true_value if last else true_value.denominator != 1

        found = _leading_number(tokens, is_fraction)
        if found is None:
            raise UnreadableError("Put a number after the = sign.")
        number, length = found
        if last and length < len(tokens):
            raise NoResultError
        return number


class _Parser:
    """Precedence climbing. `fractions` are earlier results, which `1/2` may name once each."""

    def __init__(self, tokens: Sequence[Token], order: Order, fractions: Counter[Number]) -> None:
        self._rest = list(tokens)
        self._order = order
        self._fractions = fractions

    def parse(self) -> Expression:
        expression = self._expression(lowest_rank=1)
        if self._next == ")":
            raise UnreadableError("A bracket closes, but it never opened.")
        if self._rest:
            raise UnreadableError("Put + − × or ÷ between the numbers.")
        return expression

    @property
    def _next(self) -> str | None:
        return self._rest[0].kind if self._rest else None

    def _expression(self, lowest_rank: int) -> Expression:
        left = self._operand()
        while True:
            implied = self._next == "("  # 2(5 − 4) multiplies
            operation = "*" if implied else self._next
            if operation is None or operation not in OPERATIONS:
                return left
            rank = self._order.precedence(operation)
            if rank < lowest_rank:
                return left
            if not implied:
                del self._rest[0]
            left = Calculation(left, operation, self._expression(rank + 1))

    def _operand(self) -> Expression:
        if self._next == "(":
            del self._rest[0]
            inner = self._expression(lowest_rank=1)
            if [token.kind for token in self._rest[:1]] != [")"]:
                raise UnreadableError("A bracket opens, but it never closes.")
            del self._rest[0]
            return inner
        found = _leading_number(self._rest, lambda top, bottom: self._fractions[top / bottom] > 0)
        if found is None:
            raise UnreadableError("A number is missing.")
        number, length = found
        del self._rest[:length]
        if self._fractions[number] > 0:
            self._fractions[number] -= 1
        return number
