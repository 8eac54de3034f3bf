"""What every game is, and the words in which games and the station talk."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Any, Generic, TypeVar

from engine.arithmetic.puzzle import Puzzle
from engine.options import Option, OptionValue, SetupError, resolve

State = TypeVar("State")


class IllegalMoveError(ValueError):
    """A move was refused and nothing changed. `code` is stable; the message is for a child."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


@dataclass(frozen=True)
class Setup:
    """Seats are numbered clockwise from 0. Options that are left out take their defaults."""

    seats: int
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    first: int = 0


@dataclass(frozen=True)
class Move:
    """Anything that changes a game, chance and the clock included. `data` is plain JSON.

    Every game takes `time_up`. One that wants a roll takes `roll` with `dice`, and one that wants
    an equation takes `answer` with `text`.
    """

    kind: str
    seat: int | None = None
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Event:
    """Something that happened in front of everyone, so it never holds a secret."""

    kind: str
    seat: int | None = None
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class CardsWanted:
    """The real cards that go with a move, as its `cards`: laid in the tray, or keyed in."""

    ranks: tuple[str, ...]
    fewest: int = 1
    most: int = 1


@dataclass(frozen=True)
class Offer:
    """A move that takes one press.

    The `main` offer is what OK does. `own_button` is the seat whose button makes it.
    """

    name: str
    move: Move
    main: bool = False
    own_button: int | None = None
    cards: CardsWanted | None = None


@dataclass(frozen=True)
class Prompt:
    """What the game is waiting for, and from which seat. `name` picks the instruction.

    `roll` is a number of dice. `secret` says that the seat must look at its cards to answer.
    `go_back_to` is a version of the state to which the table may choose to return.
    """

    name: str
    seat: int | None = None
    offers: tuple[Offer, ...] = ()
    roll: int | None = None
    equation: Puzzle | None = None
    secret: bool = False
    go_back_to: int | None = None


@dataclass(frozen=True)
class View:
    """All that one audience may know. `board` is plain JSON; `winners` is set once it is over.

    `hand` is the audience's own hidden cards.
    """

    prompt: Prompt
    board: Mapping[str, Any]
    hand: tuple[str, ...] = ()
    winners: tuple[int, ...] | None = None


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

    A state's version is the number of moves that led to it.
    """

    id: str
    title: str
    seats: range
    options: tuple[Option, ...]
    state_type: type[State]

    def checked_options(self, setup: Setup) -> dict[str, OptionValue]:
        """Check the seats and the options, and fill in defaults. Raises `SetupError`."""
        if setup.seats not in self.seats:
            wanted = f"{self.seats[0]} to {self.seats[-1]} players"
            raise SetupError(f"{self.title} is for {wanted}, not {setup.seats}.")
        if setup.first not in range(setup.seats):
            raise SetupError(f"There is no seat {setup.first} to go first.")
        return resolve(self.options, setup.options)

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
