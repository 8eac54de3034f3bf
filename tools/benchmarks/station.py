"""Times a whole simulated station: from a roll's last moving frame to the display's update.

`python -m tools.benchmarks.station`. It leaves out a real camera's own delay and the browser's
painting.
"""

import gc
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path

from hardware.simulated import SimulatedTray
from kiosk.cli.wiring import open_station
from kiosk.station.loop import Station
from web.server.serve import serve

ROLLS = 30
IDLE_SECONDS = 10
PATIENCE_SECONDS = 4


class Metronome:
    """Paces the tray as a camera would, and notes when its last action's last frame was due."""

    def __init__(self) -> None:
        self.tray = SimulatedTray(seed=0, pace=self._wait)
        self.last_moving_frame = 0.0
        self._due = time.monotonic()

    def _wait(self, seconds: float) -> None:
        self._due = max(self._due + seconds, time.monotonic())
        time.sleep(max(0, self._due - time.monotonic()))
        if self.tray.busy:
            self.last_moving_frame = time.monotonic()


def touch(station: Station, *choices: str) -> None:
    for choice in choices:
        station.touch(choice, station.broadcast.latest.display["screen"]["version"]).result()


def latencies(station: Station, metronome: Metronome, port: int) -> Iterator[float]:
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/display/stream")
    stream = connection.getresponse()
    for _ in range(ROLLS):
        metronome.tray.roll(3)
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            if b"screen-equation" in stream.readline():
                yield time.monotonic() - metronome.last_moving_frame
                touch(station, "pass")
                break
    connection.close()


def idle_share(wait: Callable[[], object]) -> float:
    """The share of one core that this process uses while it calls `wait` again and again."""
    began, used = time.monotonic(), time.process_time()
    while time.monotonic() - began < IDLE_SECONDS:
        wait()
    return (time.process_time() - used) / (time.monotonic() - began)


def main() -> None:
    gc.freeze()  # As `Runner` does, which this takes the place of.
    metronome = Metronome()
    stop = threading.Event()
    with ExitStack() as parts:
        data = Path(parts.enter_context(tempfile.TemporaryDirectory()))
        services, app = parts.enter_context(open_station(data, metronome.tray))
        station = services.station
        port = parts.enter_context(serve(app, "127.0.0.1", 0))
        loop = threading.Thread(target=station.run, args=[stop])
        loop.start()
        for undo in (loop.join, stop.set, station.broadcast.close):
            parts.callback(undo)

        touch(station, "game-secrets-out", "place-0", "place-1", "full-game", "first-0")
        times = [1000 * seconds for seconds in latencies(station, metronome, port)]
        print(f"{len(times)} of {ROLLS} rolls taken")
        median, longest = statistics.median(times), max(times)
        print(f"last moving frame to display: median {median:.0f} ms, longest {longest:.0f} ms")
        whole = idle_share(lambda: time.sleep(1))
    drawing = idle_share(metronome.tray.open().read)
    print(f"idle in a game: {whole - drawing:.1%} of one core, and {drawing:.1%} more to draw")


if __name__ == "__main__":
    main()
