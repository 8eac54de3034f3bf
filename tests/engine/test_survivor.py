"""The rules that Survivor, full and short, has to itself."""

from tests.engine.deck_table import Race, both_ways


def survivor(cards, **options):
    return Race("survivor", cards, ["4+5", "3*7", "8+1"], [9, 21], **options)


@both_ways
def test_there_is_one_target_fewer_than_there_are_players(cards):
    table = survivor(cards)
    assert [each["owner"] for each in table.board["targets"]] == [None, None]
    assert [racer["cards"] for racer in table.board["racers"]] == [7, 7, 7]


@both_ways
def test_a_right_row_takes_its_target_and_makes_its_player_safe(cards):
    table = survivor(cards)
    table.claim(0, "4+5=9")
    assert (table.scores, table.statuses) == ([20, 0, 0], ["safe", "in", "in"])
    assert table.refusal(table.move, "claim", 0) == "not_your_go"
    assert table.refusal(table.claim, 2, "8+1=9") == "no_such_target"


@both_ways
def test_a_wrong_row_puts_its_player_out_and_the_target_stays(cards):
    table = survivor(cards)
    table.claim(0, "4+5=21")
    assert (table.scores, table.statuses) == ([0, 0, 0], ["out", "in", "in"])
    assert table.open_targets == [9, 21]


def test_hands_stay_up_during_a_claim():
    table = survivor("screen")
    table.move("claim", 0)
    assert len(table.view(1).hand) == 7


@both_ways
def test_the_round_ends_when_no_target_is_left_and_everyone_plays_the_next(cards):
    table = survivor(cards)
    table.claim(0, "4+5=9")
    assert "round_began" in table.claim(1, "3*7=21")
    assert table.board["playing"] == [0, 1, 2]


@both_ways
def test_the_last_player_plays_on_and_the_round_ends_when_none_is_left(cards):
    table = survivor(cards)
    table.claim(0, "4+5=21")
    assert "round_began" not in table.claim(1, "3*7=9")
    assert "round_began" in table.claim(2, "8+1=9")


@both_ways
def test_in_the_short_game_the_last_survivor_wins_whatever_the_points(cards):
    table = Race("survivor", cards, ["4+5", "3*7*1", ""], [9, 21], short=True, goal=20)
    table.claim(0, "4+5=9")
    assert "left" in table.claim(1, "3*7*1=21")
    table.deal(["4+5", ""], [9])
    assert table.statuses == ["in", "in", "watching"]
    table.claim(0, "4+5=9")
    assert (table.scores, table.winners) == ([40, 55, 0], (0,))


@both_ways
def test_in_the_short_game_a_round_in_which_nobody_gets_a_target_is_played_again(cards):
    table = survivor(cards, short=True, rounds=1)
    table.claim(0, "4+5=21")
    table.claim(1, "3*7=9")
    assert "replayed" in table.claim(2, "8+1=21")
    assert (table.board["round"], table.board["playing"], table.winners) == (1, [0, 1, 2], None)


@both_ways
def test_in_the_short_game_all_without_a_target_leave_when_the_round_runs_out(cards):
    table = survivor(cards, short=True, time_limit=60)
    table.claim(2, "8+1=9")
    assert table.run_out("round").count("left") == 2
    assert table.winners == (2,)
