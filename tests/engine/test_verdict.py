import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Puzzle, check
from engine.arithmetic.expression import Order


@pytest.mark.parametrize(
    ("dice", "text", "total"),
    [
        ((3, 5, 6), "3x5=15, 15-6=9", 9),
        ((3, 5, 6), "3 x 5 = 15 - 6 = 9", 9),
        ((3, 5, 6), "3X5−6=9", 9),
        ((3, 5, 6), "  3 · 5 – 6 = 9. ", 9),
        ((3, 5, 6), "3*5=15 15-6=9", 9),
        ((3, 5, 6), "3*5=15;\r\n15-6=9\n", 9),
        ((3, 5, 6), "9 = 3 × 5 − 6", 9),
        ((3, 5, 6), "3 × 5 − 6 = 15 − 6 = 9", 9),
        ((3, 5, 6), "3 - 5 + 6 = 4", 4),
        ((3, 5, 6), "3-5=-2+6=4", 4),
        ((3, 5, 6), "3-5=-2, 6+(-2)=4", 4),
        ((3, 5, 6), "3-5=−2, 6 - -2 = 8", 8),
        ((2, 4, 5), "4 : 2 + 5 = 7", 7),
        ((2, 4, 5), "(5 − 4) × 2 = 2", 2),
        ((2, 4, 5), "2[5-4]=2", 2),
        ((1, 2, 6), "1 ÷ 2 × 6 = 3", 3),
        ((1, 2, 6), "1/2=1/2x6=3", 3),
        ((1, 2, 6), "1/2=0.5, 0.5x6=3", 3),
        ((1, 2, 4), "1÷2=1/2, 4÷1/2=8", 8),
        ((1, 2, 4), "1÷2=½, 4÷½=8", 8),
        ((3, 2, 4), "3÷2=1½×4=6", 6),
        ((3, 2, 2), "3x2=6/2=3", 3),
        ((2, 3, 1), "2+3=5x1=5", 5),
        ((1, 2, 1, 2), "1÷2=1/2, 1/2+1/2=1", 1),
        ((1, 2, 3, 4), "1+2=3, 4-3=1, 3x1=3", 3),
        ((2, 2, 4), "2+2-4=0", 0),
        ((3, 5, 6), "-3+5+6=8", 8),
        ((3, 2, 4), "3/2=1 1/2 x4=6", 6),
        ((1, 2, 3, 4), "1+2=3, 3+3-4=6-4=2", 2),
        ((1, 2, 3), "2x3x1=6x1=6", 6),
        ((1, 2, 2, 4), "1/2=0.5, 2/4=0.5, 0.5+0.5=1", 1),
        ((1, 2, 6), "2-6=(-4), 1-(-4)=5", 5),
        ((3, 5, 6), "3-5=-2 6+-2=4", 4),
        ((3, 5, 6), "3x5=15. 15-6=9.", 9),
        ((2, 4, 5), "(5-4)2=2", 2),
    ],
)
def test_correct_mathematics_is_never_refused(dice, text, total):
    verdict = check(Puzzle(dice), text)
    assert (verdict.reason, verdict.total) == (None, total)


@pytest.mark.parametrize(
    ("text", "reason", "sentence"),
    [
        ("3x5=14-6=8", "wrong_step", "3 × 5 is not 14."),
        ("3x5=15-6=8", "wrong_step", "15 − 6 is not 8."),
        ("3x5-6=15-6=8", "wrong_step", "3 × 5 − 6 is not 8."),
        ("3-5=2+6=8", "swapped", "3 − 5 is not 2. The other way round, 5 − 3, is."),
        ("3/6=2+5=7", "swapped", "3 ÷ 6 is not 2. The other way round, 6 ÷ 3, is."),
        ("6-5x3=3", "other_order", "6 − 5 × 3 is not 3. In this game we do × and ÷ first."),
        ("3+5=8", "unused", "You still have to use 6."),
        ("3+3=6", "used_twice", "You used 3 too many times. Use each number once."),
        ("3+4=7", "not_there", "You have no 4 to use."),
        ("35-6=29", "not_there", "You have no 35 to use."),
        ("3+5+6=14", "out_of_range", "That makes 14. You need a whole number from 0 to 9."),
        ("3-5-6=-8", "out_of_range", "That makes −8. You need a whole number from 0 to 9."),
        ("3x5/6=5/2", "out_of_range", "That makes 5/2. You need a whole number from 0 to 9."),
    ],
)
def test_a_wrong_answer_gets_its_reason(text, reason, sentence):
    verdict = check(Puzzle((3, 5, 6)), text)
    assert (verdict.reason, verdict.sentence, verdict.total) == (reason, sentence, None)
    assert not verdict.is_slip


@pytest.mark.parametrize(
    ("puzzle", "text", "reason"),
    [
        (Puzzle((3, 3, 6)), "6/(3-3)=0", "divide_by_zero"),
        (Puzzle((3, 3, 6)), "3-3=0, 6/0=0", "divide_by_zero"),
        (Puzzle((3, 5, 6), ops="+-"), "3x5-6=9", "op_not_in_play"),
        (Puzzle((3, 5, 6), required="/"), "3x5-6=9", "op_required"),
        (Puzzle((6, 6, 6), required="+"), "-6+6=0, 0*6=0", "not_there"),
        (Puzzle((3, 5, 6)), "3x5=12 6/2-6=9", "wrong_step"),
        (Puzzle((3, 5, 6), required="*"), "3x5-6=9", None),
        (Puzzle((3, 5, 6), order=Order.LEFT_TO_RIGHT), "6-5x3=3", None),
        (Puzzle((3, 5, 6), order=Order.LEFT_TO_RIGHT), "5+6/3=7", "other_order"),
    ],
)
def test_the_puzzle_sets_the_rules(puzzle, text, reason):
    assert check(puzzle, text).reason == reason


@pytest.mark.parametrize(
    "text", ["3x5-6", "3x5-6=", "3x5=15-6", "3x5=15/6", "(6-3)x5=30/2", "3x5=15, 15-6"]
)
def test_the_station_never_gives_the_result_first(text):
    verdict = check(Puzzle((3, 5, 6)), text)
    assert (verdict.reason, verdict.total, verdict.is_slip) == ("no_result", None, True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "9",
        "=9",
        "3x=9",
        "(3x5-6=9",
        "3x5)-6=9",
        "3 5 6=9",
        "3**5=9",
        "three",
        "(" * 199,
        "1" * 999,
    ],
)
def test_a_slip_is_not_a_mistake(text):
    verdict = check(Puzzle((3, 5, 6)), text)
    assert (verdict.reason, verdict.is_slip) == ("unreadable", True)


def test_a_run_on_is_shown_back_as_separate_steps():
    verdict = check(Puzzle((3, 5, 6)), "3x5=15-6=8")
    steps = [(step.calculation, step.said, step.makes) for step in verdict.steps]
    assert steps == [("3 × 5", "15", "15"), ("15 − 6", "8", "9")]
    assert verdict.faulty_step == 1


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("01356 +-x/÷=(),.½", max_size=24) | st.text(max_size=12))
def test_any_text_gets_a_verdict(text):
    verdict = check(Puzzle((3, 5, 6)), text)
    assert verdict.total in range(10) if verdict.ok else verdict.sentence
