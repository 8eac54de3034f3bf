import re
from dataclasses import replace
from unittest.mock import create_autospec

import pytest

from kiosk.simulator import Simulator
from tests.web.visitors import PASSWORD, Visitor, at_station, on_network
from web import create_app

FOR_ANYONE = {"/healthz", "/teacher/sign-in", "/static/icon.svg"}


@pytest.fixture
def app(app, bench):
    """With the simulator's routes too."""
    simulator = create_autospec(Simulator, instance=True)
    simulator.status.return_value, simulator.picture.return_value = {}, b""
    return create_app(replace(bench.services, simulator=simulator))


def every_route(app):
    rules = sorted(app.url_map.iter_rules(), key=lambda rule: "sign-out" in rule.rule)
    for rule in rules:
        path = re.sub(r"<any\((\w+).*?>", r"\1", rule.rule)
        path = re.sub(r"<.*?>", "1", path.replace("<path:filename>", "icon.svg"))
        yield from ((method.lower(), path) for method in rule.methods & {"GET", "POST"})


def paths_open_to(visitor, app):
    open_paths = set()
    for method, path in every_route(app):
        with getattr(visitor, method)(path) as response:
            assert response.status_code < 500, path
            if response.status_code != 403:
                open_paths.add(path)
    return open_paths


def test_the_network_sees_only_sign_in_and_health(app):
    assert paths_open_to(on_network(app), app) == FOR_ANYONE


def test_the_station_s_screen_plays_but_is_not_the_teacher(app):
    not_teacher = {path for _, path in every_route(app) if not path.startswith("/teacher")}
    assert paths_open_to(at_station(app), app) == FOR_ANYONE | not_teacher


def test_the_teacher_may_do_everything(app, teacher):
    assert paths_open_to(teacher, app) == {path for _, path in every_route(app)}


@pytest.mark.parametrize(
    "disguise", [{"host": "other.example"}, {"X-Forwarded-For": "192.0.2.7"}], ids=["name", "proxy"]
)
def test_loopback_by_another_name_or_through_a_proxy_is_not_the_station(app, disguise):
    assert paths_open_to(Visitor(app, "127.0.0.1", **disguise), app) == FOR_ANYONE


def test_a_browser_is_sent_to_sign_in(app):
    assert on_network(app).get("/", Accept="text/html").location == "/teacher/sign-in"


def test_every_post_needs_its_token(app, teacher):
    for path in (path for method, path in every_route(app) if method == "post"):
        assert "out of date" in teacher.post(path, headers={}).json["error"], path


def test_a_photo_needs_no_token_from_a_local_script_but_does_from_a_page(app):
    station = at_station(app)
    assert "multipart" in station.post("/sim/photo", headers={}).json["error"]
    from_a_page = station.post("/sim/photo", headers={"Origin": "http://other.example"})
    assert "out of date" in from_a_page.json["error"]


def test_the_first_password_needs_the_code_which_works_once(app, bench):
    code = bench.services.password.reset()
    visitor = on_network(app)
    assert "not the set-up code" in visitor.sign_in(code="AAAA-AAAA", again=PASSWORD).text
    assert "not the same" in visitor.sign_in(code=code, again="a slip").text
    assert "8 to 200" in visitor.sign_in("short", code=code, again="short").text
    assert not visitor.is_signed_in
    visitor.sign_in(code=f" {code.lower()} ", again=PASSWORD)
    assert visitor.is_signed_in
    assert at_station(app).sign_in("my own one", code=code, again="my own one").status_code == 400


def test_guessing_is_slowed(app, bench):
    bench.services.password.set(PASSWORD)
    visitor = on_network(app)
    assert [visitor.sign_in("guess").status_code for _ in range(6)] == [400] * 5 + [429]
    assert visitor.sign_in().status_code == 429
    bench.clock.sleep(60)
    assert visitor.sign_in().status_code == 302


def test_a_sign_in_at_the_station_lapses_though_children_play_on(app, bench, teacher):
    local = at_station(app)
    local.sign_in()
    bench.clock.sleep(119)
    assert local.is_signed_in
    bench.clock.sleep(119)
    local.get("/")
    local.get("/teacher/stream").close()
    local.get("/teacher/camera/picture.jpg")
    bench.clock.sleep(1)
    assert (local.is_signed_in, teacher.is_signed_in) == (False, True)


def test_a_reset_signs_everyone_out_and_ends_their_streams(bench, teacher):
    with teacher.get("/teacher/stream") as stream:
        messages = stream.iter_encoded()
        assert b"Ada" in next(messages)
        bench.services.password.reset()
        bench.station.type_key("p").result()
        assert list(messages) == [b"event: reload\ndata:\n\n"]
    assert not teacher.is_signed_in


def test_signing_out_ends_the_sign_in_even_for_a_copied_cookie(teacher):
    cookie = teacher.client.get_cookie("mathtray", "mathtray.local")
    teacher.post("/teacher/sign-out")
    teacher.client.set_cookie("mathtray", cookie.value, domain="mathtray.local")
    assert not teacher.is_signed_in
