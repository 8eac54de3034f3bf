"""Each rule and ruling of Ups & Downs."""

import pytest

from engine.game import Strength
from tests.engine.deck_table import Table, both_ways, hand

MINUSES = "1- 2- 3- 4- 5- 6- 7- 8- 9- 1- 3-"


class Sums(Table):
    """Each player picks the first card of their hand, which is given by its faces."""

    def __init__(self, cards, *hands):
        super().__init__("ups-and-downs", len(hands), cards=cards)
        self.deal_from([face for faces in hands for face in hand(faces + " ", 11)])
        for seat, faces in enumerate(hands):
            self.play("pick", seat, faces[:2])

    def play(self, kind, seat, face):
        if self.real:
            return self.enter(kind, seat, face[0])
        return self.move(kind, seat, card=self.view(seat).hand.index(face))

    def sign(self, seat, face, at):
        if not self.real:
            self.play("sign", seat, face)
        if self.waiting[0] != "number":
            self.move("aim", seat, at=at)

    def change(self, seat, sign, owner, number, total):
        self.sign(seat, sign, owner)
        self.play("number", owner, number)
        return self.enter("sum", owner, total)

    def discard(self):
        while self.waiting[0] == "discard":
            self.move("discard", self.waiting[1], card=self.sizes[self.waiting[1]] - 1)

    def skip(self, turns):
        for _ in range(turns):
            self.move("skip", self.waiting[1])

    @property
    def sums(self):
        return [player["sums"][-1] for player in self.board["players"]]

    @property
    def sizes(self):
        return [player["cards"] for player in self.board["players"]]


@both_ways
def test_the_picked_digit_starts_each_sum_and_the_highest_goes_first(cards):
    table = Sums(cards, "3+", "8-", "5+")
    assert (table.sums, table.sizes, table.waiting) == ([3, 8, 5], [10, 10, 10], ("turn", 1))


@both_ways
def test_a_tie_for_first_turn_goes_to_the_earliest_seat(cards):
    assert Sums(cards, "3+", "8-", "8+").waiting == ("turn", 1)


def test_a_picked_card_stays_face_down_until_all_have_picked():
    seen = []
    for place in (0, 1):
        table = Table("ups-and-downs", 2, cards="screen")
        table.deal_from(["1+", "9+"])
        table.move("pick", 0, card=place)
        seen.append((table.events, table.view(), table.view(1)))
    assert seen[0] == seen[1]


@both_ways
def test_offence_adds_any_card_to_ones_own_sum_and_play_goes_clockwise(cards):
    table = Sums(cards, "3+", "5+", "7+ 1+ 9-")
    table.change(2, "1+", 2, "9-", 16)
    assert (table.sums, table.sizes, table.waiting) == ([3, 5, 16], [10, 10, 8], ("turn", 0))


@both_ways
def test_defence_takes_the_opponents_own_choice_off_their_sum_and_both_discard(cards):
    table = Sums(cards, "7+ 1-", "5+", "3+ 2+")
    table.change(0, "1-", 2, "2+", 1)
    table.discard()
    assert (table.sums, table.sizes, table.waiting) == ([7, 5, 1], [8, 10, 8], ("turn", 1))


@both_ways
def test_only_the_one_attacked_chooses_the_number(cards):
    table = Sums(cards, "7+ 1- 9+", "5+")
    table.sign(0, "1-", 1)
    assert table.refusal(table.play, "number", 0, "9+") == "not_your_go"


@both_ways
def test_a_sum_may_go_below_zero_and_come_back(cards):
    table = Sums(cards, "7+ 1-", "2+ 9+ 1+ 8+")
    assert "right" in table.change(0, "1-", 1, "9+", -7)
    table.discard()
    assert "right" in table.change(1, "1+", 1, "8+", 1)


