"""What a part can do with its link, against the real broker."""

import asyncio
from contextlib import AsyncExitStack

import nats.errors
import pytest

from kiosk.model.school import OutOfReachError, SchoolError
from kiosk.school.link import decode, encode, subjects, watch_bucket
from tests.support.school import running_school, wait_for


class Echo:
    async def run(self, link):
        await asyncio.gather(
            link.answer_stations("echo", self.echo) if link.stations else asyncio.sleep(0),
            link.answer_hub("echo", self.echo),
        )

    async def echo(self, sender, message):
        if "refuse" in message.body:
            raise SchoolError("Not today.")
        if "stall" in message.body:
            raise nats.errors.TimeoutError
        return {"sender": sender, "number": message.field("number", int)}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    parts = {"hub_parts": lambda _: [Echo()], "station_parts": lambda _: [Echo()]}
    with running_school(tmp_path_factory.mktemp("school"), 2, **parts) as school:
        yield school


def echo(computer, **body):
    return computer.school.call(lambda link: link.ask_hub("echo", body, seconds=60), 60).body


def test_the_hub_is_told_who_asks_by_the_broker(school):
    for each in [*school.stations, school.hub]:
        assert echo(each, number=3, sender="another") == {"sender": each.id, "number": 3}


def test_the_hub_asks_a_station(school):
    room = school.stations[1].id
    answer = school.hub.school.call(lambda link: link.ask_station(room, "echo", {"number": 4}), 60)
    assert answer.body == {"sender": "hub", "number": 4}


def test_a_refusal_is_raised_at_the_asker(school):
    with pytest.raises(SchoolError, match="Not today"):
        echo(school.stations[0], refuse=True)


def test_a_message_is_not_blamed_for_a_broker_that_stalls(school):
    with pytest.raises(SchoolError, match="out of reach"):
        echo(school.stations[0], stall=True)
    assert school.hub.school.bad_messages == []


def test_a_topic_that_nobody_answers_is_out_of_reach(school):
    with pytest.raises(OutOfReachError):
        school.stations[0].school.call(lambda link: link.ask_hub("nothing", {}, seconds=0.1))


def test_a_station_puts_a_game_in_a_stream(school):
    hub, room = school.hub.school, school.stations[0]
    every_game = subjects.game(subjects.ANY, subjects.ANY)
    hub.call(lambda link: link.jetstream.add_stream(name="GAMES", subjects=[every_game]), 60)
    subject = subjects.game(room.id, "one")
    ack = room.school.call(lambda link: link.jetstream.publish(subject, encode({}, b"\n\0")), 60)
    stored = hub.call(lambda link: link.jetstream.get_msg("GAMES", ack.seq), 60)
    assert (stored.subject, decode(stored.data).attachment) == (subject, b"\n\0")


@pytest.mark.parametrize("keys", [[], ["a", "b.c"]])
def test_a_station_watches_a_bucket(school, keys):
    hub, name, seen = school.hub.school, f"pupils{len(keys)}", []
    bucket = hub.call(lambda link: link.jetstream.create_key_value(bucket=name), 60)
    for key in keys * 2:
        hub.call(lambda _, key=key: bucket.put(key, b"old"), 60)

    async def watch(link):
        async with watch_bucket(link, name) as entries:
            async for entry in entries:
                seen.append(entry and (entry.key, entry.value))

    async def start(link):
        return asyncio.create_task(watch(link))

    watching = school.stations[0].school.call(start, 60)
    wait_for(lambda: None in seen or watching.done())
    hub.call(lambda _: bucket.put("a", b"new"), 60)
    wait_for(lambda: ("a", b"new") in seen or watching.done())
    hub.call(lambda _: bucket.purge("a"), 60)
    wait_for(lambda: ("a", None) in seen or watching.done())
    assert seen == [*((key, b"old") for key in keys), None, ("a", b"new"), ("a", None)]


def test_a_station_may_watch_one_bucket_only_eight_times_at_once(school):
    hub, room = school.hub.school, school.stations[0].school
    hub.call(lambda link: link.jetstream.create_key_value(bucket="popular"), 60)

    async def watch_too_often(link):
        async with AsyncExitStack() as watches:
            for _ in range(8):
                await watches.enter_async_context(watch_bucket(link, "popular"))
            with pytest.raises(SchoolError, match="too many times"):
                await watches.enter_async_context(watch_bucket(link, "popular"))

    async def drop_consumers(link):
        for each in await link.jetstream.consumers_info("KV_popular"):
            await link.jetstream.delete_consumer("KV_popular", each.name)

    room.call(watch_too_often, 60)
    hub.call(drop_consumers, 60)
    room.call(watch_too_often, 60)
