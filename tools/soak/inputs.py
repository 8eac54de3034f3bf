"""Gives random inputs, in lessons. After each, sensible children must finish and get home."""

import logging
import shutil
import traceback
from collections import Counter
from collections.abc import Mapping
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from typing import Any

from flask import Flask

from engine import GAMES
from tests.kiosk.station.classroom import Classroom
from tests.support.bench import Bench
from tools.soak.finding import Finding, none_of
from tools.soak.ledger import unsoundness
from tools.soak.players import Players

INPUTS_A_LESSON = 250
MOST_STEPS_TO_FINISH = 6000
MOST_STEPS_TO_MOVE = 150
_SECONDS_OF_A_WAIT = 2
_DRAWN_AGAIN_ONE_TIME_IN = 20


class DeadEndError(Exception):
    """Sensible children could not get back to the home screen."""


def run(folder: Path, count: int, seed: int) -> list[Finding]:
    """Give `count` random inputs.

    Lesson `n` depends on `n` alone, so `inputs=250 --seed n` plays it again.
    """
    school = _School(folder)
    crashes, dead_ends = [], []
    for number, done in enumerate(range(0, count, INPUTS_A_LESSON), start=seed):
        try:
            school.hold_lesson(number, min(INPUTS_A_LESSON, count - done))
        except DeadEndError as error:
            dead_ends.append(f"seed {number}: {error}")
        except Exception:
            crashes.append(f"seed {number}: {traceback.format_exc()}")
    games = school.inputs_by_game
    in_lobby = games.pop(None, 0)
    fewest = min(games.values(), default=0)
    return [
        Finding(
            "Inputs", f"{in_lobby + games.total():,}, on {len(school.screens)} kinds of screen"
        ),
        Finding(
            "Of those, in a game",
            f"{games.total():,}; at least {fewest:,} in each of {len(games)} games",
        ),
        Finding("Games that were left half played, and then finished", str(school.games_finished)),
        Finding("Pages drawn", f"{school.pages_drawn:,}"),
        none_of("Crashes", crashes),
        none_of("Dead ends", dead_ends),
    ]


class _School:
    def __init__(self, folder: Path) -> None:
        self.inputs_by_game: Counter[str | None] = Counter()
        self.screens: set[str] = set()
        self.games_finished = self.pages_drawn = 0
        self._sorts_seen: Counter[tuple[object, ...]] = Counter()
        self._data = folder / "data"
        self._app: Flask | None = None  # Kept, so that its templates are compiled once.

    def hold_lesson(self, number: int, inputs: int) -> None:
        bench, errors = Bench(self._data, number), BufferingHandler(10**6)
        errors.setLevel(logging.ERROR)
        logging.root.addHandler(errors)
        try:
            classroom = Classroom(bench, number, self._app)
            self._app, classroom.is_worth_drawing = classroom.app, self._is_worth_drawing
            self._misbehave(classroom, number, inputs)
            self.games_finished += _find_way_home(classroom, number)
            assert not (faults := unsoundness(self._data)), faults
        finally:
            logging.root.removeHandler(errors)
            bench.database.close()
            shutil.rmtree(self._data)
            # The station survives its own faults, so the log is where to look for the cause.
            if errors.buffer:
                raise RuntimeError(logging.Formatter().format(errors.buffer[0]))

    def _is_worth_drawing(self, shown: Mapping[str, Any]) -> bool:
        """Whether to draw this page.

        Drawing takes most of the time, so a sort of page that has been drawn is only sampled.
        """
        screen, game = shown["screen"], shown["game"]
        sort = (
            (screen["name"], screen["data"].get("stage"), screen["nudge"] is None),
            frozenset(name.rstrip("0123456789-") for name in screen["choices"]),
            (shown["me"] is None, shown["language"], shown["notice"] is None),
            game and (game["game"], game["prompt"]["name"], game["status"]),
            game and game["options"].get("cards"),
        )
        is_due = self._sorts_seen[sort] % _DRAWN_AGAIN_ONE_TIME_IN == 0
        self._sorts_seen[sort] += 1
        self.pages_drawn += is_due
        return is_due

    def _misbehave(self, classroom: Classroom, number: int, inputs: int) -> None:
        game = list(GAMES.values())[number % len(GAMES)]
        classroom.begin(game, Random(number).choice(["table", "screen"]))
        bench = classroom.bench
        if bench.screen["name"] == "how-to":
            bench.touch("ready" if "ready" in bench.screen["choices"] else "first-0")
        for _ in range(inputs):
            self.inputs_by_game[bench.game and bench.game["game"]] += 1
            self.screens.add(bench.screen["name"])
            classroom.step()


def _give_up_a_tablet(bench: Bench) -> None:
    """Take a seat back at the display, as a child does whose tablet is flat."""
    for beginning in ("pause", "tablets", "release-", "agree-", "back"):
        bench.touch(*[name for name in bench.screen["choices"] if name.startswith(beginning)][:1])


def _find_way_home(classroom: Classroom, seed: int) -> bool:
    """Get home by touch and by waiting, with no restart, help or giving up. Say if a game ended."""
    bench = classroom.bench
    bench.take_cards()
    bench.lay()
    wait = partial(classroom.do, partial(bench.wait, _SECONDS_OF_A_WAIT))
    players = Players(lambda: bench.display, bench.touch, wait, seed)
    playing = bench.game and bench.game["status"] != "finished" and bench.game["id"]
    last_move, moved_at = None, 0
    for step in range(MOST_STEPS_TO_FINISH):
        if bench.screen["name"] == "home":
            if playing and (status := bench.games.game(playing).status) != "finished":
                raise DeadEndError(f"the game was {status}, not finished")
            return bool(playing)
        if (move := bench.game and (bench.game["id"], bench.game["version"])) != last_move:
            last_move, moved_at = move, step
        elif step - moved_at > MOST_STEPS_TO_MOVE:
            break
        if bench.screen["name"] == "held":  # Only the teacher may lift the teacher's own pause.
            bench.intervene("resume")
        is_slow = step - moved_at > MOST_STEPS_TO_MOVE // 2 or step > MOST_STEPS_TO_FINISH // 10
        if is_slow and bench.state.tablets:
            classroom.do(partial(_give_up_a_tablet, bench))
        classroom.do(players.step if bench.game else players.leave_lobby)
    about = ("game", "options", "prompt", "version")
    game = bench.game and {name: bench.game[name] for name in about}
    raise DeadEndError(f"still at {bench.screen['name']} {list(bench.screen['choices'])} in {game}")
