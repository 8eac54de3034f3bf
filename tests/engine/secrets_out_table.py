"""A game of Secret's Out that starts from chosen hands, for scenario tests."""

from functools import cache
from itertools import combinations_with_replacement

from engine import GAMES, Move, Puzzle, Setup
from engine.arithmetic.expression import write_steps
from engine.arithmetic.solver import solve

GAME = GAMES["secrets-out"]


@cache
def _way_to(total, required):
    for dice in combinations_with_replacement(range(1, 7), 3):
        if line := solve(Puzzle(dice, required=required)).get(total):
            return list(dice), ", ".join(write_steps(line.expression))
    raise AssertionError(total)


class Table:
    """`Table("A 2", "3 JOKER")` has screen cards; `Table(2, 6)` has real hands of those sizes."""

    def __init__(self, *hands, **options):
        real = isinstance(hands[0], int)
        options["cards"] = "table" if real else "screen"
        self.state = GAME.start(Setup(len(hands), options))
        self.deal(*hands)

    def deal(self, *hands):
        self.move("deal", cards=self.state.deck)
        for hand, cards in zip(self.state.hands, hands, strict=True):
            hand.hidden = [None] * cards if isinstance(cards, int) else cards.split()

    def move(self, kind, seat=None, **data):
        self.state, self.events = GAME.apply(self.state, Move(kind, seat, data))
        return [event.kind for event in self.events]

    def call(self, total):
        """The roller rolls dice that make the total, and makes it."""
        roller = self.state.roller
        dice, text = _way_to(total, self.state.required_operation)
        self.move("roll", roller, dice=dice)
        return self.move("answer", roller, text=text)

    def call_unanswered(self, total):
        self.call(total)
        self.move("all_revealed", self.state.roller)

    @property
    def view(self):
        return GAME.view(self.state)

    @property
    def waiting(self):
        return self.view.prompt.name, self.view.prompt.seat

    @property
    def hands(self):
        return [" ".join(GAME.view(self.state, seat).hand) for seat in range(len(self.state.hands))]