@both_ways
@pytest.mark.parametrize(("second_try", "verdict"), [(16, "right"), (17, "wrong")])
def test_a_wrong_sum_is_tried_again_and_then_put_right_without_penalty(cards, second_try, verdict):
    table = Sums(cards, "7+ 1+ 9-", "5+")
    assert table.change(0, "1+", 0, "9-", 15) == ["wrong"]
    assert table.sums == [7, 5]
    assert verdict in table.enter("sum", 0, second_try)
    assert (table.sums, table.waiting) == ([16, 5], ("turn", 1))


@pytest.mark.parametrize(("number", "code"), [(12, "malformed"), (0, "too_many_of_rank")])
def test_a_real_number_is_one_digit_that_the_deck_has(number, code):
    table = Sums("table", "7+", "5+")
    table.sign(0, "1+", 0)
    assert table.refusal(table.enter, "number", 0, number) == code


@both_ways
def test_an_empty_hand_is_skipped_and_cannot_be_attacked(cards):
    table = Sums(cards, "9+ 1-", "5+ 1+", "4+")
    table.change(0, "1-", 1, "1+", 4)
    table.discard()
    table.skip(3 * 3 + 1)
    assert (table.sizes, table.waiting) == ([2, 0, 4], ("turn", 2))
    assert table.refusal(table.move, "aim", 2, at=1) == "no_opponent"
    table.skip(1)
    assert table.waiting == ("turn", 0)
    table.skip(1)
    assert table.waiting == ("turn", 2)


def test_a_screen_hand_with_no_legal_play_discards_two():
    table = Sums("screen", "9+", MINUSES)
    table.skip(9)
    assert [event.seat for event in table.events if event.kind == "no_play"] == [0, 1]
    assert table.winners == (0,)


def test_having_no_legal_play_with_real_cards_is_on_honour_once_nobody_can_be_attacked():
    table = Sums("table", "9+", "1-")
    assert table.refusal(table.move, "no_play", 0) == "not_now"
    table.skip(9)
    table.move("no_play", 1)
    assert table.winners == (0,)


@both_ways
@pytest.mark.parametrize(("start", "winners"), [("4+ 1+", (0,)), ("7+ 1+", (0, 1))])
def test_when_every_hand_is_empty_the_highest_sum_wins_and_a_tie_is_shared(cards, start, winners):
    table = Sums(cards, "7- 2+", start)
    table.skip(10)
    assert table.winners == winners


@both_ways
def test_the_turn_in_hand_is_finished_when_the_lesson_ends(cards):
    table = Sums(cards, "7+ 1+ 9-", "5+")
    table.move("time_up")
    table.change(0, "1+", 0, "9-", 16)
    assert (table.sums, table.winners) == ([16, 5], (0,))


def test_hints_number_more_and_more_of_a_number_line():
    table = Sums("table", "7+", "2+")
    table.sign(0, "1-", 1)
    table.play("number", 1, "4+")
    lines = []
    for _ in range(3):
        table.move("hint", 1)
        lines.append([stop for stop in table.board["hint"]["stops"] if stop])
    assert lines == [["2"], ["2", "1", "0"], ["2", "1", "0", "−1", "−2"]]


def test_a_hard_robot_adds_its_biggest_digit_and_gives_up_its_smallest():
    table = Sums("screen", "8+ 2+ 9- 3- 3+ 4+ 4- 5+ 5- 6+ 6-", "1+ 1-")
    for _ in ("sign", "number", "sum"):
        table.make(table.robot(0, Strength.HARD))
    assert table.sums == [17, 1]
    table.sign(1, "1-", 0)
    for _ in ("number", "sum"):
        table.make(table.robot(0, Strength.HARD))
    assert table.sums == [14, 1]


def test_time_up_while_real_starts_are_told_favours_nobody():
    table = Table("ups-and-downs", 2, cards="table")
    table.move("deal")
    table.enter("pick", 0, 1)
    table.move("time_up")
    assert table.winners == (0, 1)
