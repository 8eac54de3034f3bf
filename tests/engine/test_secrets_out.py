"""Each rule, ruling and variation of Secret's Out, with screen cards."""

from collections import Counter
from random import Random

import pytest

from engine import IllegalMoveError, Setup, SetupError
from engine.game import Strength
from engine.selfplay import automatic_move, play_out
from tests.engine.secrets_out_table import GAME, Table


def test_everyone_with_the_total_reveals_one_card_and_the_roller_goes_again():
    table = Table("7 2", "7 7 3", "4 5")
    table.call(7)
    assert table.hands == ["2", "7 3", "4 5"]
    assert table.waiting == ("roll", 0)


@pytest.mark.parametrize("total", [0, 9])
def test_the_turn_passes_when_no_secret_comes_out(total):
    table = Table("7", "2", "3")
    table.call(total)
    assert table.waiting == ("roll", 1)


def test_the_last_player_with_a_secret_wins():
    table = Table("7", "2", "7")
    table.call(7)
    assert table.view.winners == (1,)


def test_the_roller_wins_if_one_total_empties_every_hand():
    table = Table("7", "7", "7")
    table.call(0)
    table.call(7)
    assert table.view.winners == (1,)


def test_players_who_are_out_are_skipped():
    table = Table("7", "7", "2", "3")
    table.call(7)
    assert table.waiting == ("roll", 2)


def test_rollers_are_safe_after_a_quiet_round_until_a_secret_comes_out():
    table = Table("7 7 2", "7 7 3")
    table.call(9)
    assert not table.view.board["roller_safe"]
    assert "rollers_safe" in table.call(9)
    table.call(7)
    assert table.hands == ["7 7 2", "7 3"]
    table.call(7)
    assert table.hands == ["7 2", "3"]


def test_a_turn_that_brought_a_secret_out_is_not_quiet():
    table = Table("2 3", "7 4")
    for total in (7, 9, 9):
        table.call(total)
    assert not table.view.board["roller_safe"]


def test_a_wrong_equation_may_be_tried_again_and_then_the_turn_passes():
    table = Table("7", "2")
    table.move("roll", 0, dice=[3, 5, 6])
    assert table.move("answer", 0, text="3x5=14-6=8") == ["wrong"]
    assert table.waiting == ("equation", 0)
    table.move("answer", 0, text="3x5=14-6=8")
    assert table.waiting == ("roll", 1)


def test_a_slip_of_the_hand_costs_no_try():
    table = Table("7", "2", tries=1)
    table.move("roll", 0, dice=[3, 5, 6])
    with pytest.raises(IllegalMoveError, match="missing"):
        table.move("answer", 0, text="3x=9")
    assert "right" in table.move("answer", 0, text="3x5-6=9")


def test_a_roll_with_no_total_passes_the_turn():
    table = Table("7", "8", ops="+")
    assert "no_total" in table.move("roll", 0, dice=[6, 6, 6])
    assert table.waiting == ("roll", 1)


def test_only_the_roller_rolls():
    with pytest.raises(IllegalMoveError, match="not your go"):
        Table("7", "2").move("roll", 1, dice=[1, 2, 3])


def test_hints_are_recorded_with_the_answer_and_run_out():
    table = Table("7", "2")
    table.move("roll", 0, dice=[3, 5, 6])
    assert [table.move("hint", 0) for _ in range(3)] == [["hinted"]] * 3
    with pytest.raises(IllegalMoveError, match="last hint"):
        table.move("hint", 0)
    table.move("answer", 0, text=", ".join(table.view.board["roll"]["hint"]["steps"]))
    assert (table.events[0].kind, table.events[0].data["hints"]) == ("right", 3)


def test_pass_dice():
    table = Table("2", "7 3", pass_dice=True)
    table.call(7)
    assert table.waiting == ("roll", 1)


def test_roller_safe():
    table = Table("7 2", "7 3", roller_safe=True)
    table.call(7)
    assert table.hands == ["7 2", "3"]


def test_keep_rolling_lets_a_player_who_is_out_empty_the_last_hands_which_share_the_win():
    table = Table("7", "3", "3", keep_rolling=True)
    table.call(7)
    assert table.waiting == ("roll", 0)
    table.call(3)
    assert table.view.winners == (1, 2)


def test_reveal_all():
    table = Table("2", "7 7 7 3", reveal_all=True)
    table.call(7)
    assert table.hands == ["2", "3"]


def test_target_one():
    table = Table("7 2", "7 3", "7 4", target_one=True)
    table.call(7)
    with pytest.raises(IllegalMoveError, match="another player"):
        table.move("aim", 0, target=0)
    table.move("aim", 0, target=2)
    assert table.hands == ["7 2", "7 3", "4"]


def test_op_rounds_go_through_the_operations_in_play():
    table = Table("7", "8", op_rounds=True, ops="/-+")
    required = []
    for _ in range(8):
        required.append(table.view.board["required"])
        table.move("roll", table.state.roller, dice=[1, 1, 2])
        table.move("pass", table.state.roller)
    assert "".join(required) == "++--//++"


def test_redeal_counts_chips_and_shares_a_tie():
    table = Table("2 3", "7 4", "5 6", redeal=True, rounds=2, pass_dice=True)
    for total in (7, 9, 9):
        table.call(total)
    assert table.waiting == ("deal", None)
    table.deal("2 3", "7 4", "5 6")
    for total in (9, 9, 9):
        table.call(total)
    assert [hand["chips"] for hand in table.view.board["hands"]] == [0, 1, 0]
    assert table.view.winners == (0, 2)


