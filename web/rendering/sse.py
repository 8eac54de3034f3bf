"""Keeps part of a page up to date, by server-sent events."""

import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from flask import Response, abort, current_app, request, stream_with_context

from web.context import services
from web.security.access import is_station
from web.security.visibility import has_reach_changed

_HEARTBEAT_SECONDS = 5.0
_LOOKS_A_HEARTBEAT = 10  # at whether the stream is still wanted
# A sleeping tablet never says goodbye. A page that is awake reconnects at once.
_LIFETIME_SECONDS = 300.0
# A browser makes six connections to a host. One is left for the panel's presses, and one for input.
_STREAMS_A_BROWSER = 4


class Source(Protocol):
    """What a stream follows, such as a `Broadcast`."""

    @property
    def latest(self) -> Any: ...

    def after(self, seen: Any, timeout: float) -> Any: ...


@dataclass(eq=False)
class _Place:
    is_station: bool
    browser: str | None
    must_go: bool = False


class _Places:
    """Limits how many streams of one kind are open.

    When all places are taken, the oldest is cleared for the newcomer's next try, a second later. So
    pages that have stopped reading keep nobody out. The station's own give way last, and only to
    the station.
    """

    def __init__(self, most: int) -> None:
        self._most = most
        self._taken: list[_Place] = []
        self._lock = threading.Lock()

    def take(self, newcomer: _Place) -> bool:
        with self._lock:
            if len(self._taken) < self._most:
                self._taken.append(newcomer)
                return True
            for place in sorted(self._taken, key=lambda each: each.is_station):
                if not place.must_go and (newcomer.is_station or not place.is_station):
                    place.must_go = True
                    break
            return False

    def give_back(self, place: _Place) -> None:
        with self._lock:
            self._taken = [each for each in self._taken if each is not place]


class _Browsers:
    """Counts each browser's streams, of all kinds. A script names no browser, and has no limit."""

    def __init__(self) -> None:
        self._open: list[_Place] = []
        self._lock = threading.Lock()

    def take(self, newcomer: _Place) -> bool:
        with self._lock:
            held = sum(place.browser == newcomer.browser for place in self._open)
            if newcomer.browser and held >= _STREAMS_A_BROWSER:
                return False
            self._open.append(newcomer)
            return True

    def give_back(self, place: _Place) -> None:
        with self._lock:
            self._open = [each for each in self._open if each is not place]


def stream(
    kind: str,
    most: int,
    render: Callable[[Any], str],
    is_allowed: Callable[[], bool],
    *,
    shows_more: bool = False,
    source: Source | None = None,
) -> Response:
    """Send `render`'s HTML whenever it changes. A stream holds a thread, hence the `most`.

    It follows the station's state, or another `source`. A page that `shows_more` than that holds
    is drawn again at each heartbeat.
    A browser that can spare no more connections is sent the HTML once, and told to ask again.
    """
    source = source or services().station.broadcast
    browsers = current_app.extensions.setdefault("browsers", _Browsers())
    places = current_app.extensions.setdefault(f"{kind} streams", _Places(most))
    place = _Place(is_station(), request.args.get("browser"))
    if not browsers.take(place):
        frame = _frame(render(source.latest))
        return Response(f"{frame}event: later\ndata:\n\n", mimetype="text/event-stream")
    if not places.take(place):
        browsers.give_back(place)
        abort(503, f"At most {most} of these pages can be open at once.")
    events = _events(source, place, render, is_allowed, shows_more)
    response = Response(stream_with_context(events), mimetype="text/event-stream")
    response.call_on_close(partial(places.give_back, place))
    response.call_on_close(partial(browsers.give_back, place))
    return response


def _frame(html: str | None) -> str:
    return f"data: {json.dumps(html)}\n\n"


def _events(
    source: Source,
    place: _Place,
    render: Callable[[Any], str],
    is_allowed: Callable[[], bool],
    shows_more: bool,
) -> Iterator[str]:
    broadcast, clock = services().station.broadcast, services().clock
    began = clock()
    seen: object = None
    sent = None
    while not broadcast.closed and clock() - began < _LIFETIME_SECONDS:
        state = _next_state(source, seen, place)
        if state is None:
            return  # With no "renew", the page waits a second before it asks again.
        if not is_allowed() or has_reach_changed():
            yield "event: reload\ndata:\n\n"
            return
        html = render(state) if shows_more or state is not seen else sent
        yield "event: alive\ndata:\n\n" if html == sent else _frame(html)
        seen, sent = state, html
    yield "event: renew\ndata:\n\n"


def _next_state(source: Source, seen: object, place: _Place) -> object:
    """Wait for a new state.

    Gives `seen` again when a heartbeat is due, and None if the stream is no longer wanted.
    """
    station = services().station.broadcast
    has_left = request.environ.get("waitress.client_disconnected", lambda: False)
    for _ in range(_LOOKS_A_HEARTBEAT):
        state = source.after(seen, _HEARTBEAT_SECONDS / _LOOKS_A_HEARTBEAT)
        if place.must_go or has_left():
            return None
        if state is not seen or station.closed:
            break
    return state
