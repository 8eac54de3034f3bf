"""The rules that Elimination has to itself."""

from engine.game import Strength
from tests.engine.deck_table import Race, Table, both_ways


def elimination(cards="screen", **options):
    return Race("elimination", cards, ["4+5*3", "3*7", "8+1"], [21, 9, 15], **options)


@both_ways
def test_each_player_has_seven_cards_and_a_target(cards):
    board = elimination(cards).board
    assert [racer["cards"] for racer in board["racers"]] == [7, 7, 7]
    assert {each["owner"]: each["number"] for each in board["targets"]} == {0: 21, 1: 9, 2: 15}


def test_real_targets_are_shown_by_their_owners_in_turn():
    table = Table("elimination", 2, cards="table")
    table.move("deal")
    for seat, target in enumerate((21, 9)):
        assert table.waiting == ("targets", seat)
        table.enter("targets", None, target)
    assert table.waiting == ("race", None)


@both_ways
def test_a_right_row_scores_and_puts_the_targets_owner_out(cards):
    table = elimination(cards)
    before = table.view(0).hand
    table.claim(0, "4+5=9")
    assert (table.scores, table.statuses) == ([20, 0, 0], ["in", "out", "in"])
    assert (table.view(0).hand, table.view(1).hand) == (before, ())
    assert table.open_targets == [21, 15]
    assert table.refusal(table.move, "claim", 1) == "not_your_go"


@both_ways
def test_a_wrong_row_puts_the_claimant_out_with_hand_and_target(cards):
    table = elimination(cards)
    table.claim(0, "4+5=15")
    assert (table.scores, table.statuses) == ([0, 0, 0], ["out", "in", "in"])
    assert table.board["racers"][0]["cards"] == 0
    assert table.open_targets == [9, 15]


@both_ways
def test_ones_own_target_cannot_be_taken(cards):
    table = Race("elimination", cards, ["4+5", ""], [9, 21])
    assert table.refusal(table.claim, 0, "4+5=9") == "no_such_target"


@both_ways
def test_the_round_ends_when_one_player_is_left_and_all_are_dealt_in_again(cards):
    table = elimination(cards)
    table.claim(0, "4+5=9")
    assert "round_began" in table.claim(0, "5*3=15")
    table.deal(["", "", ""], [1, 2, 3])
    assert (table.scores, table.statuses) == ([50, 0, 0], ["in"] * 3)


def test_other_hands_go_face_down_during_a_claim():
    table = elimination(swap_duplicates=True)
    table.move("claim", 0)
    assert [len(table.view(seat).hand) for seat in range(3)] == [7, 0, 0]
    assert table.view(2).prompt.row is None
    assert table.offers(2) == ["claim-2"]
    assert table.refusal(table.move, "hint", 2) == "not_now"
    assert table.refusal(table.move, "swap", 2, cards=[]) == "not_now"
    table.lay(0, "4+5=9")
    assert len(table.view(2).hand) == 7


@both_ways
def test_the_queued_claim_of_a_player_who_is_put_out_is_dropped(cards):
    table = elimination(cards)
    for seat in range(3):
        table.move("claim", seat)
    assert "dropped" in table.lay(0, "4+5=9")
    assert table.board["claims"] == [2]


def test_a_thoughtful_robot_goes_for_the_leader():
    table = Race("elimination", "screen", ["4+5*3", "3*7", "", ""], [1, 9, 15, 21])
    table.claim(1, "3*7=21")
    table.move("claim", 0)
    assert table.robot(0, Strength.MEDIUM).data["value"] == 9
