"""The web server, on a thread of its own."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

_SECONDS_TO_STOP = 3


@contextmanager
def serve(app: Flask, host: str, port: int) -> Iterator[int]:
    """Serve until the block ends, and give the port. Raises `OSError` if it cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    connections: dict[int, Any] = {}
    with socket.create_server((host, port), family=family) as listener:
        # Each live page holds a thread, and the look-ahead notices when it has gone.
        server: Any = create_server(
            app,
            map=connections,
            sockets=[listener],
            threads=64,
            connection_limit=400,
            channel_request_lookahead=1,
            max_request_body_size=2 * app.config["MAX_UPLOAD_BYTES"],
            clear_untrusted_proxy_headers=False,  # `web.access` must see that there is a proxy.
        )
        thread = threading.Thread(target=server.run, name="web", daemon=True)
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.task_dispatcher.shutdown(timeout=_SECONDS_TO_STOP)
            server.trigger.pull_trigger(lambda: wasyncore.close_all(connections))
            thread.join(_SECONDS_TO_STOP)
