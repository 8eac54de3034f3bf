"""A hub's pages for its tables, against the real broker."""

import html
import json
import re
import time
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from kiosk.model import SchoolError
from kiosk.school.tables import OwnTable, Problem, SchoolTables, messages, own_table
from kiosk.station import Action, Asked
from tests.kiosk.school.tables.rooms import add_class, called_at
from tests.support.bench import loop_running
from tests.support.school import running_school, wait_for
from tests.web.staff import signed_in_as
from tests.web.visitors import PASSWORD, on_network
from web import create_app
from web.security.visibility import admit
from web.teacher.school.overview import Overview

UNPLUGGED = Problem("Camera", "It is <unplugged>.")


def hub_parts(local):
    return [
        SchoolTables(local.database, local.station, local.clock),
        OwnTable(local.database, local.station, local.clock, tuple, is_hub=True),
    ]


def station_parts(local):
    return [OwnTable(local.database, local.station, local.clock, lambda: [UNPLUGGED])]


class Room:
    """A station whose loop is running."""

    def __init__(self, computer):
        self.computer, self.bench, self.id = computer, computer.bench, computer.id
        self.bench.settle = lambda: self.bench.station.catch_up().result(60)

    def called(self, name):
        wait_for(lambda: called_at(self.bench) == name)

    def begin(self, name):
        self.called(name)
        self.bench.touch("here-0", "here-1")
        self.bench.touch("guide")
        self.bench.touch("ready" if "ready" in self.bench.screen["choices"] else "first-0")

    def send_nonsense(self, topic):
        with pytest.raises(SchoolError, match="not a well-formed"):
            self.computer.school.call(lambda link: link.ask_hub(topic, {"game": 7}, b"", 60), 60)

    def call_for_help(self):
        self.bench.touch("help", "me-1")


@pytest.fixture(scope="module")
def whole_school(tmp_path_factory):
    """Ms Oak has rooms 1 and 2, and Mr Elm has the hub's own table."""
    folder = tmp_path_factory.mktemp("school")
    with running_school(folder, 0, hub_parts, station_parts) as running, ExitStack() as loops:
        hub, computers = running.hub.bench, [running.computer(), running.computer()]
        oak, elm = add_class(hub, "Oak", "AB", "CD", "EF"), add_class(hub, "Elm", "WX")
        hub.services.password.set(PASSWORD)
        hub.services.teachers.add("Ms Oak", PASSWORD, class_ids=[oak])
        hub.services.teachers.add("Mr Elm", PASSWORD, class_ids=[elm])
        for computer in computers:
            computer.bench.database.replace_with(hub.database)
        running.join(*computers)
        for computer in (running.hub, *computers):
            loops.enter_context(loop_running(computer.bench.station))
        app = create_app(hub.services)
        (administrator := on_network(app)).sign_in(name="Administrator")
        yield SimpleNamespace(
            app=app,
            hub=Room(running.hub),
            rooms=list(map(Room, computers)),
            classes={"Oak": oak, "Elm": elm},
            oak=signed_in_as(app, "Ms Oak"),
            elm=signed_in_as(app, "Mr Elm"),
            administrator=administrator,
        )


@pytest.fixture
def school(whole_school):
    school = whole_school
    tables = school.hub.computer.school.tables
    tables.seconds_to_answer = 60
    tables.class_tables.choose(school.classes["Oak"], [room.id for room in school.rooms])
    tables.class_tables.choose(school.classes["Elm"], ["hub"])
    school.hub.bench.services.plans.rotation.remove()
    for room in (school.hub, *school.rooms):
        room.bench.station.report_camera(UNPLUGGED.message)  # Cards are then on the screen.
        if room.bench.game:
            room.bench.intervene("end")
    tables.deal()
    wait_for(lambda: not school.hub.bench.database.query("SELECT 1 FROM assignments"))
    statuses = tables.board.statuses
    wait_for(lambda: all(t.is_answering and not t.game for t in statuses.latest.values()))
    wait_for(lambda: list(tables.dealer._answering().values()) == [False] * 3)
    return school


def queue(school, teacher, *names):
    groups = school.hub.bench.services.classes.groups()
    form = {"group": [each.id for each in groups if each.name in names], "game": "secrets-out"}
    assert teacher.post("/teacher/plan/turns", data=form).status_code == 302


def start_game(school):
    """Gives the room in which A and B are playing."""
    queue(school, school.oak, "AB")
    room = wait_for(lambda: next((r for r in school.rooms if called_at(r.bench)), None))
    room.begin("AB")
    shows(school.oak, "Secret")
    return room


