"""What Elimination, Survivor and Unite share: claims, clocks, being stuck, hints and the goal."""

import pytest

from engine import GAMES
from engine.game import Strength
from tests.engine.deck_table import Race, Table, both_ways

REPEATS = "2+ 2- 6+ 6- 6* 7/ 8/"


def race(cards="screen", **options):
    return Race("survivor", cards, ["4+5", "3*7", "8+1"], [9, 21], **options)


def lapse(table, seat):
    """The seconds that the seat must wait after letting a claim run out."""
    table.move("claim", seat)
    table.run_out("claim")
    return table.clocks("wait")[0].seconds


@both_ways
def test_the_first_press_wins_the_tray_and_the_rest_queue_in_order(cards):
    table = race(cards)
    assert [table.move("claim", seat) for seat in (1, 2, 0)] == [["claimed"], *[["queued"]] * 2]
    assert table.refusal(table.lay, 0, "4+5=9") == "not_your_go"
    assert table.refusal(table.move, "claim", 2) == "not_your_go"
    table.lay(1, "3*7=21")
    assert table.waiting == ("claim", 2)
    assert table.board["claims"] == [2, 0]


@both_ways
def test_a_queued_claim_whose_target_has_gone_is_dropped(cards):
    table = race(cards)
    table.move("claim", 0)
    table.move("claim", 2, target=9)
    table.move("claim", 1, target=21)
    assert "dropped" in table.lay(0, "4+5=9")
    assert table.board["claims"] == [1]
    assert table.statuses[2] == "in"


@both_ways
def test_naming_a_target_that_is_not_there_is_a_slip(cards):
    table = race(cards)
    assert table.refusal(table.claim, 0, "4+5=10") == "no_such_target"
    assert "right" in table.lay(0, "4+5=9")


@pytest.mark.parametrize(("options", "seconds"), [({}, 45), ({"claim_seconds": 90}, 90)])
def test_a_claim_has_its_seconds_or_ten_if_nothing_is_laid(options, seconds):
    table = race(**options)
    table.move("claim", 0)
    clocks = {(clock.seconds, clock.if_idle) for clock in table.clocks("claim")}
    assert clocks == {(seconds, False), (10, True)}


def test_the_next_in_the_queue_starts_with_a_full_clock():
    table = race()
    table.move("claim", 0)
    table.move("claim", 1)
    assert table.clocks("claim")[0].marks == (2,)
    table.run_out("claim")
    assert table.clocks("claim")[0].marks == (4,)


@both_ways
def test_a_lapsed_claim_costs_only_a_wait_that_doubles(cards):
    table = race(cards)
    for seconds in (15, 30, 60):
        assert lapse(table, 0) == seconds
        assert table.refusal(table.move, "claim", 0) == "not_your_go"
        assert table.offers() == ["claim-1", "claim-2"]
        table.run_out("wait")
    assert (table.scores, table.statuses) == ([0, 0, 0], ["in"] * 3)


def test_the_wait_starts_again_at_15_seconds_each_round():
    table = race(time_limit=60)
    lapse(table, 0)
    table.run_out("round")
    table.deal(["", "", ""], [9, 21])
    assert lapse(table, 0) == 15


def test_giving_up_a_claim_is_a_lapse_but_being_skipped_is_not():
    table = race()
    table.move("claim", 0)
    assert table.make(table.view(0).prompt.offer("give-up").move) == ["lapsed"]
    table.move("claim", 1)
    table.move("skip", 1)
    assert [racer["waiting"] for racer in table.board["racers"]] == [True, False, False]


@both_ways
@pytest.mark.parametrize(("second_try", "status"), [("4+5=9", "safe"), ("4+5=21", "out")])
def test_a_second_try_lets_a_wrong_claim_be_mended(cards, second_try, status):
    table = race(cards, tries=2)
    assert table.claim(0, "4+5=21") == ["wrong"]
    assert table.waiting == ("claim", 0)
    table.lay(0, second_try)
    assert table.statuses[0] == status


def test_a_lapse_does_not_give_a_used_try_back():
    table = race(tries=2)
    table.claim(0, "4+5=21")
    table.run_out("claim")
    table.run_out("wait")
    assert "out" in table.claim(0, "4+5=21")


def test_the_rounds_clock_stops_during_a_claim():
    table = race(time_limit=120)
    table.move("claim", 0)
    assert table.clocks("round") == []
    assert table.refusal(table.move, "time_out") == "not_now"
    table.lay(0, "4+5=9")
    (clock,) = table.clocks("round")
    assert (clock.seconds, clock.marks) == (120, (1, 2, 3))


@both_ways
def test_points_stand_when_a_round_runs_out_of_time(cards):
    table = race(cards, time_limit=60)
    table.claim(0, "4+5=9")
    table.run_out("round")
    assert (table.scores, table.board["round"]) == ([20, 0, 0], 2)


def test_a_round_has_no_clock_unless_one_is_set():
    assert race().view().prompt.deadlines == ()


