"""Decides whether the dice in the tray are a new roll."""

import math
from collections.abc import Sequence

from vision.reading import Die, Point
from vision.watcher import Sighting, TrayState

# Distances are in widths of a die.
_UNMOVED = 0.25
_NUDGED = 1.0


class RollTracker:
    """Follows the dice that have been used up, until none of them is left lying in the tray.

    Dice found when the camera is opened count as used up: nobody saw them thrown.
    """

    def __init__(self) -> None:
        self._lying: tuple[Die, ...] = ()
        self._spent: tuple[Die, ...] = ()
        self._still = False
        self._has_seen_tray = False

    @property
    def is_new(self) -> bool:
        """Whether dice lie still, and have all left the tray or moved since `spend`."""
        return self._still and not self._spent

    def spend(self) -> None:
        """Use up the dice as they last lay."""
        self._spent = self._lying

    def see(self, sighting: Sighting) -> None:
        """Take the watcher's next sighting."""
        dice = sighting.reading.dice
        self._still = sighting.state is TrayState.STILL and bool(dice)
        if sighting.state in (TrayState.MOVING, TrayState.HAND):
            return
        if not dice and not sighting.reading.sure:
            # Too dark, or covered: the dice may well be there still.
            if sighting.first:
                self._has_seen_tray = False
            return
        in_a_row = any(len(piece) == 1 for piece in sighting.reading.row)
        if in_a_row and _values(dice) == _values(self._lying):
            # The same dice, with cards between them, were put there however far they have moved.
            self._spent = dice
        elif sighting.first or not self._has_seen_tray:
            self._spent = () if sighting.landed else dice
        else:
            self._spent = _still_spent(self._spent, sighting)
        self._lying = dice
        self._has_seen_tray = True


def _still_spent(spent: tuple[Die, ...], sighting: Sighting) -> tuple[Die, ...]:
    """The spent dice that are left, as they now lie."""
    dice = sighting.reading.dice
    if _slid_together(spent, dice):
        return dice
    if sighting.landed:
        return ()
    nudged = tuple(die for die in dice if _lies_near(die, spent, _NUDGED))
    # A thrown die often stops near where its like lay. It seldom stops exactly there.
    unmoved = any(_lies_near(die, spent, _UNMOVED) for die in nudged)
    if not unmoved and 2 * len(nudged) <= len(dice):
        return ()
    if sighting.reading.sure:
        return nudged
    return nudged + tuple(die for die in spent if not _lies_near(die, nudged, _NUDGED))


def _slid_together(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """Whether the same dice lie in the same pattern, as when the tray or camera is knocked."""
    if len(before) != len(after) or len(before) < 2:
        return False
    (x, y), (old_x, old_y) = _middle(after), _middle(before)
    return all(_lies_near(die, before, _UNMOVED, shift=(x - old_x, y - old_y)) for die in after)


def _lies_near(die: Die, others: Sequence[Die], widths: float, shift: Point = (0, 0)) -> bool:
    place = (die.centre[0] - shift[0], die.centre[1] - shift[1])
    return any(
        math.dist(place, other.centre) <= widths * die.width
        for other in others
        if other.value == die.value or not (other.sure and die.sure)
    )


def _values(dice: Sequence[Die]) -> list[int]:
    return sorted(die.value for die in dice)


def _middle(dice: Sequence[Die]) -> Point:
    return (
        sum(die.centre[0] for die in dice) / len(dice),
        sum(die.centre[1] for die in dice) / len(dice),
    )
