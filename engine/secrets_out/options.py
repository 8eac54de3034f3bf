"""The variations of Secret's Out."""

from dataclasses import dataclass

from engine.options import CARDS, DICE_SOURCE, MINUTES, OPS, ORDER, Count, Flag

OPTIONS = (
    OPS,
    Count("dice", "How many dice", 3, (2, 3, 4, 5)),
    Count("tries", "Tries for each roll", 2, (1, 2, 3, 4, 5)),
    CARDS,
    DICE_SOURCE,
    Flag("show_cards", "Show cards to the camera", rare=True),
    Flag("pass_dice", "Pass the dice every roll"),
    Flag("keep_rolling", "Keep rolling when you are out"),
    Flag("roller_safe", "The roller is safe", rare=True),
    Flag("reveal_all", "Show every matching card", rare=True),
    Flag("target_one", "Ask just one player", rare=True),
    Flag("op_rounds", "One sign each round", rare=True),
    Flag("jokers", "Jokers", rare=True),
    Flag("redeal", "New cards each round", rare=True),
    Count("rounds", "Rounds, with new cards", 4, (1, 2, 3, 4, 6, 8, 12, 20), rare=True),
    MINUTES,
    ORDER,
)


@dataclass(frozen=True)
class Rules:
    """The value of each of `OPTIONS` in one game."""

    ops: str
    dice: int
    tries: int
    cards: str
    dice_source: str
    show_cards: bool
    pass_dice: bool
    keep_rolling: bool
    roller_safe: bool
    reveal_all: bool
    target_one: bool
    op_rounds: bool
    jokers: bool
    redeal: bool
    rounds: int
    minutes: int
    order: str

    @property
    def real_cards(self) -> bool:
        return self.cards == "table"
