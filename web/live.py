"""Keeps part of a page up to date, by server-sent events."""

import json
import threading
from collections.abc import Callable, Iterator

from flask import Response, abort, current_app, stream_with_context

from kiosk.broadcast import Bulletin
from web.context import services

_HEARTBEAT_SECONDS = 5.0
# A sleeping tablet never says goodbye. A page that is awake reconnects at once.
_LIFETIME_SECONDS = 300.0


def stream(
    kind: str, most: int, render: Callable[[Bulletin], str], is_allowed: Callable[[], bool]
) -> Response:
    """Send `render`'s HTML whenever it changes. A stream holds a thread, hence the `most`."""
    places = current_app.extensions.setdefault(f"{kind} streams", threading.Semaphore(most))
    if not places.acquire(blocking=False):
        abort(503, f"At most {most} of these pages can be open at once.")
    response = Response(
        stream_with_context(_events(render, is_allowed)), mimetype="text/event-stream"
    )
    response.call_on_close(places.release)
    return response


def _events(render: Callable[[Bulletin], str], is_allowed: Callable[[], bool]) -> Iterator[str]:
    broadcast, clock = services().station.broadcast, services().clock
    began = clock()
    seen: Bulletin | None = None
    sent = None
    while not broadcast.closed and clock() - began < _LIFETIME_SECONDS:
        bulletin = broadcast.after(seen, _HEARTBEAT_SECONDS)
        if not is_allowed():
            yield "event: reload\ndata:\n\n"
            return
        html = sent if bulletin is seen else render(bulletin)
        yield "event: alive\ndata:\n\n" if html == sent else f"data: {json.dumps(html)}\n\n"
        seen, sent = bulletin, html
    yield "event: renew\ndata:\n\n"
