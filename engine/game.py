"""What every game is."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeVar

from engine.deck.cards import Deck
from engine.deck.standard import STANDARD_DECK
from engine.moves import Event, Move
from engine.options import Option, OptionValue, SetupError, resolve
from engine.prompts import Prompt

State = TypeVar("State")


@dataclass(frozen=True)
class Setup:
    """Seats are numbered clockwise from 0. Options that are left out take their defaults."""

    seats: int
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    first: int = 0
    deck: Deck = STANDARD_DECK


@dataclass(frozen=True)
class View:
    """All that one audience may know. `board` is plain JSON; `winners` is set once it is over.

    `hand` is the audience's own hidden cards, and `hint` the help that is for it alone.
    """

    prompt: Prompt
    board: Mapping[str, Any]
    hand: tuple[str, ...] = ()
    winners: tuple[int, ...] | None = None
    hint: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Pile:
    """One of a state's own lists of cards; `None` is a real card that the station has not seen."""

    cards: list[str | None] | list[str]
    face_up: bool = False
    owner: int | None = None


class Strength(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Game(ABC, Generic[State]):
    """The rules of one game. States are dataclasses that `engine.snapshot` can store.

    A state's version is the number of moves that led to it. `turn_event` is the kind of event
    that each turn has once. `uses_deck` means the operation deck.
    """

    id: str
    title: str
    seats: range
    options: tuple[Option, ...]
    state_type: type[State]
    turn_event = "turn_ended"
    uses_deck = True
    youngest_starts = False

    def checked_options(self, setup: Setup) -> dict[str, OptionValue]:
        """Check the seats and the options, and fill in defaults. Raises `SetupError`."""
        if setup.seats not in self.seats:
            fewest, most = self.seats[0], self.seats[-1]
            wanted = f"{fewest} to {most}" if fewest < most else str(most)
            wanted += " player" if most == 1 else " players"
            raise SetupError(f"{self.title} is for {wanted}, not {setup.seats}.")
        if setup.first not in range(setup.seats):
            raise SetupError(f"There is no seat {setup.first} to go first.")
        return resolve(self.options, setup.options)

    def warning(self, options: Mapping[str, OptionValue]) -> str | None:
        """What the children should know before they play by these options."""
        return None

    def prepare(self, state: State, move: Move, rng: Random) -> Move:
        """The same move, with any search done that `apply` would otherwise have to do."""
        return move

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """The state before any move. Raises `SetupError`."""

    @abstractmethod
    def apply(self, state: State, move: Move) -> tuple[State, list[Event]]:
        """The next state, leaving this one as it was. Raises `IllegalMoveError`."""

    @abstractmethod
    def view(self, state: State, audience: int | None = None) -> View:
        """What one seat may see or, by default, what everyone may."""

    @abstractmethod
    def shuffle(self, state: State, rng: Random) -> Move | None:
        """The shuffle that the game is waiting for, if it is."""

    @abstractmethod
    def robot(self, view: View, seat: int, strength: Strength, rng: Random) -> Move:
        """A robot's answer to a prompt for its seat, other than a roll."""

    @abstractmethod
    def describe(self, event: Event, names: Sequence[str]) -> str:
        """One sentence for a transcript, calling the seats by `names`."""

    @abstractmethod
    def piles(self, state: State) -> list[Pile]:
        """Where every card is, so that shared checks can see none is lost or leaked."""


def roll_dice(seat: int | None, count: int, rng: Random) -> Move:
    """A roll by the station, for robots and for tables without dice."""
    return Move("roll", seat, {"dice": [rng.randint(1, 6) for _ in range(count)]})
