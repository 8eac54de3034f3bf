"""What a row is, what it makes and what it scores, in any game that takes one."""

from collections import Counter

import pytest

from engine import GAMES, Setup, SetupError
from engine.deck.cards import back_of
from engine.deck.standard import STANDARD_DECK
from tests.engine.deck_table import TEACHERS_DECK, Race, both_ways


def tray(cards, hand, target, **options):
    """Seat 0 has claimed the tray."""
    table = Race("survivor", cards, [hand, ""], [target], **options)
    table.move("claim", 0)
    return table


def test_a_cards_operation_follows_from_its_back():
    assert [back_of(card) for card in STANDARD_DECK.cards] == list(range(1, 101))
    assert "".join(card[1] for card in STANDARD_DECK.cards) == "+-" * 25 + "*/" * 25


def test_each_operation_has_each_digit_two_or_three_times():
    faces = Counter(card[:2] for card in STANDARD_DECK.cards)
    assert set(faces) == {digit + sign for digit in "123456789" for sign in "+-*/"}
    assert set(faces.values()) == {2, 3}


@both_ways
@pytest.mark.parametrize(
    ("row", "target", "points"),
    [
        ("4+5", 9, 20),
        ("9-5", 4, 25),
        ("4*5", 20, 30),
        ("8/2", 4, 35),
        ("12*4-7", 41, 55),
        ("126/3", 42, 45),
        ("2+3*4", 14, 45),
        ("1/2*6", 3, 60),
        ("3-5+6", 4, 40),
    ],
)
def test_a_right_row_scores_its_cards(cards, row, target, points):
    table = tray(cards, row, target)
    assert "right" in table.lay(0, f"{row}={target}")
    assert table.scores == [points, 0]


@both_ways
@pytest.mark.parametrize(
    ("order", "target", "verdict"),
    [("left-to-right", 20, "right"), ("left-to-right", 14, "wrong"), ("standard", 20, "wrong")],
)
def test_the_order_decides_what_a_row_makes(cards, order, target, verdict):
    assert verdict in tray(cards, "2+3*4", target, order=order).lay(0, f"2+3*4={target}")


@both_ways
@pytest.mark.parametrize("row", ["", "9", "45", "4+", "+45", "4+-5", "1234-5", "(4+5)", "4x5"])
def test_a_malformed_row_is_a_slip_that_costs_nothing(cards, row):
    table = tray(cards, "4+5", 9)
    assert table.refusal(table.lay, 0, f"{row}=9") == "not_a_row"
    assert "right" in table.lay(0, "4+5=9")


@both_ways
def test_a_row_has_no_more_cards_than_a_hand(cards):
    table = tray(cards, "1+2+3+4", 19)
    assert table.refusal(table.lay, 0, "1+2+3+13=19") == "too_many_cards"


def test_a_card_is_played_by_one_end_only():
    table = tray("screen", "4+ 5- 1* 1/ 2* 2/ 3*", 9)
    assert table.refusal(table.lay, 0, "4+5=9") == "not_in_hand"


def test_a_keyed_row_is_given_whichever_cards_can_lay_it():
    table = tray("screen", "4+ 4* 5- 1* 1/ 2* 2/", 9)
    assert "right" in table.lay(0, "4+5=9")


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("3*3", "not_in_play"),
        ("4* +1 5-", "not_in_play"),
        ("10-1", "too_many_of_rank"),
        ("1+ 1+ +1 1+", "too_many_of_rank"),
    ],
)
def test_real_cards_that_cannot_be_are_queried(row, code):
    table = tray("table", "", 9, ops="+-")
    assert table.refusal(table.lay, 0, f"{row}=9") == code


def test_the_cards_of_other_operations_leave_the_deck():
    table = Race("survivor", "screen", ["", ""], [51], ops="*")
    assert {face[1] for seat in (0, 1) for face in table.view(seat).hand} == {"*"}


@pytest.mark.parametrize(
    ("game", "seats", "options", "needed"),
    [
        ("elimination", 4, {}, 32),
        ("survivor", 4, {}, 31),
        ("puzzle-maker", 3, {"hand": 9}, 27),
    ],
)
def test_a_set_up_that_needs_more_cards_than_remain_is_refused(game, seats, options, needed):
    with pytest.raises(SetupError, match=f"{needed}.*25"):
        GAMES[game].start(Setup(seats, {"ops": "+", **options}))


@both_ways
def test_a_teachers_deck_brings_its_zeros_and_its_points(cards):
    table = tray(cards, "10*4", 40, deck=TEACHERS_DECK)
    assert table.refusal(table.lay, 0, "01*4=40") == "not_a_row"
    table.lay(0, "10*4=40")
    assert table.scores == [7, 0]


@both_ways
def test_dividing_by_zero_is_a_wrong_answer(cards):
    assert "wrong" in tray(cards, "4/0", 4, deck=TEACHERS_DECK).lay(0, "4/0=4")
