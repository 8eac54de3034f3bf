"""The deck that MathTray prints and plays with, unless a teacher gives it another."""

from engine.deck.cards import Deck, back_of, card

# Each operation's first back, and the digits of every second card from there on. They are
# scrambled so that a back does not give its digit away. Printed decks depend on this order.
_SUITS = {
    "+": (1, "5738963943617468527218524"),
    "-": (2, "7316279813459671428435965"),
    "*": (51, "7581865434169249675823291"),
    "/": (52, "3675965427213148317982985"),
}

_CARDS = [
    card(digit, operation, first + 2 * place)
    for operation, (first, digits) in _SUITS.items()
    for place, digit in enumerate(digits)
]

STANDARD_DECK = Deck(tuple(sorted(_CARDS, key=back_of)))
