"""Erasing and the retention period reach the whole school, and nothing brings a child back."""

from datetime import UTC, datetime, timedelta

import pytest

from kiosk.maintenance import RecordsError
from kiosk.model.school import OutOfReachError
from kiosk.school.link import watch_bucket
from kiosk.school.records import RowFollower
from kiosk.store.preferences import Preferences
from tests.kiosk.school.records.helpers import (
    files_holding,
    game_ids,
    in_step,
    names,
    play,
)
from tests.support.school import backup_of, restore, wait_for


def erase(computer, pupil_id):
    computer.bench.services.records.erase(pupil_id, computer.bench.station)


def has_finished(computer):
    return not Preferences(computer.bench.database).get("erasing")


def in_buckets(computer):
    async def read(link):
        values = []
        for bucket in ("rows", "progress"):
            async with watch_bucket(link, bucket) as entries:
                while entry := await anext(entries):
                    values.append(entry.value or b"")
        return b"".join(values).decode("latin-1")

    return computer.school.call(read, 60)


def test_a_station_that_was_off_erases_before_it_sends(school):
    hub, (room,) = school.hub, school.stations
    shared = [play(room, school.ada, school.ben)]
    play(room, school.ada)
    in_step(school)
    wait_for(lambda: in_buckets(room).count(f'"pupil":"{school.ada}"'))
    room.unplug()
    shared.append(play(room, school.ada, school.ben))
    play(room, school.ada)
    room.bench.services.records.tidy(room.bench.station)
    backup = backup_of(room)

    erase(hub, school.ada)
    room.plug_in()
    in_step(school)
    wait_for(lambda: school.ada not in in_buckets(room) and has_finished(room))
    for each in (hub, room):
        assert (names(each), game_ids(each)) == (["Ben Marsh"], shared)
        assert not files_holding(each, "Quill", school.ada)
    assert "Marsh" in in_buckets(room)
    assert {name[:16] for name in files_holding(hub, "Marsh")} == {"mathtray.sqlite3"}

    restore(room, backup)
    in_step(school)
    assert (names(hub), game_ids(hub)) == (names(room), game_ids(room)) == (["Ben Marsh"], shared)


def test_erasing_at_a_station_goes_through_the_hub(school):
    hub, (room,) = school.hub, school.stations
    erase(room, school.ada)
    wait_for(lambda: names(hub) == ["Ben Marsh"])
    hub.unplug()
    wait_for(lambda: not room.school.part(RowFollower).contact)
    with pytest.raises(OutOfReachError):
        erase(room, school.ben)
    assert names(room) == ["Ben Marsh"]


def test_the_hubs_period_is_every_stations(school):
    hub, (room,) = school.hub, school.stations
    room.bench.database.now = lambda: datetime.now(UTC) - timedelta(days=700)
    play(room, school.ada)
    room.bench.database.now = lambda: datetime.now(UTC)
    recent = play(room, school.ada)
    in_step(school)

    hub.bench.services.records.keep_for(3, hub.bench.station)
    wait_for(lambda: game_ids(room) == [recent])
    wait_for(lambda: room.bench.services.records.retention_months == 3)
    with pytest.raises(RecordsError, match="Choose it on the hub"):
        room.bench.services.records.keep_for(None, room.bench.station)
    assert game_ids(hub) == [recent]
    assert hub.bench.services.rewards.goal_of(school.class_id)["stars"] == 2


def test_a_station_with_a_wrong_date_does_not_stop_the_hub_from_deleting(school):
    hub, (room,) = school.hub, school.stations
    records, today = hub.bench.services.records, datetime.now(UTC)
    records.keep_for(3, hub.bench.station)
    room.bench.database.now = lambda: today - timedelta(days=7000)
    misdated = play(room, school.ada)
    room.bench.database.now = lambda: today
    other = play(room, school.ada)
    in_step(school)

    for days, kept in ((0, [misdated, other]), (50, [misdated, other]), (100, [])):
        records.now = lambda days=days: today + timedelta(days=days, minutes=5)
        assert not records.doubts_the_date(hub.bench.station)
        records.tidy(hub.bench.station)
        assert game_ids(hub) == kept
    wait_for(lambda: game_ids(room) == [])
