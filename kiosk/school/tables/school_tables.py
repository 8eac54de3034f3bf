"""Hears from every table, deals them their turns, and passes on what a teacher asks of one."""

import asyncio
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial

from kiosk.importers.class_list.names import alphabetical
from kiosk.model.presets import PlanError
from kiosk.model.school import SchoolError
from kiosk.school.link import HUB, Body, Link, Message
from kiosk.school.link.tasks import together
from kiosk.school.tables import messages
from kiosk.school.tables.alarm import Alarm
from kiosk.school.tables.board import Board
from kiosk.school.tables.dealer import Dealer
from kiosk.school.tables.messages import News, Order, Plan, Progress, Verdict, as_body, read
from kiosk.station.broadcast import Broadcast
from kiosk.station.loop import Station
from kiosk.station.table import Action, Asked, TableView
from kiosk.store.class_tables import ClassTables
from kiosk.store.database import Database
from kiosk.store.planned_turns import add_planned_turns
from kiosk.system.clock import Clock

_SECONDS_BETWEEN_LOOKS = 0.5
# The timetable and the class list change the rotation without a word to this part.
_MOST_SECONDS_BETWEEN_DEALS = 4.0
_LEAST_SECONDS_BETWEEN_DEALS = 0.1


def tables_with_trays(tables: list[str], hub: Station) -> list[str]:
    has_tray = hub.broadcast.latest.public["camera"]["trouble"] is None
    return [table for table in tables if table != HUB or has_tray]


class SchoolTables:
    """The hub's part. `changes` differs whenever the board or the rotation's places do."""

    seconds_to_answer = 3.0

    def __init__(self, database: Database, station: Station, clock: Clock) -> None:
        self.board = Board(database, clock)
        self.dealer = Dealer(database, clock, station.timetabler.last_call)
        self.class_tables = ClassTables(database)
        self.changes: Broadcast[object] = Broadcast(object())
        self._database = database
        self._station = station
        self._last_plans: dict[str, Plan] = {}

    async def run(self, link: Link) -> None:
        joined = sorted(link.stations.items(), key=lambda each: alphabetical(each[1]))
        self.board.list_tables({HUB: link.name, **dict(joined)})
        alarm = Alarm()
        with ExitStack() as alerts:
            alerts.enter_context(self.dealer.placed.alerting(alarm.ring))
            for broadcast in (self.board.statuses, self.dealer.placed):
                alerts.enter_context(broadcast.alerting(lambda: self.changes.publish(object())))
            await self._deal()
            await together(
                link.answer_stations(messages.NEWS, self._hear_news),
                link.answer_stations(messages.PROGRESS, partial(self._hear_progress, alarm)),
                link.answer_stations(messages.PLAN, self._hear_plan),
                self._keep_dealing(link, alarm),
            )

    def deal(self) -> None:
        """Bring the tables' shares into step with the rotation. Any thread but the loop's may."""
        self.dealer.deal(self.tables_of_classes())

    def tables_of_classes(self) -> Callable[[str | None], list[str]]:
        """Give a function that lists a class's tables.

        A class that has chosen none has none, unless that could not send it to another's room.
        """
        tables, chosen = list(self.board.statuses.latest), self.class_tables.chosen()
        usual = tables_with_trays(tables, self._station) or tables
        if len(usual) > 1 and len(self.class_tables.classes()) > 1:
            usual = []
        return cache(lambda key: [t for t in tables if t in chosen.get(key, ())] or usual)

    async def look(self, table: str, asked: Asked, link: Link) -> TableView:
        """Raises `SchoolError`."""
        answer = await link.ask_station(
            table, messages.LOOK, as_body(asked), self.seconds_to_answer
        )
        return read(answer, TableView)

    async def step_in(self, table: str, action: Action, link: Link) -> str | None:
        """Give any refusal. After `OutOfReachError`, it has been done or never will be."""
        order = Order(action, self.board.time_at(table) + self.seconds_to_answer)
        answer = await link.ask_station(
            table, messages.STEP_IN, as_body(order), self.seconds_to_answer
        )
        return read(answer, Verdict).refusal

    async def _hear_news(self, table: str, message: Message) -> None:
        self.board.hear(table, read(message, News))

    async def _hear_progress(self, alarm: Alarm, table: str, message: Message) -> Body:
        share, is_news = await asyncio.to_thread(self.dealer.hear, table, read(message, Progress))
        if is_news:
            alarm.ring()
        return as_body(share)

    async def _hear_plan(self, table: str, message: Message) -> None:
        """A station sends its plan again if the answer is lost."""
        plan = read(message, Plan)
        if plan != self._last_plans.get(table):
            try:
                await asyncio.to_thread(add_planned_turns, self._database, plan.turns, table)
            except PlanError as error:
                raise SchoolError(str(error)) from error
            self._last_plans[table] = plan
            await self._deal()

    async def _keep_dealing(self, link: Link, alarm: Alarm) -> None:
        while True:
            due_at = time.monotonic() + _MOST_SECONDS_BETWEEN_DEALS
            await asyncio.sleep(_LEAST_SECONDS_BETWEEN_DEALS)
            self.board.notice_silence()
            while not await alarm.wait(_SECONDS_BETWEEN_LOOKS) and time.monotonic() < due_at:
                self.board.notice_silence()
            await self._deal()
            for table in await asyncio.to_thread(self.dealer.uninformed):
                await link.tell_station(table, messages.NEW_SHARE, {})
            await asyncio.to_thread(self.board.save_if_due)

    async def _deal(self) -> None:
        await asyncio.to_thread(self.deal)
