"""Each rule, ruling and option of Positions."""

import pytest

from engine.game import Strength
from tests.engine.deck_table import Table, both_ways

HUNDRED = (37, 13, 28, 22)
NINETY = (37, 13, 28, 12)


class Square(Table):
    """`draws` are the backs that lie on top of the draw pile."""

    def __init__(self, cards, tops, draws=(), **options):
        super().__init__("positions", 1, cards=cards, **options)
        self.draws = [*draws, *(back for back in range(1, 51) if back not in (*tops, *draws))]
        self.deal_from([*tops, *self.draws])
        if self.real:
            self.enter("lay_out", 0, *tops)

    def draw(self):
        back = self.draws.pop(0)
        return self.enter("draw", 0, back) if self.real else self.move("draw", 0)

    def cover(self, pile):
        return self.draw() + self.move("place", 0, pile=pile)


@both_ways
def test_a_drawn_card_covers_the_pile_of_ones_choice(cards):
    table = Square(cards, NINETY, [5])
    assert table.board["left"] == 46
    table.cover(1)
    assert (table.board["tops"], table.board["left"]) == ([37, 5, 28, 12], 45)


@both_ways
def test_the_100_must_be_called_and_the_record_is_the_cards_drawn(cards):
    table = Square(cards, NINETY, [22])
    table.cover(3)
    assert (table.winners, table.board["sum"]) == (None, None)
    assert table.move("call", 0) == ["right", "record", "won"]
    assert (table.winners, table.events[1].data["count"]) == ((0,), 1)


@both_ways
def test_nothing_gives_a_100_away(cards):
    hundred, ninety = Square(cards, HUNDRED), Square(cards, NINETY)
    assert hundred.offers() == ninety.offers()
    assert {**hundred.board, "tops": None} == {**ninety.board, "tops": None}


@both_ways
def test_without_call_it_the_station_notices(cards):
    assert Square(cards, HUNDRED, call_it=False).winners == (0,)
    assert "won" in Square(cards, NINETY, [22], call_it=False).cover(3)


@both_ways
def test_a_false_call_shows_the_true_sum_and_cannot_be_made_twice(cards):
    table = Square(cards, NINETY)
    assert table.move("call", 0) == ["wrong"]
    assert table.board["sum"] == 90
    assert table.refusal(table.move, "call", 0) == "not_now"
    table.cover(0)
    assert table.board["sum"] is None


@both_ways
def test_a_third_false_call_loses(cards):
    table = Square(cards, NINETY)
    for _ in range(2):
        table.move("call", 0)
        table.cover(0)
    table.move("call", 0)
    assert table.winners == ()


@both_ways
def test_a_missed_100_is_shown_once_it_is_covered(cards):
    table = Square(cards, HUNDRED)
    table.draw()
    assert table.refusal(table.move, "call", 0) == "not_now"
    assert "overlooked" in table.move("place", 0, pile=0)
    assert (table.board["missed"], table.winners) == ([list(HUNDRED)], None)


@both_ways
def test_show_sum_displays_the_running_sum(cards):
    table = Square(cards, NINETY, [5], show_sum=True)
    table.cover(0)
    assert table.board["sum"] == 58


@both_ways
@pytest.mark.parametrize("call_it", [True, False])
def test_with_no_card_left_to_draw_the_game_is_lost(cards, call_it):
    table = Square(cards, (1, 2, 3, 4), call_it=call_it)
    for _ in range(46):
        table.cover(0)
    if call_it:
        assert table.offers() == ["call", "stop", "hint"]
        table.move("stop", 0)
    assert table.winners == ()


@pytest.mark.parametrize(("back", "code"), [(51, "not_in_play"), (37, "seen_already")])
def test_a_real_card_that_cannot_be_is_queried_even_when_it_is_buried(back, code):
    table = Square("table", NINETY)
    table.cover(0)
    assert table.refusal(table.enter, "draw", 0, back) == code
    assert table.board["drawn"] == 1


def test_hints_add_the_upper_pair_the_lower_pair_and_then_both():
    table = Square("screen", NINETY)
    table.move("hint", 0)
    assert table.board["hint"] == ["37 + 13 = 50"]
    table.move("hint", 0)
    table.move("hint", 0)
    assert table.board["hint"][1:] == ["28 + 12 = 40", "50 + 40 = 90"]


@both_ways
def test_when_the_lesson_ends_the_card_in_hand_is_placed_and_can_win(cards):
    table = Square(cards, NINETY, [22])
    table.draw()
    table.move("time_up")
    table.move("place", 0, pile=3)
    assert table.refusal(table.draw) == "not_now"
    assert "won" in table.move("call", 0)


@both_ways
def test_the_lesson_can_end_before_the_deal(cards):
    table = Table("positions", 1, cards=cards)
    table.move("time_up")
    assert table.winners == ()


@pytest.mark.parametrize("strength", Strength)
def test_a_robot_takes_a_100_and_calls_it(strength):
    table = Square("screen", NINETY, [22])
    for _ in ("draw", "place", "call"):
        table.make(table.robot(0, strength))
    assert table.winners == (0,)
