"""The teacher's live page, and stepping in from it."""

import re

import pytest

from tests.web.visitors import PASSWORD, on_network


def touch(bench, *names):
    for name in names:
        assert bench.station.touch(name, bench.screen["version"]).result(30), name


def answer(bench, text):
    touch(bench, "type")
    assert bench.station.enter_text(text, bench.screen["version"]).result(30)


def step_in(teacher, bench, path, **form):
    return teacher.post(f"/teacher/games/{bench.game['id']}/{path}", data=form)


def for_seat(teacher, bench, action, seat=0):
    return step_in(teacher, bench, f"{bench.game['version']}/seats/{seat}/{action}")


def now(teacher, query=""):
    return " ".join(teacher.get(f"/teacher{query}").text.split())


def cards_shown(html):
    return len(re.findall(r'class="card face-up"', html))


def test_a_child_who_waits_a_minute_is_stuck_until_they_move(teacher, bench):
    assert "is stuck" not in now(teacher)
    bench.clock.sleep(60)
    bench.station.catch_up().result(30)
    assert "is stuck" in now(teacher)
    touch(bench, "hint")
    assert "is stuck" not in now(teacher)


def test_three_mistakes_running_are_shown_as_stated(teacher, bench):
    for wrong in ("3x5=14-6=8", "3x5=16-6=10", "3x5=15-6=8"):
        assert "times running" not in now(teacher)
        while bench.screen["name"] != "equation":
            steps = ["key-in", "face-3", "face-5", "face-6"]
            touch(bench, *(steps if bench.screen["name"] == "roll" else [bench.screen["focus"]]))
        if "type" not in bench.screen["choices"]:
            bench.station.intervene(bench.game["id"], lambda s: s.router.start_afresh()).result(30)
        answer(bench, wrong)
    assert "3 times running: 3 × 5 = 14; 3 × 5 = 16; 15 − 6 = 8." in now(teacher)


def test_hidden_cards_are_shown_only_to_the_page_that_asks_for_this_game_s(teacher, bench):
    assert cards_shown(now(teacher, f"?cards={bench.game['id']}")) == 12
    assert cards_shown(now(teacher)) == cards_shown(now(teacher, "?cards=another")) == 0


def test_one_switch_turns_names_into_initials_for_that_browser_alone(app, teacher, bench):
    other = on_network(app)
    other.sign_in(PASSWORD)
    teacher.post("/teacher/initials")
    game = f"/teacher/games/{bench.game['id']}"
    for path in ("/teacher", "/teacher/games", game, f"{game}/moves/2", f"{game}/seats/0/swap"):
        assert "Ada" in other.get(path).text, path
        assert not re.search(r"\bAda\b", teacher.get(path).text), path


def test_a_hint_and_a_skip_reach_the_child_and_a_pause_holds(teacher, bench):
    step_in(teacher, bench, "0/pause")
    for_seat(teacher, bench, "hint")
    assert bench.game["board"]["roll"]["hint"]["level"] == 1
    for_seat(teacher, bench, "skip")
    assert (bench.game["prompt"], bench.screen["name"]) == ({"name": "roll", "seat": 1}, "held")


@pytest.mark.parametrize("seat", [1, 9])
@pytest.mark.parametrize("action", ["skip", "hint"])
def test_only_the_awaited_child_can_be_skipped_or_helped(teacher, bench, action, seat):
    version = bench.game["version"]
    for_seat(teacher, bench, action, seat)
    assert "That was not done" in now(teacher)
    assert bench.game["version"] == version


def test_corrected_dice_undo_the_mistake_made_with_the_misread_ones(teacher, bench):
    answer(bench, "3x5=15-4=11")
    step_in(teacher, bench, "roll", before=[3, 5, 6], die=[3, 5, 4])
    assert (bench.roll_taken, bench.screen["name"]) == ([3, 5, 4], "equation")
    assert bench.state.teacher_view.seats[0].mistakes == ()
    for form in ({"before": [3, 5, 6], "die": [1, 1, 1]}, {"before": [3, 5, 4], "die": [7, 1, 1]}):
        step_in(teacher, bench, "roll", **form)
        assert "That was not done" in now(teacher)


def test_a_newcomer_takes_the_seat_but_not_its_record(teacher, bench):
    (ada,) = bench.services.roster.pupils()
    (bo,) = bench.services.roster.add("Bo")
    answer(bench, "3x5=14-6=8")
    step_in(teacher, bench, "seats/0/swap", newcomer=bo)
    assert bench.state.teacher_view.seats[0].mistakes == ()
    answer(bench, "3x5=15-6=9")
    _, log = bench.services.history.game(bench.game["id"])
    assert [line.text.split()[0] for line in log if " says " in line.text] == [ada.name, "Bo"]
    assert "14" in "".join(bench.services.reports.pupil_csv(ada.id))
    assert ",14," not in "".join(bench.services.reports.pupil_csv(bo))


def test_a_swap_keeps_one_child_and_seats_nobody_twice(teacher, bench):
    (ada,) = bench.services.roster.pupils()
    step_in(teacher, bench, "seats/0/swap", newcomer="robot")
    assert "at least one child" in now(teacher)
    step_in(teacher, bench, "seats/1/swap", newcomer=ada.id)
    assert "in this game already" in now(teacher)


def test_a_past_game_is_stepped_through_as_it_was_stored(teacher, bench):
    answer(bench, "3x5=15-6=9")
    step_in(teacher, bench, "0/end")
    (game,) = bench.services.history.games(1)
    path, said = f"/teacher/games/{game.id}/moves/0", []
    while path:
        page = teacher.get(path).text
        said.append(re.search(r'<p class="message *">(.*?)</p>', page)[1])
        following = re.search(r'href="([^"]*)">Next move', page)
        path = following and following[1]
    assert len(said) == 3
    assert "rolls 3, 5, 6" in said[1]
    assert cards_shown(teacher.get(f"/teacher/games/{game.id}/moves/1").text) == 0
    assert cards_shown(teacher.get(f"/teacher/games/{game.id}/moves/1?cards").text) == 12


def test_the_station_s_troubles_are_named(teacher, bench):
    bench.station.report_camera("The camera is unplugged.")
    bench.station.catch_up().result(30)
    assert "<strong>Camera:</strong> The camera is unplugged." in now(teacher)


def test_true_sums_that_break_a_rule_are_given_with_the_dice_and_the_rule(teacher, bench):
    (ada,) = bench.services.roster.pupils()
    answer(bench, "3+5=8")
    told = "3 + 5 = 8 with dice 3, 5, 6 broke a rule (“You still have to use 6.”)"
    assert bench.state.teacher_view.seats[0].mistakes == (told,)
    report = " ".join(teacher.get(f"/teacher/reports/pupils/{ada.id}").text.split())
    assert "<b>3 + 5 = 8</b> with dice 3, 5, 6 <small>(“You still have to use 6.”)" in report


def test_a_class_report_counts_every_hint_wherever_it_gives_them(teacher, bench):
    bench.touch("hint", "hint")
    answer(bench, "3x5=15-6=9")
    report = " ".join(teacher.get("/teacher/reports").text.split())
    for count in ("right first time, 2 hints", "<td>2 <small>in 1</small>", "2 hints in 1 try"):
        assert count in report