def shows(teacher, text, path="/teacher"):
    return wait_for(lambda: text in (page := teacher.get(path).text) and page)


def address(page, label):
    """Find where the button or link with these words leads."""
    found = re.search(rf'(?:formaction|href)="([^"]*)"[^>]*>{label}<', page)
    return html.unescape(found[1])


def test_two_teachers_run_a_rotation_each_and_see_their_own_tables(school):
    queue(school, school.elm, "WX")
    queue(school, school.oak, "AB", "CD", "EF")
    school.hub.called("WX")
    wait_for(lambda: {called_at(room.bench) for room in school.rooms} == {"AB", "CD"})
    page = shows(school.oak, "Calling <strong><bdi>CD")
    assert ("Room 1" in page, "Office" in page, "<bdi>WX" in page) == (True, False, False)
    assert "Room 1" not in shows(school.elm, "Calling <strong><bdi>WX")
    shows(school.oak, "Being called at Room 2", "/teacher/plan")


def test_a_live_page_is_not_woken_by_another_teachers_table(school):
    hub = school.hub.computer

    def look_as_mr_elm(look):
        with school.app.test_request_context():
            admit(hub.bench.services.teachers.named("Mr Elm"))
            return look()

    overview = Overview(hub.school.tables, open_table=None)
    seen = look_as_mr_elm(lambda: overview.latest)
    start_game(school)
    assert look_as_mr_elm(lambda: overview.after(seen, timeout=0)) is seen
    queue(school, school.elm, "WX")
    assert look_as_mr_elm(lambda: overview.after(seen, timeout=60)).placed


def test_a_class_is_not_called_until_it_has_tables(school):
    school.hub.computer.school.tables.class_tables.choose(school.classes["Oak"], [])
    queue(school, school.oak, "AB")
    path = address(shows(school.oak, "has no tables"), "Choose tables")
    assert "Another class is called here" in school.oak.get(path).text
    form = {"class": school.classes["Oak"]}
    for wrong in ([], ["gone"]):
        assert school.oak.post(path, data={**form, "station": wrong}).status_code == 400
    assert school.elm.post(path, data={**form, "station": "hub"}).status_code == 404
    school.oak.post(path, data={**form, "station": school.rooms[1].id})
    school.rooms[1].called("AB")


def test_a_call_for_help_is_pushed_to_its_own_teacher_who_answers_it(school):
    room = start_game(school)
    with school.oak.get("/teacher/stream") as response:
        frames = (each.decode() for each in response.response)
        assert "is asking" not in next(frames)
        room.call_for_help()
        frame = next(each for each in frames if "is asking" in each)
    live = json.loads(frame.removeprefix("data: "))
    assert re.match(r"\s*<p id=\"calling-.*?<bdi>B</bdi>.*?<bdi>Room", live, re.DOTALL)
    assert "is asking" in school.administrator.get("/teacher?table=hub").text
    assert "is asking" not in school.elm.get("/teacher").text
    assert school.elm.post(address(live, "On my way")).status_code == 404
    assert "None of your pupils" in school.elm.get(f"/teacher?table={room.id}").text
    assert school.oak.post(address(live, "On my way")).location == "/teacher/"
    assert room.bench.state.teacher_view.calling == ()


def test_the_usual_stepping_in_reaches_the_table(school):
    room, teacher = start_game(school), school.oak
    bench, path = room.bench, f"/teacher/?table={room.id}"

    def page():
        return teacher.get(path).text

    assert teacher.post(address(page(), "Pause")).location == path
    assert bench.screen["name"] == "held"
    teacher.post(address(page(), "Resume"))
    bench.station.report_camera(None)
    bench.roll(3, 5, 6)
    correcting = address(page(), "Correct the dice")
    assert 'name="before" value="5"' in teacher.get(correcting).text
    teacher.post(correcting, data={"before": [3, 5, 6], "die": [3, 4, 6]})
    assert bench.roll_taken == [3, 4, 6]
    teacher.post(address(page(), "Send a hint"))
    assert '<span class="tag">Hint' in page()
    skipping, seat = address(page(), "Skip"), bench.game["prompt"]["seat"]
    for _ in range(2):
        teacher.post(skipping)
        assert bench.game["prompt"]["seat"] != seat
    undoing = address(page(), "Undo the last move")
    teacher.post(undoing)
    version = bench.game["version"]
    teacher.post(undoing)
    assert bench.game["version"] == version
    assert "The game had moved on" in page()
    swapping = address(page(), "Swap")
    offered = dict(re.findall(r'<option value="(\w{32})">(\w)', teacher.get(swapping).text))
    assert sorted(offered.values()) == list("CDEF")
    teacher.post(swapping, data={"newcomer": (newcomer := next(iter(offered)))})
    assert bench.game["players"][0]["name"] == offered[newcomer]
    ending = address(page(), "End the game")
    for _ in range(2):
        assert teacher.post(ending).location == "/teacher/"
    assert bench.game is None


