"""Reads the dice, playing cards and operation deck in one still picture."""

import math
import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np

from vision.cards import CardReader
from vision.counters import has_counter
from vision.crops import Pyramid, area, contains
from vision.deck_cards import DeckReader, DeckView
from vision.dice import DiceReader
from vision.false_backs import is_false_back
from vision.finder import Finder, Guess, Survey, scale_needed
from vision.hidden_cards import may_hide_cards
from vision.intruders import has_intruder
from vision.networks import MODELS
from vision.reading import Card, Die, Expect, Image, Reading
from vision.rows import arrange

_SIZE_SLACK = 1.15  # The finder's widths and the close look's differ a little.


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
        self._deck = DeckReader()
        self._one_at_a_time = threading.Lock()

    def read(self, image: Image, expect: Expect | None = None) -> Reading:
        """Find dice, lowest first, playing cards, from the left, and the operation deck's cards.

        With `expect`, only that kind is reported. A `row` is the deck's cards and their dice.
        """
        picture = Pyramid(image)
        with self._one_at_a_time:
            if expect == "row":
                return self._read_row(picture, self._deck.read(picture))
            deck = cache(lambda: self._deck.read(picture))
            for survey in self._finder.surveys(picture, expect):
                reading = self._read_surveyed(picture, survey, deck, expect)
                if _needs_no_closer_look(reading, survey, expect):
                    break
            if reading == Reading():
                return self._read_bare(picture, expect)
            # Deck cards too small for the quick look pass for doubtful playing cards.
            if expect is None and not (reading.sure or deck().cards):
                small = self._deck.read_small(picture)
                return self._read_all(picture, survey, small, expect) if small.cards else reading
            return reading

    def _read_bare(self, picture: Pyramid, expect: Expect | None) -> Reading:
        """Look for what the finder misses, before calling a picture empty."""
        if expect != "dice" and (close_up := self._cards.read_close_up(picture)).cards:
            return close_up
        return Reading(sure=expect == "cards" or not has_counter(picture))

    def _read_surveyed(
        self, picture: Pyramid, survey: Survey, deck: Callable[[], DeckView], expect: Expect | None
    ) -> Reading:
        """Read what is expected. The search for the deck is slow, so it waits for a doubt."""
        if expect == "dice":
            return self._read_dice(picture, survey, deck)
        if expect == "cards":
            cards = self._read_all(picture, survey, DeckView(), expect)
            # A card of the deck can pass for a back, but has no index to pass for a face.
            faces = all(card.rank != "BACK" for card in cards.cards)
            if (cards.sure and faces) or deck() == DeckView():
                return cards
        return self._read_all(picture, survey, deck(), expect)

    def _read_all(
        self, picture: Pyramid, survey: Survey, deck: DeckView, expect: Expect | None
    ) -> Reading:
        cards = self._cards_among(picture, survey, deck)
        guesses = [] if expect == "cards" else survey.dice
        dice = self._dice_among(picture, guesses, cards, deck)
        if not cards.sure:
            apart = [card for card in survey.cards if not _is_too_small(card, dice.dice)]
            if len(apart) < len(survey.cards):
                cards = self._cards_among(picture, replace(survey, cards=apart), deck)
        # From afar, dice on a pale table look like the pips of a card, and so do the deck's cards.
        no_cards = not cards.cards and bool(dice.dice or deck.cards)
        hidden = not no_cards and may_hide_cards(picture, cards.cards, survey.covers, deck.outlines)
        found = Reading(dice.dice, cards.cards, sure=dice.sure)
        if hidden or not cards.sure:
            found = found.doubted()
        return found if expect == "cards" else _with_deck(found, deck, picture)

    def _read_dice(self, picture: Pyramid, survey: Survey, deck: Callable[[], DeckView]) -> Reading:
        # Even when only dice are wanted, a card must be known for its pips to be ignored.
        holders = [card for card in survey.cards if _holds_any(card, survey.dice)]
        cards = self._cards.read(picture, holders)
        guesses = [die for die in survey.dice if not _is_printed(die, cards.cards)]
        dice = self._dice.read(picture, guesses)
        # A marker can pass for a poor die.
        if dice.sure or deck() == DeckView():
            return dice
        return self._dice_among(picture, survey.dice, cards, deck())

    def _read_row(self, picture: Pyramid, deck: DeckView) -> Reading:
        if not deck.cards and (small := self._deck.read_small(picture)).cards:
            deck = small
        alone = _with_deck(Reading(), deck, picture)
        if not deck.cards or (alone.sure and (alone.row or not alone.faces)):
            return alone
        dice = self._dice_among(picture, self._finder.survey(picture).dice, Reading(), deck)
        return _with_deck(dice, deck, picture) if dice.dice else alone

    def _cards_among(self, picture: Pyramid, survey: Survey, deck: DeckView) -> Reading:
        clear = [guess for guess in survey.cards if not deck.meets(guess.outline)]
        cards = self._cards.read(picture, clear)
        if not cards.sure:
            small = [guess for guess in clear if not _is_mat(guess, survey.dice)]
            # The finder can take a card's own pips for dice.
            if len(small) < len(clear) and self._dice.read(picture, survey.dice).dice:
                cards = self._cards.read(picture, small)
        # The table between the deck's cards is often half believed. `has_intruder` judges it.
        real = tuple(
            card for card in cards.cards if not is_false_back(card, deck.outlines, picture)
        )
        return replace(cards, cards=real) if real or not deck.cards else Reading()

    def _dice_among(
        self, picture: Pyramid, guesses: list[Guess], cards: Reading, deck: DeckView
    ) -> Reading:
        clear = [
            guess
            for guess in guesses
            if not (deck.rules_out_die(guess.outline) or _is_printed(guess, cards.cards))
        ]
        if cards.cards:
            # From afar, a card or a group of them is a loose object too.
            clear = [replace(guess, loose=0) for guess in clear]
        dice = self._dice.read(picture, clear)
        return dice if dice.dice or not deck.cards else Reading()


