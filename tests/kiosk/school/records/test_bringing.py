"""A station that has pupils and games of its own brings them to the school."""

import pytest

from kiosk.model.school import SchoolError
from kiosk.school.records import RowFollower
from kiosk.store import NextYear
from kiosk.store.accommodations import Support
from kiosk.store.class_tables import ClassTables
from kiosk.store.preferences import BRING_UNASKED, Preferences
from tests.kiosk.school.records.helpers import (
    add_lesson,
    csv,
    end_year,
    game_ids,
    in_step,
    names,
    play,
)
from tests.support.school import backup_of, restore, wait_for


def lone_station(school, pupils, class_name="3a"):
    computer = school.computer()
    services = computer.bench.services
    return computer, services.roster.add(pupils, services.classes.add(class_name))


def test_a_teacher_says_who_is_the_same_child(school):
    hub = school.hub.bench.services
    hub.password.set("the school’s password")
    hub.roster.add("Cy Fern\nZoë Hart", hub.classes.add("4B"))
    hub.classes.save_group(school.class_id, "Owls", [school.ben])
    old, (ada, ben, cy, _, zoe) = lone_station(
        school, "Ada Quill\nBen Marsh\nCy Fern\nDi Lake\nZoe Hart"
    )
    services = old.bench.services
    services.password.set("the station’s password")
    services.teachers.add("Mr Oak", "a long password", is_administrator=True)
    services.supports.set(ada, Support(counters=True))
    services.rewards.set_characters({ada: "owl"})
    services.classes.save_group(services.roster.get(ada).class_id, "Owls", [ada, ben])
    game_id = play(old, ada, cy)
    answers = csv(old, ada).count("\n")

    school.join(old)
    follower = old.school.part(RowFollower)
    found = wait_for(lambda: follower.bringing).newcomers()
    assert [(each.name, each.namesake and each.namesake.in_doubt) for each in found] == [
        *[("Ada Quill", False), ("Ben Marsh", False)],
        *[("Cy Fern", True), ("Di Lake", None), ("Zoe Hart", True)],
    ]
    assert not game_ids(school.hub)
    pairs = {each.id: each.pair for each in found}
    with pytest.raises(SchoolError, match="changed meanwhile"):
        follower.bring([pairs[ada]], [pairs[ada]])
    follower.bring(pairs.values(), [pairs[ada], pairs[zoe]])
    in_step(school)

    assert names(old) == ["Ada Quill", *["Ben Marsh"] * 2, *["Cy Fern"] * 2, "Di Lake", "Zoë Hart"]
    assert [(each.name, each.size) for each in hub.classes.all()] == [("3A", 5), ("4B", 2)]
    assert [group.name for group in hub.classes.groups()] == ["Owls", "Owls (2)"]
    assert game_ids(school.hub) == [game_id]
    assert csv(school.hub, school.ada).count("\n") == answers > 1
    assert hub.supports.by_pupil() == {school.ada: Support(counters=True)}
    assert hub.roster.get(school.ada).character == "owl"
    assert not hub.teachers.named("Mr Oak").is_administrator
    assert services.password.matches("the school’s password")


def test_a_backup_from_before_joining_neither_doubles_nor_revives_a_child(school):
    old, (ada, ben, _) = lone_station(school, "Ada Quill\nBen Marsh\nCy Fern")
    play(old, ada, ben)
    backup = backup_of(old)
    Preferences(old.bench.database).set(**{BRING_UNASKED: "yes"})
    school.join(old)
    in_step(school)
    hub = school.hub.bench.services
    assert names(school.hub) == ["Ada Quill", "Ben Marsh", "Cy Fern"]

    hub.roster.edit(school.ben, "Benjamin", "Moor", None)
    hub.records.erase(school.ada, school.hub.bench.station)
    in_step(school)
    restore(old, backup)
    follower = old.school.part(RowFollower)
    (found,) = wait_for(lambda: follower.bringing).newcomers()
    follower.bring([found.pair], [found.pair])
    in_step(school)
    assert names(old) == ["Benjamin Moor", "Cy Fern"]
    assert len(game_ids(school.hub)) == 1


