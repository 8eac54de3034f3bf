"""Moves a child on from one level of hint to the next."""

from engine.arithmetic.hints import HINT_LEVELS
from engine.moves import Event, IllegalMoveError


def give_hint(given: int, seat: int, events: list[Event]) -> int:
    """Log the hint that follows the `given` ones, and return its level."""
    if given == HINT_LEVELS:
        raise IllegalMoveError("no_more_hints", "That was the last hint.")
    events.append(Event("hinted", seat, {"level": given + 1}))
    return given + 1
