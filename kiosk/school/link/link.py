"""Defines a part, and what it is given for as long as one connection lasts."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Protocol, TypeAlias

import nats.errors
from nats.aio.msg import Msg

from kiosk.model.school import OutOfReachError, SchoolError
from kiosk.school.link import subjects
from kiosk.school.link.connection import HUB_OUT_OF_REACH, Connection
from kiosk.school.link.envelope import BadMessageError, Body, Message, decode, encode
from kiosk.school.link.set_aside import SetAside
from kiosk.store.repeated_error import RepeatedError

_log = logging.getLogger(__name__)

SECONDS_TO_ANSWER = 5.0

_SECONDS_FOR_A_LAST_ANSWER = 0.05
_REFUSED = "refused"
_MOST_BYTES_WAITING = 16 * 1024**2

Handler: TypeAlias = Callable[[str, Message], Awaitable[Body | None]]
"""Takes the sender's id and its message, and gives the answer.

A `SchoolError` that it raises is raised at the asker. Any other fault sets the message aside.
"""


class Part(Protocol):
    async def run(self, link: "Link") -> None:
        """Work until cancelled, as it is when the connection ends. If it ends, it is run again."""


class Link:
    """Sends and answers messages. A topic is a word or two of the parts' own choosing.

    On the hub, `stations` has the name of each joined station by its id. Every part is run afresh
    when that changes, so a part forgets a withdrawn station by looking there as it starts.
    """

    def __init__(
        self,
        connection: Connection,
        station_id: str,
        name: str,
        set_aside: SetAside,
        stations: Mapping[str, str],
    ) -> None:
        self.client, self.ended = connection
        self.jetstream = self.client.jetstream(timeout=SECONDS_TO_ANSWER)
        self.station_id = station_id
        self.name = name
        self.stations = stations
        self._set_aside = set_aside

    def set_aside(self, sender: str, reason: object) -> None:
        """Report a message that cannot be used. The reason must not name a child."""
        self._set_aside.add(sender, str(reason))

    async def tell_hub(self, topic: str, body: Body) -> None:
        """Send a message that is neither stored nor answered."""
        await self.client.publish(subjects.to_hub(self.station_id, topic), encode(body))

    async def tell_station(self, station: str, topic: str, body: Body) -> None:
        await self.client.publish(subjects.to_station(station, topic), encode(body))

    async def ask_hub(
        self, topic: str, body: Body, attachment: bytes = b"", seconds: float = SECONDS_TO_ANSWER
    ) -> Message:
        """Raises `SchoolError` with the hub's refusal, or `OutOfReachError`."""
        subject = subjects.to_hub(self.station_id, topic)
        return await self.ask(subject, encode(body, attachment), seconds, subjects.HUB)

    async def ask_station(
        self, station: str, topic: str, body: Body, seconds: float = SECONDS_TO_ANSWER
    ) -> Message:
        """Raises `SchoolError` with the station's refusal, or `OutOfReachError`."""
        if station != subjects.HUB and station not in self.stations:
            raise SchoolError("That station is not in this school.")
        return await self.ask(subjects.to_station(station, topic), encode(body), seconds, station)

    async def answer_stations(self, topic: str, handler: Handler) -> None:
        """On the hub, handle what stations tell or ask, one message at a time, until cancelled."""
        await self.answer(subjects.to_hub(subjects.ANY, topic), handler, subjects.station_in)

    async def answer_hub(self, topic: str, handler: Handler) -> None:
        """Handle what the hub asks of this station, one message at a time, until cancelled."""
        await self.answer(subjects.to_station(self.station_id, topic), handler, _from_hub)

    async def ask(self, subject: str, data: bytes, seconds: float, whom: str) -> Message:
        try:
            reply = await self._request(subject, data, seconds)
        except nats.errors.Error as error:
            reason = HUB_OUT_OF_REACH if whom == subjects.HUB else "That station is out of reach."
            raise OutOfReachError(reason) from error
        try:
            answer = decode(reply.data)
        except BadMessageError as error:
            self.set_aside(whom, error)
            raise
        if _REFUSED in answer.body:
            raise SchoolError(answer.field(_REFUSED, str))
        return answer

    async def answer(self, subject: str, handler: Handler, sender_of: Callable[[str], str]) -> None:
        failure = RepeatedError(_log, f"A message to {subject} met a fault")
        incoming = await self.client.subscribe(subject, pending_bytes_limit=_MOST_BYTES_WAITING)
        try:
            async for each in incoming.messages:
                answer = await self._handle(each, handler, sender_of(each.subject), failure)
                if each.reply:
                    await self.client.publish(each.reply, answer)
        finally:
            with suppress(nats.errors.Error):
                await incoming.unsubscribe()

    async def wait_for_hub(self, subject: str) -> None:
        """Greet the hub until it answers. Its broker takes connections before it has subscribed."""
        for seconds in (0.2, 0.5, 1):
            with suppress(OutOfReachError):
                await self.ask(subject, encode({}), seconds, subjects.HUB)
                return
        await self.ask(subject, encode({}), SECONDS_TO_ANSWER, subjects.HUB)

    async def _request(self, subject: str, data: bytes, seconds: float) -> Msg:
        """Give up when the connection ends, where nats-py would wait out its time."""
        request = asyncio.create_task(self.client.request(subject, data, seconds))
        # asyncio would log a failure that comes just as the asker is cancelled.
        request.add_done_callback(lambda done: done.cancelled() or done.exception())
        ended = asyncio.create_task(self.ended.wait())
        try:
            await asyncio.wait([request, ended], return_when=asyncio.FIRST_COMPLETED)
            if ended.done():  # An answer may have come just before the end.
                await asyncio.wait([request], timeout=_SECONDS_FOR_A_LAST_ANSWER)
            if not request.done():
                raise nats.errors.ConnectionClosedError
            return request.result()
        finally:
            request.cancel()
            ended.cancel()

    async def _handle(
        self, incoming: Msg, handler: Handler, sender: str, failure: RepeatedError
    ) -> bytes:
        try:
            return encode(await handler(sender, decode(incoming.data)) or {})
        except BadMessageError as error:
            reason = str(error)
        except SchoolError as error:
            return encode({_REFUSED: str(error)})
        except nats.errors.Error:  # The broker is at fault, and not the message.
            return encode({_REFUSED: HUB_OUT_OF_REACH})
        except Exception as error:
            failure.note(error)
            reason = f"The message met a fault ({type(error).__name__})."
        self.set_aside(sender, reason)
        return encode({_REFUSED: reason})


def _from_hub(_subject: str) -> str:
    return subjects.HUB
