"""Either end can go back to a backup, and the other has what it lacks."""

from kiosk.store import NextYear
from kiosk.store.accommodations import Support
from kiosk.store.games import Status
from kiosk.store.preferences import Preferences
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


def test_stations_give_a_restored_hub_what_it_lacks(school):
    hub, (room,) = school.hub, school.stations
    services = hub.bench.services
    services.password.set("the school’s password")
    teacher_id = services.teachers.add("Ms Reed", "a long password")
    gone = services.classes.add("Gone")
    first = play(room, school.ada, school.ben)
    in_step(school)
    room.unplug()
    services.classes.delete(gone)
    backup = backup_of(hub)
    assert room.bench.services.classes.get(gone)
    room.plug_in()

    (cy,) = services.roster.add("Cy Fern", new_class := services.classes.add("4B"))
    services.supports.set(cy, Support(counters=True))
    services.rewards.set_characters({school.ada: "owl"})
    services.records.erase(school.ben, hub.bench.station)
    in_step(school)
    second = play(room, cy, school.ada)
    in_step(school)

    # A new computer has none of the preferences that backups leave out.
    room.unplug()
    with hub.bench.database.writing() as connection:
        connection.execute(
            "DELETE FROM preferences WHERE name GLOB 'password_hash:*' OR name = 'erased_pupils'"
        )
    restore(hub, backup)
    assert names(hub) == ["Ada Quill", "Ben Marsh"]
    room.plug_in()
    wait_for(lambda: game_ids(hub) == [first, second] and names(hub) == ["Ada Quill", "Cy Fern"])
    in_step(school)
    assert [each.name for each in services.classes.all()] == ["3A", "4B"]
    assert services.roster.get(cy).class_id == new_class
    assert services.supports.by_pupil() == {cy: Support(counters=True)}
    assert services.roster.get(school.ada).character == "owl"
    assert services.teachers.has_password(services.teachers.get(teacher_id), "a long password")
    assert csv(hub, cy) == csv(room, cy)
    assert Preferences(room.bench.database).get("erased_pupils")


def test_a_connected_station_notices_that_the_hub_was_restored(school):
    hub, (room,) = school.hub, school.stations
    backup = backup_of(hub)
    (cy,) = hub.bench.services.roster.add("Cy Fern", hub.bench.services.classes.add("4B"))
    in_step(school)
    game_id = play(room, cy)
    in_step(school)
    restore(hub, backup)
    wait_for(lambda: game_ids(hub) == [game_id])
    assert [each.size for each in hub.bench.services.classes.all()] == [2, 1]


def test_restoring_a_hub_undoes_the_years_end_and_mixes_no_arrangements(school):
    hub, class_id = school.hub.bench.services, school.class_id
    hub.password.set("the school’s password")
    old = hub.teachers.add("Mr Old", "a long password", class_ids=[class_id])
    new = hub.teachers.add("Ms New", "a long password")
    cy, di = hub.roster.add("Cy Fern\nDi Lake", class_id)
    hub.classes.replace_groups(class_id, [[school.ada, school.ben], [cy, di]])
    add_lesson(hub, class_id)
    groups, lessons = hub.classes.groups(), hub.plans.timetable.slots()
    backup = backup_of(school.hub)

    end_year(hub, NextYear(class_id, "4A", (new,)))
    hub.classes.replace_groups(class_id, [[school.ada, cy], [school.ben, di]])
    add_lesson(hub, class_id)
    hub.roster.add("Eve Moor", hub.classes.add("3A"))
    in_step(school)
    restore(school.hub, backup)
    wait_for(lambda: "Eve Moor" in names(school.hub))
    in_step(school)
    assert [each.name for each in hub.classes.all()] == ["3A", "3A (2)"]
    assert hub.teachers.of_classes() == {class_id: [old]}
    assert (hub.classes.groups(), hub.plans.timetable.slots()) == (groups, lessons)


def test_a_restored_hub_gets_back_what_was_only_added_to_a_class(school):
    hub = school.hub.bench.services
    hub.classes.save_group(school.class_id, "Owls", [school.ada, school.ben])
    add_lesson(hub, school.class_id)
    backup = backup_of(school.hub)
    hub.classes.save_group(school.class_id, "Wrens", hub.roster.add("Cy Fern", school.class_id))
    add_lesson(hub, school.class_id, day=1)
    groups, lessons = hub.classes.groups(), hub.plans.timetable.slots()
    hub.roster.edit(school.ben, "Ben", "Marsh", None)
    hub.plans.timetable.delete(lessons[0].id)
    in_step(school)
    restore(school.hub, backup)
    wait_for(lambda: (hub.classes.groups(), hub.plans.timetable.slots()) == (groups, lessons))


def test_a_class_that_is_typed_in_again_at_a_restored_hub_stays_one_class(school):
    hub, (room,) = school.hub.bench.services, school.stations
    backup = backup_of(school.hub)
    hub.roster.add("Cy Fern", first := hub.classes.add("4B"))
    add_lesson(hub, first)
    in_step(school)
    room.unplug()
    restore(school.hub, backup)
    hub.roster.add("Cy Fern", again := hub.classes.add("4B"))
    room.plug_in()
    in_step(school)
    assert [(each.name, each.size) for each in hub.classes.all()] == [("3A", 2), ("4B", 1)]
    assert [lesson.class_id for lesson in hub.plans.timetable.slots()] == [again]


def test_no_station_gives_a_removed_teacher_their_password_back(school):
    hub, (room,) = school.hub.bench.services, school.stations
    hub.password.set("the school’s password")
    gone = hub.teachers.add("Mr Gone", "a long password", is_administrator=True)
    in_step(school)
    backup = backup_of(school.hub)
    room.unplug()
    hub.teachers.remove(gone)
    restore(school.hub, backup)
    room.plug_in()
    in_step(school)
    assert not hub.teachers.has_password(hub.teachers.get(gone), "a long password")


def test_a_restored_station_takes_nothing_from_the_school(school):
    hub, (room,) = school.hub, school.stations
    services = hub.bench.services
    gone = services.classes.add("Gone")
    first = play(room, school.ada, moves=20, status=Status.PUT_ASIDE)
    in_step(school)
    backup = backup_of(room)
    services.classes.delete(gone)
    services.roster.edit(school.ada, "Adah", "Quill", school.class_id)
    room.bench.games.rewind(first, 15, Status.ENDED)
    room.bench.games.rewind(first, 12, Status.ENDED)
    second = play(room, school.ben)
    in_step(school)
    report = csv(hub, school.ada)

    restore(room, backup)
    in_step(school)
    assert (names(room), game_ids(hub)) == (["Adah Quill", "Ben Marsh"], [first, second])
    assert [each.name for each in services.classes.all()] == ["3A"]
    assert csv(hub, school.ada) == report

    wait_for(lambda: room.bench.database.query("SELECT 1 FROM shared_games WHERE delivered = 3"))
    room.bench.games.rewind(first, 4, Status.ENDED)
    in_step(school)
    assert csv(hub, school.ada) == csv(room, school.ada) != report
