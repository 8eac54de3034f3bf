"""Reads the dice and playing cards in one still picture."""

import threading
from pathlib import Path

import numpy as np

from vision.cards import CardReader
from vision.crops import Pyramid, area, contains
from vision.dice import DiceReader
from vision.finder import Finder, Guess
from vision.hidden_cards import may_hide_cards
from vision.networks import MODELS
from vision.reading import Card, Expect, Image, Reading


class Reader:
    """Loads the models once, then reads any number of pictures, from any thread.

    >>> reading = Reader().read(load_image(Path("roll.jpg")))
    >>> [die.value for die in reading.dice], reading.sure
    ([3, 5, 6], True)
    """

    def __init__(self, models: Path = MODELS) -> None:
        self._finder = Finder(models)
        self._dice = DiceReader(models)
        self._cards = CardReader(models)
        self._one_at_a_time = threading.Lock()

    def read(self, image: Image, expect: Expect | None = None) -> Reading:
        """Find dice, lowest first, and cards, from left to right; or only the kind expected."""
        picture = Pyramid(image)
        with self._one_at_a_time:
            survey = self._finder.survey(picture)
            # Even when only dice are wanted, a card must be known for its pips to be ignored.
            wanted = [
                card for card in survey.cards if expect != "dice" or _holds_any(card, survey.dice)
            ]
            cards = self._cards.read(picture, wanted)
            guesses = [
                die
                for die in survey.dice
                if expect != "cards" and not _is_printed(die, cards.cards)
            ]
            dice = self._dice.read(picture, guesses)
        if expect == "dice":
            return dice
        # From afar, dice on a pale table look like the pips of a card.
        only_dice = dice.dice and not cards.cards
        hidden = not only_dice and may_hide_cards(cards.cards, survey.covers)
        return Reading(dice.dice, cards.cards, sure=dice.sure and cards.sure and not hidden)


def _holds_any(card: Guess, dice: list[Guess]) -> bool:
    return card.score > 0.4 and any(
        contains(card.outline, die.outline.mean(axis=0)) for die in dice
    )


def _is_printed(die: Guess, cards: tuple[Card, ...]) -> bool:
    """On a card, only an unmistakable die is a die, and not a part of the card's design."""
    outlines = (np.array(card.corners, np.float32) for card in cards if card.sure)
    return any(
        contains(outline, die.outline.mean(axis=0))
        and (die.score < 0.7 or area(die.outline) > 0.15 * area(outline))
        for outline in outlines
    )
