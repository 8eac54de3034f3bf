"""Lets a station watch the hub's key-value buckets, without the right to make a consumer.

Whoever makes a consumer chooses where it delivers, and so could write to any subject. The hub
therefore makes each one, and has it deliver to the station that asked.
"""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from uuid import uuid4

import nats.errors
from nats.aio.subscription import Subscription
from nats.js.api import AckPolicy, ConsumerConfig, ConsumerInfo
from nats.js.errors import NotFoundError
from nats.js.kv import KV_OP

from kiosk.model.school import OutOfReachError, SchoolError
from kiosk.school.link import subjects
from kiosk.school.link.connection import HUB_OUT_OF_REACH
from kiosk.school.link.envelope import BadMessageError, Body, Message
from kiosk.school.link.link import Link

_TOPIC = "watch"
_WORD = re.compile(r"[\w-]{1,64}", re.ASCII)
_SECONDS_BETWEEN_HEARTBEATS = 10
_SECONDS_TO_START = 20  # Every station asks at once when the broker starts.
_MOST_WATCHES_OF_A_BUCKET = 8


@dataclass(frozen=True)
class Entry:
    """A key's latest value, still in its envelope. It is `None` if the key has been removed."""

    key: str
    value: bytes | None
    revision: int


@asynccontextmanager
async def watch_bucket(link: Link, bucket: str) -> AsyncIterator[AsyncIterator[Entry | None]]:
    """Give every key's entry, then `None` once, and then each change as it is made.

    Raises `SchoolError` if there is no such bucket, or rather than miss a change.
    """
    name = uuid4().hex
    feed = await link.client.subscribe(subjects.feed(link.station_id, name))
    try:
        asked = {"bucket": bucket, "feed": name}
        answer = await link.ask_hub(_TOPIC, asked, seconds=_SECONDS_TO_START)
        yield _entries(feed, bucket, answer.field("is_empty", bool))
    finally:
        with suppress(nats.errors.Error):
            await feed.unsubscribe()


async def _entries(feed: Subscription, bucket: str, is_empty: bool) -> AsyncIterator[Entry | None]:
    count, has_caught_up = 0, is_empty
    if is_empty:
        yield None
    while True:
        try:
            each = await feed.next_msg(3 * _SECONDS_BETWEEN_HEARTBEATS)
        except nats.errors.Error as error:
            raise OutOfReachError(HUB_OUT_OF_REACH) from error
        headers = each.headers or {}
        if each.reply:
            count += 1
            sent, waiting = each.metadata.sequence.consumer, each.metadata.num_pending
        else:  # A heartbeat, which comes only when nothing is waiting.
            sent, waiting = int(headers["Nats-Last-Consumer"]), 0
        if sent != count:
            raise OutOfReachError("A change from the hub was lost on the way.")
        if each.reply:
            key = each.subject.removeprefix(f"$KV.{bucket}.")
            yield Entry(key, None if KV_OP in headers else each.data, each.metadata.sequence.stream)
        if not (waiting or has_caught_up):
            has_caught_up = True
            yield None


class BucketFeeds:
    """The hub's part, which makes the consumers. The broker removes those that nobody hears."""

    async def run(self, link: Link) -> None:
        made: dict[tuple[str, str], list[str]] = {}

        async def start_feed(station: str, message: Message) -> Body:
            bucket, name = message.field("bucket", str), message.field("feed", str)
            if not (_WORD.fullmatch(bucket) and _WORD.fullmatch(name)):
                raise BadMessageError("The message names no bucket or feed.")
            try:
                own = await _with_room(link, bucket, made.get((station, bucket), []))
                consumer = await _add_consumer(link, bucket, subjects.feed(station, name))
            except NotFoundError as error:
                raise SchoolError("The hub has no such bucket yet.") from error
            made[station, bucket] = [*own, consumer.name]
            has_sent = consumer.delivered and consumer.delivered.consumer_seq
            return {"is_empty": not (consumer.num_pending or has_sent)}

        await link.answer_stations(_TOPIC, start_feed)


async def _with_room(link: Link, bucket: str, consumers: list[str]) -> list[str]:
    """Give those of one station's consumers that are still there, unless they are too many."""
    alive = []
    for name in consumers:
        with suppress(NotFoundError):
            alive.append((await link.jetstream.consumer_info(f"KV_{bucket}", name)).name)
    if len(alive) >= _MOST_WATCHES_OF_A_BUCKET:
        raise SchoolError("This station is watching that bucket too many times.")
    return alive


async def _add_consumer(link: Link, bucket: str, feed: str) -> ConsumerInfo:
    # A bucket keeps only each key's last value. Asking for just those is very slow in nats 2.9.
    config = ConsumerConfig(
        deliver_subject=feed,
        ack_policy=AckPolicy.NONE,
        idle_heartbeat=_SECONDS_BETWEEN_HEARTBEATS,
        mem_storage=True,
    )
    return await link.jetstream.add_consumer(f"KV_{bucket}", config)