def test_when_all_who_can_play_are_stuck_hands_and_open_targets_are_replaced():
    table = race(draws=[""] * 14 + [77])
    table.claim(0, "4+5=9")
    before = table.view(1).hand
    assert table.move("stuck", 1) == ["stuck"]
    assert "all_stuck" in table.move("stuck", 2)
    assert [target["number"] for target in table.board["targets"]] == [9, 77]
    assert [len(table.view(seat).hand) for seat in range(3)] == [0, 7, 7]
    assert table.view(1).hand != before
    assert table.view().prompt.thinking == (1, 2)


def test_a_stuck_table_deals_its_own_real_cards_and_shows_the_new_targets():
    table = race("table")
    table.claim(0, "4+5=9")
    table.move("stuck", 1)
    table.move("stuck", 2)
    table.make(table.view().prompt.offer("dealt").move)
    assert table.refusal(table.enter, "targets", None, 9) == "seen_already"
    table.enter("targets", None, 77)
    assert (table.waiting, table.open_targets) == (("race", None), [77])


@both_ways
def test_a_majority_is_enough_to_be_stuck_after_90_seconds_with_no_claim(cards):
    table = race(cards)
    table.move("stuck", 0)
    assert table.move("stuck", 1) == ["stuck"]
    assert table.clocks("lull")[0].seconds == 90
    assert "all_stuck" in table.run_out("lull")


def test_half_is_no_majority():
    table = Race("survivor", "screen", ["", ""], [9])
    table.move("stuck", 0)
    assert table.run_out("lull") == []


def test_a_claim_starts_the_90_seconds_again():
    table = race()
    table.move("stuck", 0)
    table.run_out("lull")
    lapse(table, 2)
    assert table.move("stuck", 1) == ["stuck"]


def test_a_stuck_player_may_still_claim():
    table = race()
    table.move("stuck", 0)
    assert "safe" in table.claim(0, "4+5=9")


def test_discards_are_shuffled_back_when_the_pile_runs_out():
    table = Race("elimination", "screen", ["", "", ""], [1, 3, 5], ops="+")
    for seat in range(3):
        table.move("stuck", seat)
    assert [len(table.view(seat).hand) for seat in range(3)] == [7, 7, 7]
    assert len(set(table.open_targets)) == 3


@pytest.mark.parametrize("game", ["elimination", "survivor"])
def test_repeats_are_swapped_while_play_goes_on(game):
    targets = [99, 98] if game == "elimination" else [99]
    table = Race(game, "screen", [REPEATS, ""], targets, ["1+", "3+", "4+"], swap_duplicates=True)
    table.move("swap", 0, cards=["2-", "6+", "6*"])
    assert sorted(table.view(0).hand) == ["1+", "2+", "3+", "4+", "6-", "7/", "8/"]
    assert table.waiting == ("race", None)


@pytest.mark.parametrize("discards", [["7/"], ["2+", "2-"], ["6+", "6-", "6*"]])
def test_one_of_each_digit_is_kept_in_a_swap(discards):
    table = Race("survivor", "screen", [REPEATS, ""], [99], swap_duplicates=True)
    assert table.refusal(table.move, "swap", 0, cards=discards) == "not_a_repeat"


def test_there_is_no_swapping_unless_it_is_chosen():
    table = Race("survivor", "screen", [REPEATS, ""], [99])
    assert table.refusal(table.move, "swap", 0, cards=["2-"]) == "not_now"


def test_hints_give_the_first_number_then_the_signs_then_the_row_to_one_seat():
    table = Race("survivor", "screen", ["9+ 4+ 1- 1+ 1* 1/ 2-", ""], [5])
    rows = []
    for _ in range(3):
        table.move("hint", 0)
        rows.append(table.view(0).hint["row"])
    first, sign, last = rows[2]
    assert rows[:2] == [[first, None, None], [first, sign, None]]
    assert table.view().hint is table.view(1).hint is None
    assert table.refusal(table.move, "hint", 0) == "no_more_hints"
    assert "right" in table.claim(0, f"{first}{sign}{last}=5")
    assert table.events[0].data["hints"] == 3


def test_a_hint_says_so_when_the_hand_makes_no_target():
    table = Race("survivor", "screen", ["2* 2* 4* 4* 6* 6* 8*", ""], [97], ops="*")
    table.move("hint", 0)
    assert table.view(0).hint["target"] is None


def test_unseen_real_cards_get_ideas_and_a_hand_in_the_tray_gets_a_row():
    table = race("table", ops="+")
    table.move("hint", 0)
    assert table.view(0).hint == {"target": 9, "row": [], "ideas": ["4 + 5"]}
    table.move("hint", 0, cards=["1+", "2+", "3+", "4+", "5+", "6+", "7+"])
    assert len(table.view(0).hint["row"]) == 3


def test_a_hint_goes_when_its_target_does():
    table = race("table")
    table.move("hint", 1)
    table.claim(0, "4+5=9")
    assert table.view(1).hint is None


