"""A seat's button acts for that seat alone, on every screen of every game."""

from random import Random

import pytest

from engine import GAMES
from engine.game import Group
from kiosk.store.games import Source
from kiosk.ui.screen import SEAT_BUTTONS
from tests.support import child

STEPS = 140
ASIDES = ("pause", "help", "say-again", "teacher", "tablets", "type", "give-up", "pass", "stuck")
SEVERAL_IN_PLAY = ("race", "claim", "making", "solving", "pick", "reveal")


def wander(bench, rng):
    """Get to another screen as children might, though with no thought for the arithmetic."""
    screen = bench.screen
    names = [name for name in screen["choices"] if name not in ASIDES]
    onwards = [name for name in names if name.startswith(("done", "agree-", "target-", "look"))]
    if screen["name"] == "roll" and "key-in" in names and rng.random() < 0.6:
        bench.roll(*[rng.randint(1, 6) for _ in range(screen["data"]["count"])])
    elif screen["name"] == "lanes" and "key-in" in names:
        bench.throw_as_asked(rng)
    elif screen["data"].get("kind") == "target" and "back" in names:
        bench.touch(*["back"] * len(screen["data"]["typed"]))
    elif screen["data"].get("kind") == "target":
        bench.lay_targets([rng.choice([8, 12, 17, 18, 23, 24, 27, 29, 33, 36, 41, 45, 46])])
        bench.touch(*[name for name in bench.screen["choices"] if name == "done"])
    elif screen["data"].get("stage") == "lay" and rng.random() < 0.6:
        bench.lay_row(rng.choice(["12+34", "6*4"]))
    elif (
        screen["name"] == "equation"
        and "roller" in bench.game["board"]
        and "type" in screen["choices"]
    ):
        child.enter_line(child.line_for(bench.game, rng), bench.look, bench.touch)
    elif names:
        bench.touch(rng.choice(onwards if onwards and rng.random() < 0.7 else names))
    else:
        bench.wait(5)


def press_and_check(bench, seat):
    bench.wait(1)  # Another child's ring may close meanwhile.
    before, game = bench.screen, bench.game
    holder, made = before["data"].get("seat"), len(bench.games.moves(game["id"]))
    bench.press(SEAT_BUTTONS[seat], after=0)
    if before["name"] == "friend":  # Its whole purpose is that another child lets the move stand.
        return
    if game["prompt"]["name"] == "roll" and GAMES[game["game"]].group is Group.FACTS:
        return  # The roll is the whole table's, and anyone may make one that is overdue.
    moves = bench.games.moves(game["id"])[made:]
    assert {each.move.seat for each in moves if each.source is not Source.STATION} <= {seat}, before
    if game["prompt"]["name"] in SEVERAL_IN_PLAY and holder not in (None, seat):
        after = bench.screen
        assert moves or (after["name"], after["data"]) == (before["name"], before["data"])
        if after["data"].get("seat") == holder and after["name"] == before["name"]:
            for built in ("row", "typed", "cards", "steps"):
                assert after["data"].get(built) == before["data"].get(built)


@pytest.mark.parametrize("cards", ["table", "screen"])
@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.seats[-1] > 1], ids=lambda game: game.id
)
def test_no_press_makes_a_move_for_another_seat_or_keys_while_several_play(bench, game, cards):
    guests, rng = min(3, game.seats[-1]), Random(f"{game.id} {cards}")
    has_cards = any(option.name == "cards" for option in game.options)
    bench.start_game(game.id, guests, **{"cards" if has_cards else "dice_source": cards})
    for _ in range(STEPS):
        if bench.game["winners"] is not None:
            break
        if rng.random() < 0.4:
            press_and_check(bench, rng.randrange(guests))
        else:
            wander(bench, rng)
    assert bench.game["version"] > 3, bench.screen


def elimination(bench, *targets):
    bench.start_game("elimination", len(targets), cards="table")
    bench.touch("dealt")
    for number in targets:
        bench.lay_targets([number])
        bench.touch("done")
    bench.take_cards()


def statuses(bench):
    return [racer["status"] for racer in bench.game["board"]["racers"]]


def test_a_press_at_which_target_joins_the_queue(bench):
    elimination(bench, 17, 24, 60)
    bench.press("seat1")
    bench.lay_row("12*5")
    bench.press("seat2")
    assert (bench.game["board"]["claims"], bench.screen["data"]["stage"]) == ([0, 1], "target")
    bench.press("right", "seat1")
    assert statuses(bench) == ["in", "in", "out"]


def test_the_claimant_s_button_does_nothing_until_the_ring_has_been_moved(bench):
    elimination(bench, 17, 60)
    bench.lay_row("12*4")
    bench.press("seat1", "seat1", "seat1")
    assert (statuses(bench), bench.screen["name"]) == (["in", "in"], "row")


def test_a_guest_s_answer_waits_for_their_button_while_others_queue(bench):
    elimination(bench, 17, 24, 60)
    bench.press("seat1")
    bench.lay_row("12*5")
    bench.press("right", "ok", "seat2")
    assert (bench.game["board"]["claims"], bench.screen["name"]) == ([0, 1], "own-answer")
    bench.press("seat1")
    assert statuses(bench) == ["in", "in", "out"]


def test_a_hand_in_that_is_still_down_survives_another_seat_s_claim(bench):
    elimination(bench, 17, 24, 60)
    bench.press("seat1")
    bench.lay_row("12*5")
    bench.press("right")
    bench.signals.down = {"seat1", "seat2"}
    bench.press("seat1", "seat2", after=0.1)
    assert bench.game["board"]["claims"] == [0, 1]
    bench.signals.down.clear()
    bench.wait(0.1)
    assert statuses(bench) == ["in", "in", "out"]


def test_a_tap_is_for_the_row_that_was_showing(bench):
    elimination(bench, 17, 24, 60)
    bench.press("seat1")
    bench.lay_row("12*5")
    version = bench.screen["version"]
    bench.lay_row("12*6")
    bench.station.touch("target-60", version)
    bench.settle()
    assert (bench.screen["name"], bench.display["notice"]) == ("row", "That has gone. Look again.")


def test_a_claim_on_its_way_does_not_choose_from_the_pause_menu(bench):
    elimination(bench, 17, 24, 60)
    version = bench.game["version"]
    bench.touch("pause")
    bench.press("seat2", after=0.3)
    assert (bench.screen["name"], bench.game["version"]) == ("paused", version)


def test_a_late_child_s_press_cannot_key_a_roll_for_one_who_plays_alone(bench):
    bench.queue_group(["Ada", "Bo"])
    bench.touch("here-0")
    bench.wait(20)
    bench.touch("start", "ready")
    while bench.screen["name"] != "roll":
        bench.wait(5)
    bench.touch("key-in")
    before = bench.screen["data"]
    bench.press("seat2", "seat2", "seat2")
    assert (bench.screen["data"], bench.roll_taken) == (before, None)
