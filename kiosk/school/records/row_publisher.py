"""Keeps a bucket in step with the hub's tables, and takes stations' changes to them."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from uuid import uuid4

from kiosk.maintenance.errors import RecordsError
from kiosk.maintenance.service import Maintenance
from kiosk.model.players import CHARACTERS
from kiosk.model.school import OutOfReachError, SchoolError
from kiosk.school.link import HUB, BadMessageError, Body, Link, Message, encode
from kiosk.school.link.tasks import together
from kiosk.school.records import names
from kiosk.school.records.bucket import Bucket
from kiosk.school.tables.school_tables import tables_with_trays
from kiosk.station.loop import Station
from kiosk.store.database import Database
from kiosk.store.errors import StoreError, in_plain_words
from kiosk.store.progress import expand
from kiosk.store.pupils import RosterError
from kiosk.store.sharing.hub_rows import HubRows
from kiosk.store.sharing.rows import BadRowError, Change, Rows, checked_rows, marks_in

_SECONDS_BETWEEN_LOOKS = 0.25


class RowPublisher:
    """The hub's part. Each run is a new edition, with which every station compares its rows."""

    def __init__(self, database: Database, station: Station, records: Maintenance) -> None:
        self._database = database
        self._station = station
        self._records = records

    async def run(self, link: Link) -> None:
        bucket = await Bucket.open(link, names.ROWS)
        await bucket.write({names.HEAD: None})
        edition = _Edition(self._database, self._station, self._records, bucket)
        await edition.begin()
        await together(
            edition.keep_publishing(),
            edition.keep_erasing(),
            link.answer_stations(names.CATCH_UP, partial(edition.take_missing, link)),
            link.answer_stations(names.CHANGE, edition.take_changes),
            link.answer_stations(names.CHARACTERS, edition.take_characters),
        )


class _Edition:
    """Publishes one database. It ends if a backup is restored in that one's place."""

    def __init__(
        self, database: Database, station: Station, records: Maintenance, bucket: Bucket
    ) -> None:
        self._database = database
        self._generation = database.generation
        self._station = station
        self._records = records
        self._bucket = bucket
        self._rows = HubRows(database)
        self._head: Body = {"edition": uuid4().hex}
        self._published: Rows = {}
        self._writes_seen: object = None
        self._revision = 0
        self._publishing = asyncio.Lock()
        self._has_new_marks = asyncio.Event()

    async def begin(self) -> None:
        self._head["school"] = await asyncio.to_thread(self._rows.begin)

    async def keep_publishing(self) -> None:
        while True:
            await self._publish()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def keep_erasing(self) -> None:
        """Erase whom stations have erased. That can be slow, so nothing else waits for it."""
        while await self._has_new_marks.wait():
            marks = marks_in(self._published)
            with suppress(RecordsError):
                await asyncio.to_thread(self._records.erase_marked, marks, self._station)
                if marks == marks_in(self._published):
                    self._has_new_marks.clear()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def take_missing(self, link: Link, station: str, message: Message) -> Body:
        if not message.attachment:
            return await self._publish()
        others = tables_with_trays([HUB, *(link.stations.keys() - {station})], self._station)
        return await self._take(
            lambda: self._rows.take_missing(checked_rows(_listed_in(message)), others)
        )

    async def take_changes(self, station: str, message: Message) -> Body:
        known = message.field("pupils_known", int)
        return await self._take(
            lambda: self._rows.take_changes(
                [*map(Change.checked, _listed_in(message))], known, station
            )
        )

    async def take_characters(self, _station: str, message: Message) -> Body:
        chosen = message.field("characters", dict)
        known = {pupil_id: each for pupil_id, each in chosen.items() if each in CHARACTERS}
        return await self._take(partial(self._rows.take_characters, known))

    async def _take(self, write: Callable[[], None]) -> Body:
        try:
            await asyncio.to_thread(write)
        except BadRowError as error:
            raise BadMessageError(str(error)) from error
        except RosterError as error:
            raise SchoolError(str(error)) from error
        except sqlite3.OperationalError as error:
            raise SchoolError(f"The hub could not save that. {in_plain_words(error)}") from error
        self._station.reload_supports()
        self._station.reload_timetable()
        return await self._publish()

    async def _publish(self) -> Body:
        """Bring the bucket up to date, and say how far a station must read to have it all."""
        async with self._publishing:
            writes = await asyncio.to_thread(self._database.count_watched_writes)
            if writes != self._writes_seen or self._database.generation != self._generation:
                rows, values = await asyncio.to_thread(self._compare)
                await self._bucket.write(values)
                self._revision = await self._bucket.revision()
                if marks_in(rows) != marks_in(self._published):
                    self._has_new_marks.set()
                self._published, self._writes_seen = rows, writes
            return {"edition": self._head["edition"], "revision": self._revision}

    def _compare(self) -> tuple[Rows, dict[str, bytes | None]]:
        """Read the rows, and list what to write. References are whole after each of the writes."""
        rows = self._rows.read()
        head = self._head | {"retention_months": self._records.retention_months or 0}
        if self._database.generation != self._generation:
            raise OutOfReachError("The hub is restoring a backup. Try again in a moment.")
        changed = {key: row for key, row in rows.items() if row != self._published.get(key)}
        self._rows.note_shared(changed)
        values: dict[str, bytes | None] = {key: encode(row) for key, row in changed.items()}
        there = [*reversed(self._published)] or self._bucket.keys - {names.HEAD}
        values |= {key: None for key in there if key not in rows}
        if head != self._head or names.HEAD not in self._bucket.keys:
            values[names.HEAD], self._head = encode(head), head
        return rows, values


def _listed_in(message: Message) -> list[object]:
    with suppress(StoreError):
        if isinstance(listed := expand(message.attachment), list):
            return listed
    raise BadRowError("The message’s rows cannot be read.")
