"""What the screens of a game in play have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine import Move
from engine.moves import Event
from engine.prompts import Prompt
from kiosk.match import Match
from kiosk.screens.screen import Screen
from kiosk.store.games import Source
from kiosk.tray import Tray


@dataclass
class Table:
    """An `overlay` is a screen that children have opened over the game's own prompt.

    `on_moved` hears of every change to the game: its events, none for a going back.
    """

    match: Match
    tray: Tray
    on_moved: Callable[[Sequence[Event], Source], None]
    overlay: Callable[[], Screen] | None = None

    @property
    def prompt(self) -> Prompt:
        return self.match.view.prompt

    def make(self, move: Move, source: Source = Source.PLAYER) -> None:
        """Raises `IllegalMoveError`."""
        self.on_moved(self.match.play(move, source), source)

    def open(self, overlay: Callable[[], Screen] | None) -> None:
        self.overlay = overlay

    def close(self) -> None:
        self.overlay = None
