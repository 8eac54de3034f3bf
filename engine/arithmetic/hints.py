"""Help in three steps: which dice to begin with, then the operation, then the whole line."""

from collections.abc import Container
from dataclasses import dataclass

from engine.arithmetic.expression import numbers_in, steps_of, write, write_steps
from engine.arithmetic.puzzle import Puzzle
from engine.arithmetic.solver import friendly_lines

HINT_LEVELS = 3


@dataclass(frozen=True)
class Hint:
    """What a hint gives away. Each level adds to the one before, about the same line."""

    level: int
    begin_with: tuple[str, ...]
    operation: str | None = None
    steps: tuple[str, ...] = ()


def hint(puzzle: Puzzle, level: int, useful_totals: Container[int]) -> Hint:
    """A hint towards the easiest of `useful_totals`, or of any total if none can be made.

    The puzzle must have a legal total.
    """
    lines = friendly_lines(puzzle)
    total = min(lines, key=lambda total: (total not in useful_totals, lines[total].effort))
    expression = lines[total].expression
    first = next(steps_of(expression))
    return Hint(
        level=level,
        begin_with=tuple(write(die) for die in numbers_in(first)),
        operation=first.operation if level >= 2 else None,
        steps=tuple(write_steps(expression)) if level >= 3 else (),
    )
