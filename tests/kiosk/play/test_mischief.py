"""What one child cannot do to the others."""

from functools import partial
from random import Random

import pytest

from engine import GAMES
from engine.game import Group
from hardware.panel import Button
from kiosk.play.teacher_actions import skip


def flags(bench):
    return [line.flag for line in bench.services.history.game(bench.game["id"])[1] if line.flag]


def test_an_answer_counts_only_on_the_child_s_own_button(bench):
    bench.seat_pupils("secrets-out", "Ada", "Bo", cards="screen")
    bench.roll(3, 5, 6)
    bench.touch("die-0", "op*", "die-1", "key-9", "done", "op-", "key-3", "done")
    assert bench.screen["data"]["steps"] == ["3 × 5 = 9", "9 − 6 = 3"]
    bench.press("ok", "seat2", "ok", "seat3")
    assert flags(bench) == []
    bench.press("back")
    assert bench.screen["data"]["result"] == "3"
    bench.press("ok", "seat1")
    assert flags(bench) == ["mistake"]


def test_a_sure_roll_is_changed_only_with_a_second_child(bench):
    bench.start("cards-0", guests=3)
    bench.roll(3, 5, 6)
    bench.touch("fix-0", "face-1")
    bench.press("seat1", "ok")
    assert bench.roll_taken == [3, 5, 6]
    bench.press("seat3")
    assert (bench.roll_taken, flags(bench)) == ([1, 5, 6], ["corrected"])


def test_alone_at_the_table_a_change_is_just_noted(bench):
    bench.start(guests=1, robots=1)
    bench.roll(3, 5, 6)
    bench.touch("fix-0", "face-1")
    assert (bench.roll_taken, flags(bench)) == ([1, 5, 6], ["corrected"])


def test_a_sure_row_is_changed_only_with_a_second_child(bench):
    bench.start_game("survivor")
    bench.touch("dealt", "key-2", "key-4", "done", "claim-0")
    bench.lay_row("6*5")
    bench.touch("piece-2", "key-4", "done")
    assert list(bench.screen["choices"])[:2] == ["agree-1", "back"]
    bench.agree()
    assert (bench.game["board"]["scores"], flags(bench)) == ([30, 0], ["corrected"])


def test_children_undo_the_last_move_and_only_the_teacher_goes_further(bench):
    bench.start("cards-0")
    bench.call_nine()
    bench.touch("pause", "undo", "pause")
    assert "undo" not in bench.screen["choices"]
    bench.restart()
    assert "undo" not in bench.screen["choices"]
    assert bench.intervene("undo")


@pytest.mark.parametrize("way_out", ["end", "put-aside"])
def test_leaving_takes_most_of_the_table(bench, way_out):
    bench.start(guests=4)
    bench.touch("pause", way_out)
    bench.press("seat1", "seat1", "seat4", "seat5")
    assert bench.game is not None
    bench.press("seat2")
    assert bench.game is None


def test_the_teacher_can_lock_the_rules(bench):
    bench.services.supports.set_station("en", rules_locked=True)
    bench.touch("game-secrets-out")
    assert "rules" not in bench.screen["choices"]


def test_empty_claims_cannot_hold_up_a_race(bench):
    bench.start_game("survivor", 3, cards="screen")
    held = 0
    for _ in range(300):
        if "claim-0" in bench.screen["choices"]:
            bench.touch("claim-0")
        bench.wait(1)
        held += bool(bench.game["board"]["claims"])
    assert held <= 50


@pytest.mark.parametrize("cards", ["screen", "table"])
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_child_who_presses_everything_breaks_nothing(bench, game, cards):
    """They have every button but their friends'."""
    names = "ABC"[: min(3, game.seats[-1])]
    if game.group is Group.FACTS:
        option = {"dice_source": cards}
    elif game.id == "practice":
        option = {"using": "cards" if cards == "table" else "dice"}
    else:
        option = {"cards": cards}
    bench.seat_pupils(game.id, *names, **option)
    rng, game_id = Random(0), bench.game["id"]
    buttons = [
        Button.SEAT1,
        Button.SEAT5,
        Button.SEAT6,
        Button.LEFT,
        Button.RIGHT,
        Button.OK,
        Button.OK,
        Button.BACK,
    ]
    for _ in range(150):
        bench.press(rng.choice(buttons), after=rng.choice([0.1, 1]))
        assert bench.state.fault is None
    answers = [e for move in bench.games.moves(game_id) for e in move.events if e.kind == "wrong"]
    assert {answer.seat for answer in answers} <= {0}


