"""The deck that the class plays with."""

from engine.deck.cards import Deck
from engine.deck.standard import STANDARD_DECK
from kiosk.store.database import Database


class DeckStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self) -> Deck:
        return STANDARD_DECK
