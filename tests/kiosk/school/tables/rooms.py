"""A hub's dealer and real stations, whose messages the test carries, or loses."""

from functools import partial

from kiosk.school.tables.dealer import Dealer
from kiosk.school.tables.shared_turns import SharedTurns
from kiosk.store.files import DATABASE
from kiosk.store.planned_turns import add_planned_turns
from tests.support.bench import Bench


def add_class(bench, name, *groups):
    """Each letter of a group's name is a child in it."""
    services = bench.services
    class_id = services.classes.add(name)
    for group in groups:
        pupils = services.roster.add("\n".join(group), class_id)
        services.classes.save_group(class_id, group, pupils)
    return class_id


def called_at(bench):
    return bench.screen["data"]["name"] if bench.screen["name"] == "next-group" else None


class Table:
    def __init__(self, bench, name, *, is_hub=False):
        self.bench, self.name, self._is_hub = bench, name, is_hub
        self._join()

    def _join(self):
        bench = self.bench
        self.turns = SharedTurns(bench.database, bench.clock, is_hub=self._is_hub)
        bench.station.call_turns_from(self.turns, follows_timetable=self._is_hub)
        bench.settle()

    def restart(self):
        self.bench.restart()
        self._join()

    def on_loop(self, work):
        result = self.bench.station.between_inputs(work)
        self.bench.settle()
        return result.result()

    @property
    def called(self):
        return called_at(self.bench)

    @property
    def share(self):
        return [turn.name for turn in self.turns.to_come()]

    @property
    def seats(self):
        watched = self.bench.state.teacher_view
        return watched.seats if watched else ()

    def begin(self):
        self.bench.touch("here-0", "here-1", "ready")

    def play(self):
        name = self.called
        self.begin()
        self.bench.intervene("end")
        return name


class Rooms:
    """Each class may use every table, unless `tables_of` says otherwise."""

    def __init__(self, hub, folder, count):
        self.hub = hub
        self.tables_of = {}
        self.tables = []
        for number in range(count):
            (home := folder / f"room-{number}").mkdir()
            hub.database.copy_to(home / DATABASE)
            self.tables.append(Table(Bench(home, number), f"room-{number}"))
        self.hub_table = Table(hub, "hub", is_hub=True)
        self.start_dealer()

    def start_dealer(self):
        hub = self.hub
        self.dealer = Dealer(hub.database, hub.clock, hub.station.timetabler.last_call)

    @property
    def rotation(self):
        return self.hub.services.plans.rotation

    @property
    def waiting(self):
        return [turn.name for turn in self.rotation.turns()]

    def turn(self, name):
        return next(turn.id for turn in self.rotation.turns() if turn.name == name)

    def queue(self, *names):
        groups = {group.name: group for group in self.hub.services.classes.groups()}
        self.rotation.queue([groups[name] for name in names], "quest", None, 15)

    def deal(self):
        every = [table.name for table in self.tables]
        self.dealer.deal(lambda class_id: self.tables_of.get(class_id, every))

    def ask(self, table):
        """The hub hears the table. Gives a function that delivers its answer."""
        asked_at = table.bench.clock()
        add_planned_turns(self.hub.database, table.turns.unsent, table.name)
        table.turns.unsent = []
        share, _ = self.dealer.hear(table.name, table.on_loop(table.turns.report))

        def deliver():
            table.on_loop(partial(table.turns.follow, share, asked_at))
            table.turns.is_cut_off = False

        return deliver

    def talk(self, *tables):
        """These tables, or all, are in reach for as long as it takes to agree."""
        for _ in range(5):
            for table in tables or self.tables:
                self.ask(table)()
            self.deal()

    def wait(self, seconds):
        for bench in (self.hub, *(table.bench for table in self.tables)):
            bench.wait(seconds)

    def close(self):
        for table in self.tables:
            table.bench.database.close()
