"""Turns the camera's latest sighting into rolls and cards for a game."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from engine.deck.rows import write_row
from engine.dice import Dice
from kiosk.camera.accuracy import AccuracyLog, CameraReading
from kiosk.camera.card_rolls import CardRoll
from kiosk.camera.dice_rolls import DiceRoll, kinds_for
from kiosk.store.games import MoveRecord, Source
from vision.postures import any_leans, may_be_stacked
from vision.reading import Card, Die, Reading
from vision.rolls import RollTracker
from vision.watcher import Sighting, TrayState

_NOTHING_SEEN = Sighting(TrayState.MOVING)
_NO_FAIR_LOOK = ("numerals", "spare_face", "no_camera", "hand", "moving", "not_rolled", "placed")


@dataclass(frozen=True)
class DeckCards:
    """What lies in the tray of the operation deck: nothing, while there is a `problem`."""

    faces: tuple[str, ...] = ()
    row: tuple[str, ...] = ()
    targets: tuple[int, ...] = ()
    problem: str | None = None


class Tray:
    """The dice and cards that are in the tray now.

    Dice and cards count once: after they are spent, they must be rolled or laid again.
    """

    def __init__(self, accuracy: AccuracyLog) -> None:
        self.accuracy = accuracy
        self.trouble: str | None = None
        self._sighting = _NOTHING_SEEN
        self._rolls = RollTracker()
        self._unclaimed: Counter[str] = Counter()
        self._spent_cards: list[Card] = []
        self._fronts_at_rest: object = None
        self._spent_fronts: object = None
        self._undone_roll: list[int] = []
        self._last_roll: tuple[Die, ...] = ()

    def see(self, sighting: Sighting) -> None:
        self._sighting = sighting
        self._rolls.see(sighting)
        if self._is_sure:
            self._spent_cards = [card for card in self._reading.cards if self._is_spent(card)]
            faces = sorted(self._reading.faces)
            self._fronts_at_rest = (faces, self._reading.row) if faces else None
            if self._fronts_at_rest != self._spent_fronts:
                self._spent_fronts = None

    def set_trouble(self, trouble: str | None) -> None:
        """Note why there are no frames, or `None` when there are again."""
        self.trouble = trouble
        if trouble:
            self.see(_NOTHING_SEEN)

    def spend_dice(self) -> None:
        self._rolls.spend()
        self._last_roll = self._reading.dice or self._last_roll

    def take_back(self, undone: MoveRecord) -> None:
        """Stop crediting the camera with what it read for a move that has been undone."""
        data = undone.move.data
        if undone.source is Source.CAMERA and "dice" in data:
            self._undone_roll = list(data["dice"])
            self.accuracy.withdraw("dice", data["dice"])
        elif data.get("cards"):
            self.accuracy.withdraw("cards", data["cards"])

    def roll_reading(self, dice: Dice) -> CameraReading | None:
        """Return the reading to mark the camera on, unless it had no fair look at a new roll."""
        problem = self.roll_problem(dice)
        read = self._dice_roll(dice).read
        undone, self._undone_roll = self._undone_roll, []
        if problem == "not_rolled" and undone and sorted(read) == sorted(undone):
            problem = None  # The same dice are being keyed in, so the children say what they show.
        if dice.are_cards or problem in _NO_FAIR_LOOK:
            return None
        return CameraReading("dice", read, problem is not None, self._sighting.image)

    def spend_cards(self, confirmed: list[str], read_as: list[str]) -> None:
        """Use up the cards that were `read_as` these, and that the children say are `confirmed`.

        Any others stay for their owners to claim.
        """
        others = Counter(self._laid()) - Counter(read_as) if read_as else Counter()
        if confirmed and self._laid() and not others:
            reading = CameraReading("cards", self._laid(), not self._is_sure, self._sighting.image)
            self.accuracy.mark(reading, confirmed)
        self._spent_cards, self._unclaimed = list(self._reading.cards), others

    def roll(self, dice: Dice) -> list[int] | None:
        """A new roll of these dice, once there is one that is beyond doubt."""
        if self.roll_problem(dice):
            return None
        if dice.are_cards:
            return [value for value in self._card_roll(dice).values if value]
        return self._dice_roll(dice).read

    def roll_problem(self, dice: Dice) -> str | None:
        """What stands between the tray and a roll of these dice."""
        if dice.are_cards:
            trouble = self.cards_problem() or "moving"
            return self._card_roll(dice).problem if self._is_sure else trouble
        if not kinds_for(dice.faces):
            return "numerals"  # The reader knows no such dice.
        if self.trouble:
            return "no_camera"
        if self._sighting.state in (TrayState.HAND, TrayState.MOVING):
            return self._sighting.state.value
        if self._rolls.is_placed:
            return "placed"
        if not self._rolls.is_new:
            return "not_rolled" if self._reading.dice or self._reading.sure else "unclear"
        problem = self._dice_roll(dice).problem(is_sure=self._reading.sure)
        if problem == "too_few" and may_be_stacked(self._reading.dice, dice.count, self._last_roll):
            return "stacked"
        return "leaning" if any_leans(self._reading.dice) else problem

    def sure_dice(self, dice: Dice) -> list[int | None]:
        """Return the dice that are not in doubt, then blanks, as a start for keying a roll in."""
        count = dice.count
        if dice.are_cards and None in (cards := self._card_roll(dice).values):
            return cards
        read = self._dice_roll(dice).values if self._rolls.is_new and not dice.are_cards else ()
        known: list[int | None] = [value for value in read if value is not None]
        return [*known, *[None] * (count - len(known))] if len(known) < count else [None] * count

    def cards(self) -> list[str]:
        """Return the ranks newly laid face up, or none while anything in the tray is in doubt."""
        return self._laid() if self._is_sure else []

    def cards_problem(self) -> str | None:
        if self.trouble:
            return "no_camera"
        if self._sighting.state is TrayState.HAND:
            return "hand"
        if self._sighting.state is TrayState.STILL and not self._is_sure:
            return "doubtful"
        return "take_back" if self._spent_cards and self._is_sure else None

    def deck_cards(self) -> DeckCards:
        reading = self._reading
        if not self._is_sure:
            return DeckCards(problem=self.cards_problem() or "moving")
        if self._spent_fronts:
            return DeckCards(targets=reading.targets, problem="take_back")
        return DeckCards(reading.faces, reading.row, reading.targets)

    def spend_deck_cards(self) -> None:
        """Use up the fronts that were last seen, until they are changed or taken out."""
        self._spent_fronts = self._fronts_at_rest

    def contents(self, *, secret_row: bool = False) -> dict[str, Any]:
        """Everything in view, spent or not. The deck's keys are there only when its cards are."""
        reading = self._reading
        deck: dict[str, Any] = {"targets": list(reading.targets)} if reading.targets else {}
        if reading.row and not secret_row:
            deck["row"] = write_row(reading.row)
        return deck | {
            "dice": sorted(die.value for die in self._reading.dice),
            "cards": sorted(card.rank for card in self._reading.cards),
            "sure": self._is_sure,
        }

    def camera(self) -> dict[str, Any]:
        return {"sees": None if self.trouble else self._sighting.state, "trouble": self.trouble}

    @property
    def _reading(self) -> Reading:
        return self._sighting.reading

    @property
    def _is_sure(self) -> bool:
        return self._sighting.state in (TrayState.EMPTY, TrayState.STILL) and self._reading.sure

    def _dice_roll(self, wanted: Dice) -> DiceRoll:
        return DiceRoll(self._reading.dice, wanted)

    def _card_roll(self, wanted: Dice) -> CardRoll:
        return CardRoll(self._reading.cards, self._is_spent, wanted)

    def _laid(self) -> list[str]:
        """List the new cards. Of two 3s, one is left to claim whichever its owner takes back."""
        cards = [card for card in self._reading.cards if card.rank != "BACK"]
        unclaimed = self._unclaimed & Counter(card.rank for card in cards if self._is_spent(card))
        return [*unclaimed.elements(), *(card.rank for card in cards if not self._is_spent(card))]

    def _is_spent(self, card: Card) -> bool:
        """Say whether a card is used up. The next child's 7 is told from the last by its place."""
        nudge = math.dist(card.corners[0], card.corners[2]) / 4
        return any(
            spent.rank == card.rank and math.dist(_centre(spent), _centre(card)) < nudge
            for spent in self._spent_cards
        )


def _centre(card: Card) -> tuple[float, float]:
    xs, ys = zip(*card.corners, strict=True)
    return sum(xs) / 4, sum(ys) / 4
