"""Secret's Out when the children hold real cards, and the station sees only what they show."""

import pytest

from engine import IllegalMoveError
from tests.engine.secrets_out_table import Table


def hidden(table):
    return [hand["hidden"] for hand in table.view.board["hands"]]


def test_players_reveal_in_any_order_and_the_roller_confirms():
    table = Table(6, 6, 6)
    table.call(7)
    table.move("reveal", 2)
    table.move("reveal", 0, cards=["7"])
    with pytest.raises(IllegalMoveError, match="not your go"):
        table.move("all_revealed", 1)
    table.move("all_revealed", 0)
    assert (hidden(table), table.waiting) == ([5, 6, 5], ("roll", 0))


def test_one_card_each_unless_all_are_revealed():
    table = Table(6, 6)
    table.call(7)
    table.move("reveal", 1)
    with pytest.raises(IllegalMoveError):
        table.move("reveal", 1)
    table = Table(6, 6, reveal_all=True)
    table.call(7)
    table.move("reveal", 1)
    table.move("reveal", 1, cards=["7", "7"])
    assert hidden(table) == [6, 3]


@pytest.mark.parametrize(
    ("cards", "sentence"),
    [([], "Lay your card"), (["8"], "an 8, not a 7"), (["7", "7"], "too many cards")],
)
def test_show_cards_wants_the_right_card_in_the_tray(cards, sentence):
    table = Table(6, 6, show_cards=True)
    table.call(7)
    with pytest.raises(IllegalMoveError, match=sentence):
        table.move("reveal", 1, cards=cards)


def test_a_fifth_seven_is_queried():
    table = Table(6, 6, 6, 6, 6)
    table.call(7)
    for seat in range(4):
        table.move("reveal", seat)
    with pytest.raises(IllegalMoveError, match="there are only 4"):
        table.move("reveal", 4)


def finished(winners_cards, **options):
    """Seat 1 says nothing to a 4; then seat 0 loses its last card."""
    table = Table(1, winners_cards, **options)
    table.call(4)
    table.silent_at = table.state.version
    table.move("all_revealed", 0)
    table.call(7)
    table.move("reveal", 0)
    table.move("all_revealed", 1)
    return table


def test_the_winner_shows_their_cards_a_few_at_a_time_before_the_win():
    table = finished(3)
    table.move("show", 1, cards=["2", "3"])
    assert (table.waiting, table.view.winners) == (("audit", 1), None)
    table.move("show", 1, cards=["9"])
    assert table.view.winners == (1,)


@pytest.mark.parametrize(
    ("cards", "code"),
    [(["K"], "not_in_play"), (["2"] * 6, "too_many_cards"), (["7"] * 4, "too_many_of_rank")],
)
def test_a_hand_that_cannot_be_is_queried(cards, code):
    with pytest.raises(IllegalMoveError) as refusal:
        finished(5).move("show", 1, cards=cards)
    assert refusal.value.code == code


def test_a_card_that_should_have_come_out_is_put_to_the_table():
    table = finished(2)
    assert table.move("show", 1, cards=["4", "2"]) == ["showed", "missed"]
    assert table.view.prompt.go_back_to == table.silent_at
    table.move("let_stand")
    assert table.view.winners == (1,)


def test_a_second_copy_or_a_safe_roller_s_card_is_no_miss():
    table = Table(3, 1, 3, roller_safe=True, minutes=15)
    table.move("time_up")
    table.call(4)
    table.move("reveal", 2)
    table.move("all_revealed", 0)
    table.call(0)
    assert table.move("show", 0, cards=["4", "2", "3"]) == ["showed"]
    assert table.move("show", 1, cards=["5"]) == ["showed"]
    assert table.move("show", 2, cards=["4", "9"]) == ["showed", "won"]


def test_every_hand_is_shown_before_a_redeal():
    table = Table(1, 1, redeal=True)
    table.call_unanswered(9)
    table.call_unanswered(8)
    table.move("show", 1, cards=["2"])
    table.move("show", 0, cards=["3"])
    assert table.waiting == ("deal", None)


def test_a_real_joker_is_paid_for_with_a_card_that_the_roller_shows():
    table = Table(2, 2, jokers=True)
    table.call(7)
    table.move("joker", 1)
    table.move("pay", 0, cards=["5"])
    assert [hand["shown"] for hand in table.view.board["hands"]] == [["5"], ["JOKER"]]
    with pytest.raises(IllegalMoveError, match="number card"):
        table.move("only_jokers", 1)


def test_a_player_may_show_that_only_jokers_are_left():
    table = Table(2, 3, jokers=True)
    table.call(7)
    table.move("reveal", 1)
    assert table.move("only_jokers", 1) == ["only_jokers", "only_jokers", "out"]


def test_a_winning_hand_of_only_jokers_is_put_to_the_table():
    table = finished(1, jokers=True)
    assert "missed" in table.move("show", 1, cards=["JOKER"])