def test_a_tables_log_names_no_child_of_another_class_even_after_a_swap(school):
    room = start_game(school)
    path, elms = f"/teacher/?table={room.id}", school.hub.bench.services.roster.pupils()[-1]
    seat = room.bench.game["prompt"]["seat"]
    swapping = f"/teacher/games/{room.bench.game['id']}/seats/{seat}/swap?table={room.id}"
    school.administrator.post(swapping, data={"newcomer": elms.id})
    school.oak.post(address(school.oak.get(path).text, "Skip"))
    school.administrator.post(swapping, data={"newcomer": "guest"})
    logs = [
        each.get(path).text.partition("Latest moves")[2].partition("</section>")[0]
        for each in (school.administrator, school.oak)
    ]
    assert [(bool(log), bool(re.search(r"\bX\b", log))) for log in logs] == [
        (True, True),
        (True, False),
    ]


def test_hidden_cards_leave_a_table_only_when_asked_for_and_late_orders_are_dropped(school):
    room = start_game(school)
    hub, game_id = school.hub.computer.school, room.bench.game["id"]
    page = school.oak.get(f"/teacher?table={room.id}").text
    view = hub.call(lambda link: hub.tables.look(room.id, Asked(initials=True), link), 60)
    assert [seat.hand for seat in view.teacher_view.seats] == [(), ()]
    assert all(seat.hand for seat in room.bench.state.teacher_view.seats)
    assert "Hide the cards" in school.oak.get(address(page, "Show hidden cards")).text
    late = messages.as_body(messages.Order(Action("end", game_id), time.monotonic() - 1))
    answer = hub.call(lambda link: link.ask_station(room.id, messages.STEP_IN, late, 60), 60)
    assert "too late" in answer.body["refusal"]
    assert room.bench.game["status"] == "playing"


def test_what_a_station_sends_is_never_markup(school, monkeypatch):
    room, view_of = start_game(school), own_table.view_of
    changes = {"title": "<script>"}

    def altered(*arguments):
        view = view_of(*arguments)
        return replace(view, game=view.game | changes)

    monkeypatch.setattr(own_table, "view_of", altered)
    assert "&lt;script&gt;" in school.oak.get(f"/teacher?table={room.id}").text
    changes["board"] = None
    assert "cannot draw this game" in school.oak.get(f"/teacher?table={room.id}").text
    room.send_nonsense(messages.NEWS)
    assert "not a well-formed" in school.administrator.get("/teacher/school").text


def test_a_station_that_stops_answering(school):
    room, hub = start_game(school), school.hub.bench
    (other,) = (each for each in school.rooms if each is not room)
    page = shows(school.administrator, "It is &lt;unplugged&gt;.", "/teacher/school")
    assert re.search(r"Version \d.*Last heard from", page)
    queue(school, school.oak, "AB")
    pausing = address(shows(school.oak, "Next: <bdi>AB"), "Pause")
    room.computer.unplug()
    try:
        school.hub.computer.school.tables.seconds_to_answer = 0.1
        school.oak.post(pausing)
        assert "did not answer" in school.oak.get("/teacher").text
        for topic in (messages.NEWS, messages.PROGRESS):  # Its last words have then been heard.
            other.send_nonsense(topic)
        hub.clock.sleep(20)
        moving = address(shows(school.oak, "may still be calling"), "It is off: move its groups")
        page = school.administrator.get("/teacher/school").text
        assert (page.count("Last heard from"), "Not answering" in page) == (3, True)
        school.elm.post(moving)
        assert called_at(other.bench) is None
        school.oak.post(moving)
        other.called("AB")
    finally:
        room.computer.plug_in()


def test_a_lesson_planned_at_a_station_is_shared_out_and_can_be_skipped_there(school):
    room = school.rooms[1]
    teacher = signed_in_as(create_app(room.bench.services), "Ms Oak")
    queue(school, teacher, "AB", "CD")
    wait_for(lambda: {called_at(each.bench) for each in school.rooms} == {"AB", "CD"})
    teacher.post(address(teacher.get("/teacher/plan").text, "Skip"))
    wait_for(lambda: len(school.hub.bench.services.plans.rotation.turns()) == 1)
    room.called(None)
