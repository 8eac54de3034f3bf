"""Refusals that several moves share. Nothing that arrives in a move is trusted."""

from collections import Counter

from engine.moves import IllegalMoveError
from engine.secrets_out.deck import JOKER
from engine.secrets_out.state import State


def a_card(rank: str) -> str:
    """`an ace`, `a 7`, `an 8`, `a joker`."""
    named = {"A": "an ace", "8": "an 8", "J": "a jack", "Q": "a queen", "K": "a king"}
    return {**named, JOKER: "a joker", "BACK": "a face-down card"}.get(rank, f"a {rank}")


def check_could_hold(state: State, seat: int, cards: list[str]) -> None:
    """Query real cards that cannot be: not in the deck, a fifth 7, more than the hand holds."""
    room = state.hands[seat].hidden.count(None)
    if len(cards) > room:
        raise IllegalMoveError("too_many_cards", f"That is too many cards. Show just {room}.")
    for rank, count in Counter(cards).items():
        if rank not in state.deck:
            raise IllegalMoveError(
                "not_in_play", f"That is {a_card(rank)}. It is not in this game."
            )
        if count > state.unseen(rank):
            sentence = f"That can't be {a_card(rank)}: there are only {state.deck.count(rank)}."
            raise IllegalMoveError("too_many_of_rank", sentence)
