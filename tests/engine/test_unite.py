"""The rules that Unite has to itself. The grid is 1 2 3 over 4 5 6 over 7 8 9."""

import pytest

from engine.game import Strength
from tests.engine.deck_table import Race, both_ways

ROWS = dict(enumerate(["3-2", "8/4", "1+2", "9-5", "1+4", "2*3", "1+6", "8*1", "4+5"], start=1))


def unite(cards, first=(), second=(), **options):
    """The first player takes these targets and then the second those, each drawing what is next."""
    hands = [ROWS[targets[0]] if targets else "" for targets in (first, second)]
    following = [target for targets in (first, second) if targets for target in (*targets[1:], 9)]
    draws = [piece for target in following for piece in ROWS[target]]
    table = Race("unite", cards, hands, list(ROWS), draws, **options)
    for seat, targets in enumerate((first, second)):
        for target in targets:
            table.claim(seat, f"{ROWS[target]}={target}")
    return table


def happened(table):
    return [event.kind for event in table.events]


@both_ways
def test_a_right_row_places_a_chip_and_scores_nothing_yet(cards):
    table = unite(cards, [5])
    assert table.board["targets"][4]["taken_by"] == 0
    assert (table.scores, table.board["racers"][0]["cards"]) == ([0, 0], 7)
    assert table.refusal(table.move, "claim", 1, target=5) == "no_such_target"


def test_the_rows_cards_are_discarded_and_the_player_draws_back_to_seven():
    hands = ["4* 9+ 5/ 1* 2* 3* 6*", ""]
    table = Race("unite", "screen", hands, list(ROWS), ["7/", "8/", "9/"])
    table.claim(0, "4+5=9")
    assert table.view(0).hand == ("1*", "2*", "3*", "6*", "7/", "8/", "9/")


@both_ways
@pytest.mark.parametrize(
    ("line", "points"),
    [
        ([1, 2, 3], 80),
        ([4, 5, 6], 75),
        ([7, 8, 9], 70),
        ([1, 4, 7], 70),
        ([2, 5, 8], 85),
        ([3, 6, 9], 70),
        ([1, 5, 9], 65),
        ([3, 5, 7], 60),
    ],
)
def test_three_in_a_line_wins_the_round_and_scores_those_rows(cards, line, points):
    table = unite(cards, line)
    assert (table.scores, table.board["round"]) == ([points, 0], 2)


@both_ways
def test_chips_outside_the_line_score_nothing(cards):
    assert unite(cards, [1, 2], [8, 4, 5, 6]).scores == [0, 75]


@both_ways
def test_two_lines_at_once_score_the_better(cards):
    assert unite(cards, [4, 6, 2, 8, 5]).scores == [85, 0]


@both_ways
def test_a_wrong_row_places_no_chip_keeps_its_cards_and_costs_its_points(cards):
    table = Race("unite", cards, ["2*3", ""], list(ROWS))
    before = table.view(0).hand
    table.claim(0, "2*3=5")
    assert (table.scores, table.open_targets) == ([-30, 0], list(ROWS))
    assert table.view(0).hand == before
    assert "chip" in table.claim(0, "2*3=6")


@both_ways
def test_the_round_is_drawn_as_soon_as_neither_can_complete_a_line(cards):
    table = unite(cards, [1, 3, 4, 8], [2, 5, 6, 7])
    assert "drawn" in happened(table)
    assert (table.scores, table.board["round"]) == ([0, 0], 2)


@both_ways
def test_a_player_has_only_six_chips(cards):
    table = unite(cards, [2, 3, 4, 6, 7, 8])
    assert table.refusal(table.move, "claim", 0) == "not_your_go"
    assert table.offers() == ["claim-1"]


@both_ways
def test_a_round_that_runs_out_of_time_is_drawn(cards):
    table = unite(cards, [1, 2], time_limit=60)
    assert "drawn" in table.run_out("round")
    assert table.scores == [0, 0]


def test_chips_stay_when_both_are_stuck():
    table = unite("screen", [5])
    table.move("stuck", 0)
    table.move("stuck", 1)
    middle = table.board["targets"][4]
    assert (middle["number"], middle["taken_by"]) == (5, 0)
    assert len(table.open_targets) == 8
    assert not set(table.open_targets) & set(ROWS)


@pytest.mark.parametrize(("second", "wanted"), [([], 3), ([4, 5], 6)])
def test_a_thoughtful_robot_finishes_its_own_line_or_else_blocks(second, wanted):
    table = unite("screen", [1, 2], second)
    table.move("claim", 1)
    assert table.robot(1, Strength.MEDIUM).data["value"] == wanted