def _needs_no_closer_look(reading: Reading, survey: Survey, expect: Expect | None) -> bool:
    """Say whether a reading is sure, and bears out the sizes for which its survey was enough."""
    dice = [die.width for die in reading.dice]
    cards = [math.dist(*card.corners[:2]) for card in reading.cards]
    return reading.sure and scale_needed(dice, cards, expect) < _SIZE_SLACK * survey.scale


def _with_deck(found: Reading, deck: DeckView, picture: Pyramid) -> Reading:
    laid = arrange(deck.cards, found.dice)
    reading = replace(laid, dice=found.dice, cards=found.cards, sure=found.sure)
    if deck.sure and laid.sure and not (found.sure and has_intruder(picture, reading)):
        return reading
    return reading.doubted()


def _holds_any(card: Guess, dice: list[Guess]) -> bool:
    return card.score > 0.4 and any(
        contains(card.outline, die.outline.mean(axis=0)) for die in dice
    )


def _is_too_small(card: Guess, dice: tuple[Die, ...]) -> bool:
    """Say whether a supposed card, such as a label or a die and its shadow, is of a die's size."""
    return card.score < 0.7 and any(
        die.sure and area(card.outline) < 3 * die.width**2 for die in dice
    )


def _is_mat(card: Guess, dice: list[Guess]) -> bool:
    """Say whether a supposed card is a sheet of paper under dice, and so far too large."""
    return any(
        die.score > 0.7
        and area(die.outline) < 0.012 * area(card.outline)
        and contains(card.outline, die.outline.mean(axis=0))
        for die in dice
    )


def _is_printed(die: Guess, cards: tuple[Card, ...]) -> bool:
    """Say whether a supposed die is part of a card's design.

    On a card, only an unmistakable die is a die.
    """
    outlines = (np.array(card.corners, np.float32) for card in cards if card.sure)
    return any(
        contains(outline, die.outline.mean(axis=0))
        and (die.score < 0.7 or area(die.outline) > 0.15 * area(outline))
        for outline in outlines
    )
