"""The web server, on a thread of its own."""

import socket
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from kiosk.cli.request_bodies import limited_channel

_SECONDS_TO_STOP = 3
_MOST_BYTES_HEARD_OUT = 1024**3


@contextmanager
def serve(app: Flask, host: str, port: int) -> Iterator[int]:
    """Serve until the block ends, and give the port. Raises `OSError` if it cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    connections: dict[int, Any] = {}
    with ExitStack() as opened:
        sockets = [opened.enter_context(socket.create_server((host, port), family=family))]
        if proxy_port := app.config["WEB_SETTINGS"].proxy_port:
            sockets.append(opened.enter_context(_listen_for_proxy(proxy_port, sockets[0])))
        app.config["LISTENING_ON"] = host
        # Each live page holds a thread, and the look-ahead notices when it has gone.
        server: Any = create_server(
            app,
            map=connections,
            sockets=sockets,
            threads=96,
            connection_limit=400,
            channel_request_lookahead=1,
            max_request_header_size=64 * 1024,
            max_request_body_size=_MOST_BYTES_HEARD_OUT,
            clear_untrusted_proxy_headers=False,  # `web.access` must see that there is a proxy.
        )
        listeners: list[Any] = [s for s in connections.values() if isinstance(s, BaseWSGIServer)]
        for listener in listeners:
            listener.channel_class = limited_channel(app.extensions["body_limit"])
        thread = threading.Thread(target=server.run, name="web", daemon=True)
        thread.start()
        try:
            yield sockets[0].getsockname()[1]
        finally:
            server.task_dispatcher.shutdown(timeout=_SECONDS_TO_STOP)
            listeners[0].trigger.pull_trigger(lambda: wasyncore.close_all(connections))
            thread.join(_SECONDS_TO_STOP)


def _listen_for_proxy(port: int, usual: socket.socket) -> socket.socket:
    """On loopback alone: whoever reaches this port is believed about who the visitor is."""
    if port == usual.getsockname()[1]:
        raise OSError("web.proxy_port in settings.toml must be another port")
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise OSError(error.errno, f"for web.proxy_port {port}, {error.strerror}") from error
