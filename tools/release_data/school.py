"""Leaves a hub and a station that have lost each other in a lesson. Their keys protect nothing."""

from kiosk.store.class_tables import ClassTables
from kiosk.store.files import DATABASE, SCHOOL_LINK
from kiosk.store.preferences import BRING_UNASKED, Preferences
from tests.kiosk.school.records.helpers import csv, game_ids, in_step, names, play
from tests.promises.facts import steps_in
from tests.support.bench import loop_running
from tests.support.school import running_school, wait_for
from tools.release_data.files import keep_files, write_record


def make(folder, work):
    with running_school(work, stations=0) as school:
        hub, room = school.hub, school.computer()
        office, own = hub.bench.services, room.bench.services
        class_id = office.classes.add("Ash")
        ada, ben, leaver = office.roster.add("Ada Example\nBen Sample\nCy Invented", class_id)
        play(room, *own.roster.add("Ada Example", own.classes.add("Ash")))
        Preferences(room.bench.database).set(**{BRING_UNASKED: "yes"})
        with loop_running(hub.bench.station), loop_running(room.bench.station):
            school.join(room)
            in_step(school)
            office.records.erase(leaver, hub.bench.station)
            office.classes.group_the_rest(class_id, 2)
            ClassTables(hub.bench.database).choose(class_id, [room.id])
            office.plans.rotation.queue(office.classes.groups(class_id), "quest", None, 15)
            in_step(school)
            for computer, table in ((room, "held_turns"), (room, "progress"), (hub, "last_heard")):
                wait_for(lambda c=computer, t=table: c.bench.database.query(f"SELECT 1 FROM {t}"))
            room.unplug()
            hub.unplug()
        play(room, ada, ben, seed=1)
        own.rewards.set_characters({ben: "owl"})
        record = {
            "pupils": names(room),
            "games": game_ids(room),
            "steps": {pupil_id: steps_in(csv(room, pupil_id)) for pupil_id in (ada, ben)},
            "characters": {ben: "owl"},
        }
        keep_files(hub.bench, folder / "hub", DATABASE, SCHOOL_LINK)
        keep_files(room.bench, folder / "station", DATABASE, SCHOOL_LINK)
    write_record(folder, record)
