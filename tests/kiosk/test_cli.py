import json

import pytest

from kiosk.cli import main


@pytest.fixture
def mathtray(capsys):
    def run(*arguments):
        status = main(arguments)
        return status, *capsys.readouterr()

    return run


def test_check_a_right_answer(mathtray):
    status, out, err = mathtray("check", "--dice", "3,5,6", "--json", "3x5=15-6=9")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "ok": True,
        "total": 9,
        "reason": None,
        "code": None,
        "steps": ["3 × 5 = 15", "15 − 6 = 9"],
    }


@pytest.mark.parametrize(
    ("text", "code"),
    [("3x5=14-6=8", "wrong_step"), ("3x", "unreadable"), ("-3+5+6=9", "wrong_step")],
)
def test_check_a_wrong_answer(mathtray, text, code):
    status, out, _ = mathtray("check", "--dice", "3, 5, 6", "--json", text)
    result = json.loads(out)
    assert (status, result["ok"], result["total"], result["code"]) == (1, False, None, code)


def test_check_in_words(mathtray):
    assert mathtray("check", "--dice", "3,5,6", "3+5=8") == (1, "You still have to use 6.\n", "")


def test_solve(mathtray):
    _, out, _ = mathtray("solve", "--dice", "3,5,6", "--json")
    totals = json.loads(out)["totals"]
    assert (list(totals), totals["9"]) == (["2", "3", "4", "7", "8", "9"], "3 × 5 − 6")
    assert mathtray("solve", "--dice", "6,6,6", "--ops", "+", "--json")[1] == '{"totals": {}}\n'


def test_simulate_is_repeatable(mathtray):
    arguments = "simulate secrets-out --players 3 --games 5 --option jokers=true --json --seed"
    first, again, other = (mathtray(*arguments.split(), seed)[1] for seed in "112")
    result = json.loads(first)
    assert (result["games"], result["finished"], sum(result["wins"])) == (5, 5, 5)
    assert len(result["mean_turns"]) == 3
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "Give a command"),
        ("dance", "dance"),
        ("check 1+1=2", "--dice"),
        ("check --dice 3,7 3+7=10", "not '7'"),
        ("solve --dice 3", "2 to 5 dice"),
        ("solve --dice 3,4 --ops ^", "one or more of"),
        ("simulate chess", "secrets-out"),
        ("simulate secrets-out --players 9", "2 to 6 players"),
        ("simulate secrets-out --games 0", "--games"),
        ("simulate secrets-out --option jokers", "KEY=VALUE"),
        ("simulate secrets-out --option ops=+ --option dice=4", "too few rolls"),
        ("run --port 70000", "--port"),
        ("reset-password --data no-such-folder", "no-such-folder"),
    ],
)
def test_bad_usage_is_one_line_that_names_the_cause(mathtray, arguments, cause):
    status, out, err = mathtray(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_reset_password_prints_a_code_that_works(mathtray, bench):
    password = bench.services.password
    password.set("forgotten it")
    _, code, _ = mathtray("reset-password", "--data", str(bench.folder))
    assert password.code_matches(code)
    assert not password.matches("forgotten it")