def test_erasing_a_copy_of_a_child_before_joining_erases_nobody_in_the_school(school):
    copy = school.computer()
    restore(copy, backup_of(school.hub))
    copy.bench.services.records.erase(school.ada, copy.bench.station)
    school.join(copy)
    in_step(school)
    assert names(copy) == ["Ada Quill", "Ben Marsh"]


def test_a_station_that_joins_again_deletes_no_game_and_doubles_no_name(school):
    hub, (room,) = school.hub.bench.services, school.stations
    game_id = play(room, school.ada)
    in_step(school)
    room.school.leave()
    school.stations.remove(room)
    school.wait_until_connected()
    with room.bench.database.writing() as connection:
        connection.execute("DELETE FROM games")
    end_year(room.bench.services, NextYear(school.class_id, "4A"))
    room.bench.services.classes.add("3A")
    school.join(room)
    in_step(school)
    assert game_ids(school.hub) == [game_id]
    assert [each.name for each in hub.classes.all()] == ["3A", "3A (2)"]


def test_an_account_that_has_the_first_administrators_name_is_numbered(school):
    hub, old = school.hub.bench.services, school.computer()
    for services in (hub, old.bench.services):
        services.password.set("a long password")
    hub.teachers.edit("first", "Ms Reed", is_administrator=True)
    old.bench.services.teachers.add("Ms Reed", "a long password")
    school.join(old)
    in_step(school)
    assert [each.name for each in hub.teachers.all()] == ["Ms Reed", "Ms Reed (2)"]


@pytest.mark.parametrize(("trouble", "tables"), [(None, [{"hub"}]), ("No camera", [])])
def test_an_only_class_keeps_its_one_tray_when_another_room_joins(school, trouble, tables):
    hub = school.hub.bench.services
    school.hub.bench.station.report_camera(trouble)
    school.hub.bench.settle()
    add_lesson(hub, school.class_id)
    school.withdraw(school.stations[0])
    old, _ = lone_station(school, "Cy Fern", "4B")
    Preferences(old.bench.database).set(**{BRING_UNASKED: "yes"})
    school.join(old)
    in_step(school, old)
    assert list(ClassTables(hub.database).chosen().values()) == tables


def test_lessons_go_on_at_the_station_that_brings_them_and_none_is_doubled(school):
    hub, old = school.hub.bench.services, school.computer()
    add_lesson(hub, school.class_id)
    for day, name in enumerate(("3A", "4B")):
        add_lesson(old.bench.services, old.bench.services.classes.add(name), day)
    school.join(old)
    in_step(school)
    assert [each.day for each in hub.plans.timetable.slots()] == [0, 1]
    assert list(ClassTables(hub.database).chosen().values()) == [{old.id}] * 2


def test_lessons_go_on_at_a_station_that_becomes_a_hub(school):
    old, _ = lone_station(school, "Cy Fern")
    services = old.bench.services
    services.roster.add("Di Lake", class_id := services.classes.add("4B"))
    add_lesson(services, class_id)
    ClassTables(services.database).choose(class_id, ["in a former school"])
    old.school.make_hub("Oak room", port=0)
    assert "hub" in ClassTables(services.database).chosen()[class_id]


def test_a_station_that_leaves_keeps_only_its_own_rooms_lessons(school):
    hub, (room,) = school.hub.bench.services, school.stations
    for class_id, table in ((school.class_id, room.id), (hub.classes.add("4B"), "hub")):
        ClassTables(hub.database).choose(class_id, [table])
        add_lesson(hub, class_id)
    in_step(school)
    room.school.leave()
    kept = room.bench.services.plans.timetable.slots()
    assert ([e.class_id for e in kept], len(hub.plans.timetable.slots())) == ([school.class_id], 2)
    with pytest.raises(SchoolError, match="on its own already"):
        room.school.leave()


def test_a_former_hub_brings_the_games_that_its_stations_had_sent_it(school):
    former, (room,) = school.hub, school.stations
    game_id = play(room, school.ada)
    in_step(school)
    school.withdraw(room)
    room.unplug()
    former.school.leave()
    school.hub = school.computer()
    school.hub.school.make_hub("New office", port=0)
    Preferences(former.bench.database).set(**{BRING_UNASKED: "yes"})
    school.join(former)
    wait_for(lambda: game_ids(school.hub) == [game_id])
    assert csv(school.hub, school.ada) == csv(room, school.ada)
