"""Lessons, tables and the end of the year mean the same whichever end changes them."""

from dataclasses import replace
from datetime import date

import pytest

from kiosk.store import NextYear, RosterError
from kiosk.store.class_tables import ClassTables
from tests.kiosk.school.records.helpers import add_lesson, end_year, in_step


def test_a_lesson_that_is_edited_on_a_station_calls_its_groups_afresh(school):
    hub, (room,) = school.hub.bench.services, school.stations
    add_lesson(hub, school.class_id)
    timetable = hub.plans.timetable
    (lesson,) = timetable.slots()
    timetable.call(lesson, date(2030, 1, 7), timetable.groups_of(lesson))
    in_step(school)
    assert hub.plans.rotation.turns()
    shorter = replace(lesson, activity=replace(lesson.activity, minutes=10))
    room.bench.services.plans.timetable.save(shorter, [0])
    assert (hub.plans.rotation.turns(), timetable.slots()) == ([], [shorter])


def test_a_class_with_no_table_gets_the_one_at_which_it_is_timetabled(school):
    hub, (room,) = school.hub.bench.services, school.stations
    hub.roster.add("Cy Fern", other := hub.classes.add("4B"))
    ClassTables(hub.database).choose(other, ["hub"])
    in_step(school)
    for day, class_id in enumerate((school.class_id, other)):
        add_lesson(room.bench.services, class_id, day)
    assert ClassTables(hub.database).chosen() == {school.class_id: {room.id}, other: {"hub"}}


def test_the_year_ends_on_the_hub_and_a_class_leaves_its_old_teachers_tables(school):
    hub, (room,) = school.hub.bench.services, school.stations
    tables, other = ClassTables(hub.database), hub.classes.add("5B")
    for class_id in (school.class_id, other):
        tables.choose(class_id, [room.id])
    next_year = NextYear(school.class_id, "4A", (hub.teachers.add("Ms New", "a long password"),))
    in_step(school)
    with pytest.raises(RosterError, match="on the hub"):
        end_year(room.bench.services, next_year)
    end_year(hub, next_year, NextYear(other, "6B"))
    assert tables.chosen() == {other: {room.id}}


def test_a_station_that_was_off_gives_a_new_class_nothing_of_its_namesakes(school):
    hub, (room,) = school.hub.bench.services, school.stations
    hub.teachers.add("Mr Old", "a long password", class_ids=[school.class_id])
    ClassTables(hub.database).choose(school.class_id, [room.id])
    in_step(school)
    room.unplug()
    end_year(hub, NextYear(school.class_id, "", leaves=True))
    hub.roster.add("Cy Fern", hub.classes.add("3A"))
    room.plug_in()
    in_step(school)
    assert [each.name for each in hub.classes.all()] == ["3A"]
    assert (hub.teachers.of_classes(), ClassTables(hub.database).chosen()) == ({}, {})


def test_a_teacher_can_be_removed_on_a_station(school):
    hub, (room,) = school.hub.bench.services, school.stations
    hub.password.set("the school’s password")
    teacher_id = hub.teachers.add("Mr Gone", "a long password")
    in_step(school)
    room.bench.services.teachers.remove(teacher_id)
    assert [each.id for each in hub.teachers.all()] == ["first"]
