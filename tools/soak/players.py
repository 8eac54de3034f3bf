"""Children who get on with whatever game is on the display, from wherever it has got to."""

from collections.abc import Callable, Mapping
from itertools import cycle
from random import Random
from typing import Any

from engine import GAMES
from tests.support import child
from tests.support.deck_child import Children

_OUT_OF_THE_GAME = ("end", "put-aside", "pause", "tablets", "undo", "teacher")
_STEPS_TO_TRY = 10
_MOST_RUBBED_OUT = 20


class ScreenChangedError(Exception):
    """A robot, a clock or the camera got in before the touch."""


class Players(Children):
    """They play well where they can, and guess where they are lost. They never give a game up."""

    def __init__(
        self,
        look: Callable[[], Mapping[str, Any]],
        touch: Callable[[str], None],
        wait: Callable[[], None],
        seed: object,
    ) -> None:
        super().__init__(look, touch, seed=str(seed))
        self._wait = wait
        self._games = cycle(Random(str(seed)).sample(list(GAMES), len(GAMES)))
        self._last_move: object = None
        self._steps_since = 0

    def step(self) -> None:
        move = self._game and (self._game["id"], self._game["version"])
        self._steps_since = self._steps_since + 1 if move == self._last_move else 0
        self._last_move = move
        try:
            self._play_or_guess()
        except ScreenChangedError:
            self._wait()

    def leave_lobby(self) -> None:
        """Go back. A planned group has no way back once it has answered, so it plays its turn."""
        if ways := self._offered("back", "other-game") or self._offered("ready"):
            self._press(ways[0])
        else:
            self._guess()

    def _play_or_guess(self) -> None:
        if self._game and self._steps_since % _STEPS_TO_TRY == _STEPS_TO_TRY - 1:
            self._start_again()
            return
        try:
            super().step()
        except (AssertionError, LookupError, StopIteration, TypeError, ValueError):
            self._guess()

    def _start_again(self) -> None:
        """Rub out what others have left half done, or else try anything."""
        if not self._offered("back"):
            self._guess()
        for _ in range(_MOST_RUBBED_OUT):
            self._press(*self._offered("back"))

    def _guess(self) -> None:
        names = [name for name in self._screen["choices"] if name not in _OUT_OF_THE_GAME]
        if names:
            self._press(self._rng.choice(names))
        self._wait()

    def _press(self, *names: str) -> None:
        for name in names:
            if name not in self._screen["choices"]:
                raise LookupError(name)
            self._choose(name)
            if name == "hurry" and "hurry" in self._screen["choices"]:
                self._wait()

    def _on_anything_else(self) -> None:
        """`play` skips the welcome that a new station gives its teacher."""
        self._press("play" if "play" in self._screen["choices"] else self._screen["focus"])

    def _on_home(self) -> None:
        """Each game in its turn, for one guest and two robots or as near as the game allows."""
        game = GAMES[next(self._games)]
        seats = min(game.seats, key=lambda count: abs(count - 3))
        child.turn_to(f"game-{game.id}", lambda: self._screen, self._press)
        self._press(f"game-{game.id}", "place-0", *["add-robot"] * (seats - 1), "full-game")
        self._press("ready")

    def _on_over(self) -> None:
        self._press(*self._offered("home", "tidy"))

    def _on_confirm_end(self) -> None:
        self._press("back")

    def _on_offers(self) -> None:
        """Nobody knows the real cards of Secret's Out, so any may turn up."""
        if self._game["prompt"]["name"] == "reveal":
            self._press(self._rng.choice(self._offered("reveal-", "all-revealed")))
        else:
            super()._on_offers()

    def _on_cards(self) -> None:
        """In Secret's Out, they key in one of the real cards that could still be hidden."""
        if self._game["prompt"]["name"] != "audit" or self._data["cards"]:
            self._guess()
            return
        left = [rank for rank, count in self._game["board"]["not_shown"].items() if count]
        self._press(f"rank-{self._rng.choice(left)}", "done")

    def _next_back(self) -> int:
        """The back that they would like may not be in the deck."""
        return self._rng.randint(1, 60) if self._steps_since > 3 else super()._next_back()

    def _on_roll(self) -> None:
        self._press(*self._offered("roll", "key-in"))

    def _on_lanes(self) -> None:
        """Only the clock ends a timed run of fact games, so in one they let time pass."""
        is_timed, is_settled = self._game["options"]["minutes"], self._data["stage"] == "settled"
        if not is_settled:
            super()._on_lanes()
        if is_settled or is_timed:
            self._wait()

    def _on_equation(self) -> None:
        if self._game["game"] != "secrets-out":
            super()._on_equation()
        else:
            child.enter_line(
                child.line_for(self._game, self._rng), lambda: self._screen, self._press
            )
