"""Games of the operation deck that start from a stacked deck, for scenario tests.

Cards are asked for by a row that they can lay (`"12*4"`), by their faces (`"2+ 2- 6*"`), or by
their backs (`41`). Real cards need no stacking, as the station never knows them.
"""

from random import Random

import pytest

from engine import GAMES, IllegalMoveError, Move, Setup
from engine.deck.cards import Deck, Points, back_of, card
from engine.deck.standard import STANDARD_DECK

both_ways = pytest.mark.parametrize("cards", ["table", "screen"])

_OWN_OPS = {"positions": "+-", "ups-and-downs": "+-"}

TEACHERS_DECK = Deck(
    tuple(card(back % 10, "+-*/"[back // 10 % 4], back) for back in range(1, 101)),
    Points(digit=1, add=2, subtract=3, multiply=4, divide=7),
)
"""It has zeros, and points of its own."""


def hand(wanted, size):
    """So many cards, of which the first are those wanted."""
    pieces = wanted.split() if " " in wanted else list(wanted)
    return pieces + [""] * (size - len(pieces))


def stacked(deck, top):
    """The deck with these cards on top. The most particular wishes are met first."""
    rest, chosen = list(deck), {}
    backs = [place for place, wish in enumerate(top) if isinstance(wish, int)]
    fronts = [place for place in range(len(top)) if place not in backs]
    for place in backs + sorted(fronts, key=lambda place: -len(top[place])):
        chosen[place] = next(each for each in rest if _is(each, top[place]))
        rest.remove(chosen[place])
    return [chosen[place] for place in range(len(top))] + rest


def _is(card, wish):
    return back_of(card) == wish if isinstance(wish, int) else set(wish) <= set(card[:2])


class Table:
    def __init__(self, game, seats, deck=STANDARD_DECK, **options):
        self.game = GAMES[game]
        self.real = options.get("cards") == "table"
        self.state = self.game.start(Setup(seats, options, deck=deck))
        self.deck = deck.in_play(options.get("ops", _OWN_OPS.get(game, "+-*/")))
        self.events = []

    def make(self, move):
        """The kinds of event that the move led to."""
        self.state, self.events = self.game.apply(self.state, move)
        return [event.kind for event in self.events]

    def move(self, kind, seat=None, **data):
        return self.make(Move(kind, seat, data))

    def deal_from(self, top, **more):
        if self.real:
            return self.move("deal")
        return self.move("deal", cards=stacked(self.deck, top), seed=0, **more)

    def lay(self, seat, equation):
        """`"4+5=9"` is keyed in, and `"4- +1 5*=9"` is read from cards with both their ends."""
        row, _, value = equation.partition("=")
        return self.move("row", seat, row=hand(row, 0), value=int(value))

    def enter(self, kind, seat, *values):
        return self.move(kind, seat, values=[str(each) for each in values])

    def refusal(self, action, *arguments, **data):
        """The code with which one of the table's own actions is refused."""
        with pytest.raises(IllegalMoveError) as refused:
            action(*arguments, **data)
        return refused.value.code

    def clocks(self, name):
        return [each for each in self.view().prompt.deadlines if each.name == name]

    def run_out(self, name):
        return self.make(self.clocks(name)[0].move)

    def robot(self, seat, strength, seed=0):
        return self.game.robot(self.view(seat), seat, strength, Random(seed))

    def view(self, seat=None):
        return self.game.view(self.state, seat)

    def offers(self, seat=None):
        return [offer.name for offer in self.view(seat).prompt.offers]

    @property
    def board(self):
        return self.view().board

    @property
    def scores(self):
        return self.board["scores"]

    @property
    def winners(self):
        return self.view().winners

    @property
    def waiting(self):
        return self.view().prompt.name, self.view().prompt.seat


class Race(Table):
    """`draws` are the cards that lie on top of the pile after the deal."""

    def __init__(self, game, cards, hands, targets, draws=(), **options):
        super().__init__(game, len(hands), cards=cards, **options)
        self.deal(hands, targets, draws)

    def deal(self, hands, targets, draws=()):
        self.deal_from([*(each for wanted in hands for each in hand(wanted, 7)), *targets, *draws])
        if self.real:
            self.enter("targets", None, *targets)

    def claim(self, seat, equation):
        self.move("claim", seat)
        return self.lay(seat, equation)

    @property
    def statuses(self):
        return [racer["status"] for racer in self.board["racers"]]

    @property
    def open_targets(self):
        return [target["number"] for target in self.board["targets"] if target["open"]]
