"""A table among all of a school's parts, against the real broker."""

from tests.kiosk.school.tables.rooms import add_class, called_at
from tests.support.bench import loop_running
from tests.support.school import running_school, wait_for


def queue_everyone(bench):
    bench.services.plans.rotation.queue(bench.services.classes.groups(), "quest", None, 15)
    bench.station.catch_up()


def test_a_class_with_no_table_is_called_where_its_lesson_was_planned(tmp_path):
    with running_school(tmp_path, stations=1) as school:
        hub, (room,) = school.hub, school.stations
        add_class(hub.bench, "Elm", "XY")
        oak, services = add_class(hub.bench, "Oak", "AB"), room.bench.services
        with loop_running(hub.bench.station), loop_running(room.bench.station):
            hub.school.tables.class_tables.choose(None, ["hub"])
            wait_for(lambda: room.bench.database.query("SELECT 1 FROM class_tables"))
            services.plans.rotation.queue(services.classes.groups(oak), "quest", None, 15)
            room.bench.station.catch_up()
            wait_for(lambda: hub.school.tables.class_tables.chosen().get(oak) == {room.id})
            wait_for(lambda: called_at(room.bench) == "AB")


def test_a_station_has_a_share_only_while_it_has_the_hubs_class_list(tmp_path):
    with running_school(tmp_path, stations=0) as school:
        hub, room = school.hub, school.computer()
        oak = add_class(hub.bench, "Oak", "AB")
        add_class(room.bench, "Elm", "AX")
        queue_everyone(room.bench)
        school.join(room)
        hub.school.tables.class_tables.choose(oak, [room.id])
        queue_everyone(hub.bench)
        with loop_running(hub.bench.station), loop_running(room.bench.station):
            newcomers = wait_for(room.school.newcomers)
            hub.school.tables.deal()
            assert [each.table for each in hub.school.tables.dealer.placed.latest] == [None]
            wait_for(lambda: called_at(room.bench) == "AX")
            room.bench.services.plans.rotation.remove()
            room.school.bring([each.pair for each in newcomers], [])
            wait_for(lambda: called_at(room.bench) == "AB")
            room.school.leave()
            wait_for(lambda: called_at(room.bench) is None)
            queue_everyone(room.bench)
            wait_for(lambda: called_at(room.bench))
