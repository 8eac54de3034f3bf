"""A school that any release saved opens whole, and its station and hub carry on together."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

from kiosk.school.link.saved import read_saved, save
from kiosk.store.database import Database
from tests.kiosk.school.records.helpers import csv, game_ids, is_in_step, names
from tests.promises.facts import steps_in
from tests.promises.kept import assert_rows_kept
from tests.promises.release import DATABASE, RELEASES, unpack_files
from tests.support.bench import loop_running
from tests.support.school import Computer, need_broker, wait_for


@pytest.fixture(params=sorted(RELEASES.glob("*/school")), ids=lambda folder: folder.parent.name)
def saved(request, tmp_path):
    for name in ("hub", "station"):
        unpack_files(request.param / name, tmp_path / name, DATABASE, "school/link.json")
    return request.param


@pytest.mark.parametrize("name", ["hub", "station"])
def test_every_row_is_still_there(saved, name, tmp_path):
    with Database(tmp_path / name) as upgraded:
        assert_rows_kept(unpack_files(saved / name, tmp_path / "original", DATABASE), upgraded)


def test_the_station_connects_sends_what_it_owed_and_calls_its_group(saved, tmp_path):
    need_broker()
    record = json.loads((saved / "record.json").read_text(encoding="utf-8"))
    with (
        closing(Computer(tmp_path / "hub")) as hub,
        closing(Computer(tmp_path / "station")) as room,
        loop_running(hub.bench.station),
        loop_running(room.bench.station),
    ):
        assert game_ids(hub) != record["games"]
        hub.school.start_as_hub("", port=0)
        membership = read_saved(room.bench.folder)
        save(room.bench.folder, replace(membership, addresses=hub.school.hub_addresses))
        room.plug_in()
        wait_for(lambda: is_in_step(hub, room) and game_ids(hub) == record["games"])
        wait_for(lambda: room.bench.screen["name"] == "next-group")

        assert names(hub) == record["pupils"]
        assert {who: steps_in(csv(hub, who)) for who in record["steps"]} == record["steps"]
        assert hub.bench.services.rewards.characters(record["characters"]) == record["characters"]
        room.unplug()
        hub.unplug()