def test_a_redeal_round_ends_early_when_one_hand_is_left():
    table = Table("2", "7", "7", redeal=True)
    table.call(7)
    assert (table.waiting, table.view.board["round"]) == (("deal", None), 2)


def test_when_time_is_up_the_turn_is_finished_and_the_leader_wins():
    table = Table("2 3", "7 4", "5 6 8", minutes=15)
    table.move("time_up")
    table.call(7)
    assert table.waiting == ("roll", 0)
    table.call(9)
    assert table.view.winners == (2,)


def test_time_up_between_deals_ends_the_game_on_chips():
    table = Table("2", "7", redeal=True, minutes=15)
    table.call(7)
    table.move("time_up")
    assert table.view.winners == (0,)


class TestJokers:
    def test_a_joker_shields_a_card_and_the_roller_pays(self):
        table = Table("2 3", "7 JOKER", jokers=True)
        table.call(7)
        table.move("joker", 1)
        table.move("pay", 0, cards=["3"])
        assert (table.hands, table.waiting) == (["2", "7"], ("roll", 0))

    def test_the_question_does_not_show_who_holds_one(self):
        table = Table("2 3", "7 4", jokers=True)
        table.call(7)
        assert table.waiting == ("joker_choice", 1)
        with pytest.raises(IllegalMoveError, match="no joker"):
            table.move("joker", 1)

    def test_the_roller_cannot_use_one_on_their_own_total(self):
        table = Table("7 2 JOKER", "3", jokers=True)
        table.call(7)
        assert table.hands[0] == "2 JOKER"

    def test_the_roller_cannot_pay_with_one(self):
        table = Table("2 JOKER", "7 JOKER", jokers=True)
        table.call(7)
        table.move("joker", 1)
        with pytest.raises(IllegalMoveError, match="not a joker"):
            table.move("pay", 0, cards=["JOKER"])

    def test_a_player_left_with_only_jokers_is_out(self):
        table = Table("2", "7 JOKER", jokers=True)
        table.call(7)
        assert "only_jokers" in table.move("reveal", 1)
        assert table.view.winners == (0,)

    def test_they_are_settled_clockwise_while_the_roller_can_pay(self):
        table = Table("2", "7 JOKER", "7 3 JOKER", jokers=True)
        table.call(7)
        with pytest.raises(IllegalMoveError):
            table.move("joker", 2)
        table.move("joker", 1)
        table.move("pay", 0, cards=["2"])
        assert table.hands == ["", "7", "3 JOKER"]

    def test_one_shields_every_copy(self):
        table = Table("2 3", "7 7 JOKER", jokers=True, reveal_all=True)
        table.call(7)
        table.move("joker", 1)
        table.move("pay", 0, cards=["2"])
        assert table.hands == ["3", "7 7"]

    def test_its_owner_wins_when_the_roller_pays_with_their_last_card(self):
        table = Table("2", "7 JOKER", "7", jokers=True)
        table.call(7)
        table.move("joker", 1)
        table.move("pay", 0, cards=["2"])
        assert table.view.winners == (1,)


class TestSetUp:
    def test_rare_ranks_leave_the_deck_and_hands_shrink_to_fit(self):
        board = GAME.view(GAME.start(Setup(4, {"ops": "+"}))).board
        assert (board["left_out"], board["hand_size"]) == (["A", "2", "3", "4", "5"], 4)

    @pytest.mark.parametrize(
        ("setup", "cause"),
        [
            (Setup(6, {"ops": "+"}), "too few for 6 players"),
            (Setup(2, {"ops": "+", "dice": 4}), "too few rolls"),
            (Setup(1), "2 to 6 players"),
            (Setup(2, first=2), "no seat 2"),
            (Setup(2, {"joker": True}), "did you mean jokers"),
            (Setup(2, {"jokers": "maybe"}), "true or false"),
            (Setup(2, {"dice": "6"}), "from 2 to 5"),
            (Setup(2, {"ops": ""}), "at least one"),
            (Setup(2, {"ops": "+^"}), "one or more of"),
            (Setup(2, {"cards": "paper"}), "table or screen"),
        ],
    )
    def test_a_refusal_names_its_cause(self, setup, cause):
        with pytest.raises(SetupError, match=cause):
            GAME.start(setup)


class TestRobots:
    @pytest.mark.parametrize("strength", [Strength.MEDIUM, Strength.HARD])
    def test_careful_ones_keep_clear_of_their_own_cards(self, strength):
        table = Table("2 3 4 7 8", "5 6")
        table.move("roll", 0, dice=[3, 5, 6])
        move = automatic_move(GAME, table.state, {0: strength}, Random(0))
        assert move.data["text"] == "3 × 5 = 15, 15 − 6 = 9"

    @pytest.mark.parametrize(
        ("weaker", "stronger", "games"),
        [(Strength.EASY, Strength.MEDIUM, 40), (Strength.MEDIUM, Strength.HARD, 200)],
    )
    def test_each_strength_beats_the_one_below(self, weaker, stronger, games):
        rng = Random(0)
        wins = Counter()
        for number in range(games):
            state = GAME.start(Setup(2, {"cards": "screen"}, first=number % 2))
            *_, won = play_out(GAME, state, {0: weaker, 1: stronger}, rng)
            wins.update(won.data["winners"])
        assert wins[1] > 1.2 * wins[0]
