"""Children who can play on in any game at the display, whoever began it."""

from engine import GAMES
from tests.support import child
from tests.support.deck_child import Children

_RANKS = "A23456789"


def choose_from_list(bench, choice):
    for _ in range(bench.screen["data"]["pages"] - 1):
        if choice not in bench.screen["choices"]:
            bench.touch("more")
    bench.touch(choice)


class Players(Children):
    """Adds Secret's Out to the other games. Real dice are rolled under the camera."""

    def __init__(self, bench, seed=0):
        super().__init__(lambda: bench.display, bench.touch, seed=seed)
        self._bench = bench

    def _on_roll(self):
        if self._offered("key-in"):
            self._bench.throw_as_asked(self._rng)
        else:
            self._on_anything_else()

    def _on_lanes(self):
        if self._data["stage"] != "settled":
            super()._on_lanes()
        if self._screen["name"] == "lanes":
            self._bench.wait(1)

    def _on_equation(self):
        if "question" in self._game["board"]:
            super()._on_equation()
        else:
            child.enter_line(child.line_for(self._game, self._rng), self._bench.look, self._press)

    def _on_offers(self):
        if GAMES[self._game["game"]].uses_deck:
            super()._on_offers()
            return
        holders = (
            name
            for name in self._offered("reveal-")
            if self._game["board"]["roll"]["card"] in self._secrets(int(name[-1]))
        )
        self._press(next(holders, self._screen["focus"]))

    def _on_cards(self):
        self._press(*(f"rank-{rank}" for rank in self._secrets(self._data["seat"])), "done")

    def _secrets(self, seat):
        """Every real hand is taken to be a run that starts at its seat's number."""
        board = self._game["board"]
        dealt = _RANKS[seat : seat + board["hand_size"]]
        return [rank for rank in dealt if rank not in board["hands"][seat]["shown"]]
