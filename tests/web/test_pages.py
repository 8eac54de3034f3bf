import pytest

from tests.web.visitors import at_station
from web import create_app


def act(teacher, bench, action):
    path = f"/teacher/games/{bench.game['id']}/{bench.game['version']}/{action}"
    assert teacher.post(path).status_code == 302


def test_the_state_has_the_tray_and_the_game(app):
    state = at_station(app).get("/api/state").json
    assert state["tray"] == {"dice": [3, 5, 6], "cards": [], "sure": True}
    assert state["game"]["prompt"] == {"name": "equation", "seat": 0}


def test_the_teacher_pauses_undoes_and_ends(teacher, bench):
    assert "rolls 3, 5, 6" in teacher.get("/teacher").text
    act(teacher, bench, "pause")
    act(teacher, bench, "undo")
    assert (bench.game["status"], bench.roll_taken) == ("paused", None)
    act(teacher, bench, "resume")
    assert bench.screen["name"] == "roll"
    act(teacher, bench, "end")
    assert "Nobody is playing" in teacher.get("/teacher").text
    assert "Ended early" in teacher.get("/teacher/games").text


def test_a_stale_button_does_nothing_and_says_so(teacher, bench):
    teacher.post(f"/teacher/games/{bench.game['id']}/0/undo")
    assert "had moved on" in teacher.get("/teacher").text
    assert bench.roll_taken == [3, 5, 6]


def test_names_stay_text_on_every_page(teacher, bench):
    for path in ("", "games", f"games/{bench.game['id']}", "pupils"):
        page = teacher.get(f"/teacher/{path}").text
        assert "&lt;i&gt;Ada" in page
        assert "<i>" not in page
    assert "<i>" not in teacher.get("/").text


def test_a_peek_shows_on_the_display_and_not_to_the_teacher_or_scripts(teacher, bench):
    before = [teacher.get(path).text for path in ("/api/state", "/teacher")]
    assert "face-up" not in teacher.get("/").text
    teacher.post("/display/input", json={"key": "c"})
    assert teacher.get("/").text.count("face-up") == 6
    assert teacher.get("/api/state").text == before[0]
    assert "face-up" not in teacher.get("/teacher").text


@pytest.mark.parametrize("body", [[], {"choice": "pass"}, {"choice": 1, "version": 1}, {"key": 5}])
def test_malformed_input_is_refused(app, body):
    assert at_station(app).post("/display/input", json=body).status_code == 400


def test_a_large_request_is_refused_with_the_limit(app):
    response = at_station(app).post("/display/input", json={"key": "x" * 70_000})
    assert (response.status_code, "64 KB" in response.json["error"]) == (413, True)


@pytest.mark.parametrize("page", ["0", "x", "9" * 30])
def test_any_page_number_is_answered(teacher, page):
    assert teacher.get(f"/teacher/games?page={page}").status_code == 200


def test_streams_are_capped_and_their_places_come_back(app):
    station = at_station(app)
    streams = [station.get("/display/stream") for _ in range(11)]
    assert [stream.status_code for stream in streams] == [200] * 10 + [503]
    for stream in reversed(streams):
        stream.close()
    with station.get("/display/stream") as stream:
        assert stream.status_code == 200


def test_a_group_s_call_for_a_full_game_gives_no_minutes(bench):
    bench.queue_group(["Ada", "Bo"])
    services = bench.services
    services.plans.rotation.remove()
    services.plans.rotation.queue(services.classes.groups(), "survivor", None, 0)
    bench.settle()
    assert '<p class="reason">Survivor</p>' in at_station(create_app(services)).get("/").text


def test_initials_fold_away_the_form_that_holds_a_whole_name(teacher, bench):
    form = f"/teacher/pupils/{bench.services.roster.pupils()[0].id}"
    assert '<details class="panel" open>' in teacher.get(form).text
    teacher.post("/teacher/initials")
    assert '<details class="panel">' in teacher.get(form).text
