"""Games with numeral dice in the tray: which dice count, and as what."""

from random import Random

import pytest

from engine.dice import D6, D10, D20, TENS, Dice
from kiosk.camera.accuracy import AccuracyLog
from kiosk.camera.dice_rolls import DiceRoll, kinds_for
from kiosk.camera.tray import Tray
from kiosk.store.readings import ReadingStore
from vision.postures import may_be_stacked
from vision.reading import Die, Reading
from vision.watcher import Sighting, TrayState
from web import create_app
from web.children.display import render_screen

UNMARKED = {"value": 9, "sure": False, "is_six_or_nine": True}


def drawn(bench):
    with create_app(bench.services).test_request_context("/"):
        return render_screen(bench.display)


def problem(bench):
    return bench.screen["data"]["problem"]


@pytest.mark.parametrize(
    ("faces", "kind", "printed", "counts_as"),
    [
        (D6, "d6", 4, 4),
        (D10, "d10", 0, 0),
        (D10, "d10", 10, 0),
        (range(1, 11), "d10", 0, 10),
        (range(1, 11), "d10", 10, 10),
        (TENS, "d100", 0, 0),
        (range(10, 101, 10), "d100", 0, 100),
        (range(10, 101, 10), "d100", 10, 10),
        (D20, "d20", 10, 10),
    ],
)
def test_a_die_counts_as_the_game_wants(faces, kind, printed, counts_as):
    roll = DiceRoll([Die(printed, (0, 0), 50, True, kind)], Dice(1, faces))
    assert (roll.problem(is_sure=True), roll.values) == (None, [counts_as])


@pytest.mark.parametrize("faces", [range(1, 5), range(2), range(-3, 3), range(1, 17)])
def test_dice_that_the_camera_does_not_know_have_no_kind(faces):
    assert kinds_for(faces) == ()


@pytest.mark.parametrize(
    ("using", "die", "said"),
    [
        ("dice", {"value": 4, "kind": "d20"}, "Use only dice with 6 sides."),
        ("numerals", {"value": 4}, "Use only dice with 10 sides."),
        ("numerals", {"value": 14, "kind": "d20", "other_kinds": ("d10",)}, "with 10 sides."),
        ("numerals", {"value": 40, "kind": "d100"}, "Take out the tens dice."),
        ("tens", {"value": 0, "kind": "d10"}, "Use only tens dice."),
    ],
)
def test_a_die_of_another_kind_is_sent_back_by_name(bench, using, die, said):
    bench.start_game("quest", using=using)
    asked = bench.screen["data"]
    bench.roll({"value": asked["faces"][1], "kind": asked["kind"]}, die)
    assert bench.game["roll"] is None
    assert said in drawn(bench)
    bench.throw_as_asked(Random(1))
    assert bench.game["roll"]


def test_a_die_that_could_be_of_the_wanted_kind_is_taken(bench):
    bench.start_game("pig", using="numerals")
    bench.roll(0, {"value": 7, "kind": "d8", "other_kinds": ("d10",)}, kind="d10")
    assert (bench.game["roll"]["dice"], bench.game["board"]["roll"]) == ([0, 7], [10, 7])


def test_an_unmarked_six_is_settled_when_the_wanted_dice_have_no_nine(bench):
    bench.start_game("quest", using="eights")
    bench.roll(3, UNMARKED | {"kind": "d10", "other_kinds": ("d8",)}, kind="d8")
    assert bench.game["roll"]["dice"] == [3, 6]


def test_another_doubt_is_not_settled_with_it(bench):
    bench.start_game("quest", using="eights")
    bench.roll(3, UNMARKED, doubtful=0, kind="d8")
    assert problem(bench) == "doubtful"


def test_otherwise_the_children_say_whether_it_is_a_six_or_a_nine(bench):
    bench.start_game("quest", guests=1, using="numerals")
    bench.roll(3, UNMARKED, kind="d10")
    assert "Is that a 6 or a 9?" in drawn(bench)
    bench.touch("key-in")
    assert {"face-6", "face-9"} == {each for each in bench.screen["choices"] if "face" in each}
    bench.hand_in("face-6")
    assert bench.game["roll"]["dice"] == [3, 6]


def test_a_face_that_the_game_does_not_use_is_rolled_again(bench):
    bench.start_game("place-it", using="numerals")
    bench.roll(0, kind="d10")
    assert "I need 1 to 9. Roll again." in drawn(bench)
    bench.roll(8, kind="d10")
    assert bench.game["roll"]["dice"] == [8]


def test_a_corrected_numeral_counts_against_the_camera(bench):
    bench.start_game("quest", guests=1, using="twelves")
    bench.roll(3, 11, kind="d12")
    bench.hand_in("fix-1", "face-12")
    bench.agree()
    assert bench.game["roll"]["dice"] == [3, 12]
    assert bench.services.readings.tally("dice").corrected == 1


def puzzle(bench):
    bench.touch("hurry")
    return bench.game["board"]["question"]


def test_practice_sets_a_target_for_each_roll_in_the_tray(bench):
    bench.start_game("practice", 1, using="numerals", dice_source="table", dice=2, ops="+")
    for dice, target in (((0, 7), 17), ((2, 3), 5)):
        bench.roll(*dice, kind="d10")
        assert puzzle(bench)["target"] == target
        bench.enter(f"{dice[0] or 10}+{dice[1]}={target}")
    assert bench.game["board"]["solved"] == [True, True]
    assert "2 + 3 = 5" in drawn(bench)


def test_a_misread_in_practice_gets_a_new_target_even_after_a_restart(bench):
    bench.start_game("practice", 1, dice_source="table", dice=2, ops="+")
    bench.roll(2, 3)
    bench.restart()
    assert puzzle(bench)["target"] == 5
    bench.hand_in("fix-1", "face-6")
    assert puzzle(bench)["target"] == 8


def test_practice_has_numeral_dice_on_the_screen_too(bench):
    bench.start_game("practice", 1, using="twenties")
    bench.touch("roll")
    assert puzzle(bench)["dice"] == bench.game["roll"]["dice"]
    assert bench.game["roll"]["faces"] == list(D20)


@pytest.mark.parametrize(
    ("width", "faces", "problem"),
    [(53, D6, "stacked"), (50, D6, "too_few"), (53, D20, "wrong_dice")],
)
def test_one_die_of_two_is_compared_with_the_last_roll(bench, width, faces, problem):
    tray = Tray(AccuracyLog(ReadingStore(bench.database)))
    last = Reading((Die(1, (0, 0), 50, True), Die(2, (200, 0), 49, True)))
    tray.see(Sighting(TrayState.STILL, last))
    tray.spend_dice()
    tray.see(Sighting(TrayState.STILL, Reading((Die(5, (400, 300), width, True),))))
    assert tray.roll_problem(Dice(2, faces)) == problem


def test_only_cubes_are_suspected_of_being_stacked():
    dice = [Die(3, (0, 0), 50, True, "d20"), Die(4, (200, 0), 54, True, "d20")]
    assert not may_be_stacked(dice, wanted=3)


def test_a_stray_of_the_wrong_kind_is_swapped_without_rolling_the_rest(bench):
    bench.start_game("quest", using="numerals")
    bench.place_dice()
    bench.place_dice(7, {"value": 14, "kind": "d20"}, row=1, kind="d10")
    assert problem(bench) == "wrong_dice"
    bench.place_dice(7, row=1, kind="d10")
    bench.place_dice(7, {"value": 2, "centre": (600, 40)}, row=1, kind="d10")
    assert bench.game["roll"]["dice"] == [7, 2]