@pytest.mark.parametrize(
    ("shown", "code"), [(52, "not_in_play"), (101, "not_in_play"), (9, "seen_already")]
)
def test_a_real_target_that_cannot_be_is_queried(shown, code):
    table = Table("survivor", 3, cards="table", ops="+-")
    table.move("deal")
    table.enter("targets", None, 9)
    assert table.refusal(table.enter, "targets", None, shown) == code


@both_ways
def test_the_goal_is_checked_only_at_the_end_of_a_round(cards):
    table = race(cards, goal=20)
    table.claim(0, "4+5=9")
    assert table.winners is None
    table.claim(1, "3*7=21")
    assert table.winners == (1,)


@both_ways
def test_leaders_level_at_the_goal_play_on_alone_until_one_leads(cards):
    table = Race("survivor", cards, ["4+5", "", "1+2"], [9, 3], goal=20, time_limit=60)
    table.claim(0, "4+5=9")
    assert "tied" in table.claim(2, "1+2=3")
    table.deal(["", ""], [9])
    assert table.statuses == ["in", "watching", "in"]
    assert table.refusal(table.move, "claim", 1) == "not_your_go"
    assert "tied" in table.run_out("round")
    table.deal(["", "4+5"], [9])
    table.claim(2, "4+5=9")
    assert table.winners == (2,)


@both_ways
def test_rounds_ends_the_game_and_a_tie_is_then_shared(cards):
    table = Race("survivor", cards, ["4+5", "", "1+2"], [9, 3], rounds=1)
    table.claim(0, "4+5=9")
    table.claim(2, "1+2=3")
    assert table.winners == (0, 2)


@both_ways
def test_the_leader_wins_when_the_lesson_ends(cards):
    table = race(cards)
    table.claim(0, "4+5=9")
    table.move("time_up")
    assert table.winners == (0,)


@both_ways
def test_the_claim_in_hand_is_finished_when_the_lesson_ends_but_not_the_queue(cards):
    table = race(cards)
    table.move("claim", 0)
    table.move("claim", 1)
    table.move("time_up")
    assert table.winners is None
    assert table.refusal(table.move, "claim", 2) == "not_now"
    table.lay(0, "4+5=9")
    assert table.winners == (0,)


@pytest.mark.parametrize("dealt", [False, True])
def test_the_lesson_can_end_before_the_race_begins(dealt):
    table = Table("survivor", 2, cards="table")
    if dealt:
        table.move("deal")
    table.move("time_up")
    assert table.winners == (0, 1)


@pytest.mark.parametrize("game", ["elimination", "survivor", "unite"])
def test_set_up_warns_when_neither_plus_nor_minus_is_in_play(game):
    assert GAMES[game].warning({"ops": "*/"})
    assert GAMES[game].warning({"ops": "-*"}) is None


def test_a_stronger_robot_lays_a_richer_row():
    points = []
    for strength in Strength:
        table = Race("survivor", "screen", ["4+ 5- 1+ 2* 3/ 6- 8*", ""], [9])
        assert table.make(table.robot(0, strength)) == ["claimed"]
        table.make(table.robot(0, strength))
        points.append(table.scores[0])
    assert 0 < points[0] < points[1] < points[2]


def test_a_robot_with_no_row_says_that_it_is_stuck():
    table = Race("survivor", "screen", ["2* 2* 4* 4* 6* 6* 8*", ""], [97], ops="*")
    assert table.robot(0, Strength.HARD).kind == "stuck"


def test_a_swap_does_not_give_a_used_try_back():
    table = Race(
        "survivor", "screen", ["4+ 1+ 5+ 2* 2/ 7* 8*", ""], [21], tries=2, swap_duplicates=True
    )
    table.claim(0, "4+5=21")
    table.move("lapse", 0)
    table.make(next(o.move for o in table.view(0).prompt.offers if o.card is not None))
    table.run_out("wait")
    assert "out" in table.claim(0, "4+5=21")


def test_the_next_in_the_queue_is_announced():
    table = Race("survivor", "screen", ["4+5", "", ""], [9, 21])
    table.move("claim", 0)
    table.move("claim", 1)
    assert "claimed" in table.lay(0, "4+5=9")


def with_three_ideas_and_then_a_row():
    table = race("table")
    for _ in range(3):
        table.move("hint", 0)
    table.move("hint", 0, cards=["1+", "2+", "3+", "4+", "5+", "6+", "7+"])
    return table


def test_hints_taken_still_count_once_a_real_hand_is_shown():
    table = with_three_ideas_and_then_a_row()
    table.claim(0, "4+5=9")
    assert table.events[0].data["hints"] == 3


def test_hints_for_a_target_that_has_gone_do_not_count_against_another():
    table = with_three_ideas_and_then_a_row()
    table.claim(1, "4+5=9")
    table.claim(0, "3*7=21")
    assert table.events[0].data["hints"] == 0


def test_hints_for_a_hand_that_was_replaced_do_not_count_against_the_next():
    table = with_three_ideas_and_then_a_row()
    for seat in range(3):
        table.move("stuck", seat)
    table.move("deal")
    table.enter("targets", None, 12, 15)
    table.claim(0, "3*4=12")
    assert table.events[0].data["hints"] == 0
