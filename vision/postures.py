"""Tells when dice do not lie flat, so that the children can be told what is wrong."""

from collections.abc import Sequence

from vision.reading import Die

# A die on another is nearer the lens: by about 5%, when the camera is 300 mm up.
_NEARER = 1.03


def may_be_stacked(dice: Sequence[Die], wanted: int, last_roll: Sequence[Die] = ()) -> bool:
    """Say whether a die may be on top of another. Flat dice also differ in size, so only ask.

    A die that has no other beside it is compared with those of the `last_roll`.
    """
    if not dice or len(dice) != wanted - 1:
        return False
    *others, widest = sorted(dice, key=lambda die: die.width)
    flat = others or last_roll
    are_like_cubes = {die.kind for die in (widest, *flat)} in ({"d6-pips"}, {"d6"})
    return bool(flat) and are_like_cubes and widest.width > _NEARER * max(die.width for die in flat)


def any_leans(dice: Sequence[Die]) -> bool:
    return any(die.posture == "leaning" for die in dice)
