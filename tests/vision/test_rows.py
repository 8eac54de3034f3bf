"""Reading order, from where the cards lie. No pixels are involved."""

import cmath
import math

import pytest

from vision.agreement import agree, consensus
from vision.reading import DeckCard, Die
from vision.rows import arrange

SIDES_OF_THE_TABLE = [0, 90, 180, 270, 37]
CORNERS = (-20.5 - 31.5j, 20.5 - 31.5j, 20.5 + 31.5j, -20.5 + 31.5j)


def card(piece, place, crooked=0, side=0):
    upside_down = isinstance(piece, str) and not piece[0].isdigit()
    turn = cmath.rect(1, math.radians(crooked + 180 * upside_down))
    corners = (seen(place + corner * turn, side) for corner in CORNERS)
    return DeckCard(piece[::-1] if upside_down else piece, tuple(corners), sure=True)


def seen(place, side):
    point = 3 * place * cmath.rect(1, math.radians(side))
    return point.real, point.imag


def laid(text, side=0, crooked=0):
    """Lines end at `|`. A lone digit is a die, `#7` is a target, and `.` is a space."""
    cards, dice = [], []
    for down, line in enumerate(text.split("|")):
        for across, piece in enumerate(line.split()):
            place = complex(45 * across, 68 * down)
            if piece.isdigit():
                dice.append(Die(int(piece), seen(place, side), 48, sure=True))
            elif piece != ".":
                cards.append(card(int(piece[1:]) if "#" in piece else piece, place, crooked, side))
    return arrange(cards[::-1], dice)


@pytest.mark.parametrize("side", SIDES_OF_THE_TABLE)
@pytest.mark.parametrize(
    "text",
    [
        "3+ +4 5-",
        "1+ 2- *9 4/ -1 7*",
        "1+ 2+ 3+ /4 5- *6 7* | -8 9- 9+ 0+",
        "6+ /9 | . . 9/",
        "3 *1 5 -2 6",
        "1 +1 2 +1 3 | -2 4 /3 5",
    ],
)
def test_a_row_is_the_same_from_any_side(text, side):
    reading = laid(text, side)
    assert reading.row == tuple(word for word in text.split() if word not in "|.")
    assert reading.sure


@pytest.mark.parametrize("crooked", [-25, 25])
def test_cards_that_all_lean_are_still_in_their_lines(crooked):
    row = laid("1+ 2+ 3+ /4 5- *6 7* | -8 9- 9+ 0+", crooked=crooked).row
    assert "".join(piece[0] for piece in row) == "123/5*7-990"


@pytest.mark.parametrize(
    "text",
    [
        "3+",
        "3+ 4- 5*",
        "3+ +4",
        "3+ +4 -1 5-",
        "1+ 2+ 3+ 4+ +4 5-",
        "3+ | +4 | 5-",
        "1+ +1 1- +2 2- +3 3- | +4 4- +5 5- 6-",
        "3 5 +1 6",
        "3 +1 5 6",
        "3 +1 5+",
        "3 +1 5 2+ 6 +3 1",
    ],
)
def test_what_is_no_row_still_gives_its_faces(text):
    reading = laid(text)
    assert (reading.row, reading.sure) == ((), True)
    assert len(reading.faces) == sum(len(word) == 2 for word in text.split())


def test_a_hand_is_read_from_the_side_where_its_digits_are_upright():
    assert laid("3+ 4- 5*", side=180).faces == ("3+", "4-", "5*")


def test_a_card_lying_across_the_others_makes_no_row():
    assert arrange([card("3+", 0), card("+4", 55, crooked=80), card("5-", 110)]).row == ()


def test_dice_that_lie_apart_are_left_out_of_a_row():
    assert laid("2 4 | 3 +1 5").row == ("3", "+1", "5")
    assert laid("2 | 3+ +1 5- 6").row == ("3+", "+1", "5-")


def test_a_card_between_two_lines_leaves_the_order_in_doubt():
    assert not arrange([card("1+", 0), card("2+", 45 + 38j), card("+3", 90), card("7-", 135)]).sure


@pytest.mark.parametrize("side", SIDES_OF_THE_TABLE)
def test_targets_come_line_by_line(side):
    reading = laid("#9 #100 #6 | #1 #18 #81 | #50 #2 #66", side)
    assert reading.targets == (9, 100, 6, 1, 18, 81, 50, 2, 66)


def test_a_target_beside_a_row_is_no_part_of_it():
    reading = laid("3+ +4 5- #8")
    assert (reading.row, reading.targets) == (("3+", "+4", "5-"), (8,))


@pytest.mark.parametrize("other", ["5- +4 3+", "3+ +4 5-", "3+ +4 5- #9"])
def test_frames_that_differ_on_the_deck_are_in_doubt(other):
    usual = laid("3+ +4 5- #8")
    assert consensus([usual] * 3) == usual
    assert not agree([usual, usual, laid(other)])
    doubted = consensus([usual, usual, laid(other)])
    assert (doubted.row, doubted.sure) == (usual.row, False)
