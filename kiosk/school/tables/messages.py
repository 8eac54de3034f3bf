"""Defines what a table and its hub say to each other. None of it is kept by the broker."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

import msgspec

from kiosk.model.assignments import Assignment, PlannedTurn, Stage
from kiosk.model.players import SHAPES
from kiosk.play.teacher_actions import Struggle
from kiosk.school.link import BadMessageError, Body, Message
from kiosk.station.broadcast import StationState
from kiosk.station.table import Action

# From a table: its `News`, its `Progress` for a `Share`, and a `Plan`.
NEWS, PROGRESS, PLAN = "table", "turns", "plan"
# From the hub: that the share has changed, `Asked` for a `TableView`, and an `Order`.
NEW_SHARE, LOOK, STEP_IN = "turns", "look", "step-in"

SECONDS_BETWEEN_NEWS = 3.0
SECONDS_BETWEEN_PROGRESS = 5.0
SECONDS_TO_CALL_ALONE = 2 * 60 * 60
"""For so long after it last heard from the hub, a table goes on calling its share."""

_Value = TypeVar("_Value")
_Text = Annotated[str, msgspec.Meta(max_length=1000)]
_ONE_FOR_EACH_SEAT = msgspec.Meta(max_length=len(SHAPES))


@dataclass(frozen=True)
class Seat:
    name: _Text
    shape: _Text
    pupil_id: _Text | None
    is_calling: bool
    can_hint: bool


@dataclass(frozen=True)
class Glance:
    """As much of a game as the list of tables shows. Most moves leave it as it was."""

    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,64}\Z")]
    title: _Text
    status: _Text
    minutes_left: int | None
    seats: Annotated[tuple[Seat, ...], _ONE_FOR_EACH_SEAT]
    struggles: Annotated[tuple[Struggle, ...], _ONE_FOR_EACH_SEAT]

    def __post_init__(self) -> None:
        if any(each.seat not in range(len(self.seats)) for each in self.struggles):
            raise ValueError("There is no such seat.")

    @cached_property
    def pupil_ids(self) -> frozenset[str]:
        return frozenset(seat.pupil_id for seat in self.seats if seat.pupil_id)

    @classmethod
    def of(cls, state: StationState) -> Self | None:
        game, watched = state.public["game"], state.teacher_view
        if game is None or watched is None:
            return None
        struggling = {each.seat for each in watched.struggles}
        seats = tuple(
            Seat(
                game["players"][number]["name"],
                game["players"][number]["shape"],
                status.pupil_id,
                number in watched.calling,
                status.can_hint and number in struggling,
            )
            for number, status in enumerate(watched.seats)
        )
        facts = (game["id"], game["title"], game["status"], game["minutes_left"])
        return cls(*facts, seats, watched.struggles)


@dataclass(frozen=True)
class Problem:
    """One of the doctor's findings."""

    part: _Text
    message: str


@dataclass(frozen=True)
class News:
    """How a table is. `changes` differs whenever its game does, and `sent_at` is on its clock."""

    game: Glance | None
    changes: int
    problems: Annotated[tuple[Problem, ...], msgspec.Meta(max_length=50)]
    version: _Text
    sent_at: float


@dataclass(frozen=True)
class Progress:
    """How far a table has got with each turn that it holds."""

    stages: dict[str, Stage]
    is_busy: bool


@dataclass(frozen=True)
class Share:
    """All the turns that a table holds, in the order in which to call them."""

    assignments: tuple[Assignment, ...]


@dataclass(frozen=True)
class Plan:
    """Turns that were planned on a station's own pages."""

    turns: Annotated[tuple[PlannedTurn, ...], msgspec.Meta(max_length=100)]


@dataclass(frozen=True)
class Order:
    """A teacher's action, which is dropped after a time on the table's own steady clock."""

    action: Action
    not_after: float


@dataclass(frozen=True)
class Verdict:
    refusal: _Text | None


def as_body(value: Any) -> Body:
    body: Body = msgspec.to_builtins(value, enc_hook=str)  # A game's `Sentence` goes as its text.
    return body


def read(message: Message, kind: type[_Value]) -> _Value:
    """Raises `BadMessageError`, whose reason quotes nothing."""
    try:
        return msgspec.convert(message.body, kind)
    except msgspec.ValidationError as error:
        raise BadMessageError(f"The message is not a well-formed “{kind.__name__}”.") from error