def test_a_panel_without_seat_buttons_can_still_confirm(bench):
    bench.signals.unfitted = {Button.SEAT2}
    bench.start("cards-0")
    bench.roll(3, 5, 6)
    bench.touch("fix-0", "face-1")
    bench.press("right", "ok")
    assert bench.roll_taken == [1, 5, 6]


def test_a_hint_does_not_open_the_way_to_a_deeper_undo(bench):
    bench.start("cards-0")
    bench.call_nine()
    bench.touch("pause", "undo", "hint", "pause")
    assert "undo" not in bench.screen["choices"]


def test_nor_does_a_restart_after_a_robot_has_moved(bench):
    bench.start_game("survivor", 1, 1)
    bench.touch("claim-0", "give-up", "pause", "undo")
    bench.wait(11)
    bench.restart()
    bench.touch("pause")
    assert "undo" not in bench.screen["choices"]


def test_children_cannot_undo_what_the_teacher_did(bench):
    bench.start("cards-0")
    assert bench.intervene(partial(skip, seat=0))
    bench.touch("pause")
    assert "undo" not in bench.screen["choices"]


def test_the_ring_cannot_say_that_an_absent_child_is_here(bench):
    bench.queue_group(["Ada", "Bo", "Cy"])
    bench.press("seat1", "seat2")
    assert "here-2" in bench.screen["choices"]
    for _ in bench.screen["choices"]:
        bench.press("right")
        assert bench.screen["focus"] != "here-2"
    bench.wait(45)
    bench.touch("ready")
    for _ in bench.screen["choices"]:
        bench.press("right")
        assert bench.screen["focus"] != "late-2"


def test_the_ring_cannot_give_a_tablet_another_child_s_seat(bench):
    bench.start_game("survivor", cards="screen")
    bench.touch("pause", "tablets")
    bench.station.ask_for_seat(bench.state.join_code, 1, "token")
    for _ in range(4):
        bench.press("right")
        assert not bench.screen["focus"].startswith("mine-")


def test_ok_does_not_show_a_child_s_cards_to_the_others(bench):
    bench.start("cards-0")
    bench.press("seat2", "ok")
    assert bench.screen["name"] == "look-away"
    bench.press("seat2")
    assert bench.screen["name"] == "peek"


@pytest.mark.parametrize("tool", ["stuck", "help"])
def test_the_ring_cannot_say_which_child_wants_something(bench, tool):
    bench.start_game("survivor", cards="screen")
    bench.touch(tool)
    assert "me-1" in bench.screen["choices"]
    for _ in range(4):
        bench.press("right")
        assert not bench.screen["focus"].startswith("me-")


def test_in_a_rotation_another_group_s_saved_game_is_not_offered(bench):
    bench.seat_pupils("practice", "Zed")
    bench.touch("pause", "put-aside")
    assert "saved" in bench.screen["choices"]
    bench.queue_group(["Ada", "Bo"])
    bench.touch("other-game")
    assert "saved" not in bench.screen["choices"]


def test_a_corrected_roll_is_undone_only_with_a_second_child(bench):
    bench.start("cards-0")
    bench.roll(3, 5, 6)
    bench.touch("fix-0", "face-1", "agree-1", "pause", "undo")
    assert (bench.screen["name"], bench.roll_taken) == ("friend", [1, 5, 6])


@pytest.mark.parametrize("game_id", ["survivor", "puzzle-maker"])
def test_the_ring_cannot_claim_or_take_the_display_for_another_child(bench, game_id):
    bench.start_game(game_id, cards="screen")
    assert bench.screen["name"] == "together"
    for _ in bench.screen["choices"]:
        bench.press("right")
        assert not bench.screen["focus"].startswith(("claim-", "turn-"))


def test_calls_for_the_teacher_cannot_hold_up_a_race(bench):
    bench.start_game("survivor", 3, cards="screen")
    bench.signals.down.add(Button.SEAT1)
    held = 0
    for _ in range(300):
        if "claim-0" in bench.screen["choices"]:
            bench.press("seat1", after=0)
        bench.wait(1)
        held += bool(bench.game["board"]["claims"])
    assert held <= 60
