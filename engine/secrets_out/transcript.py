"""Events in words that a teacher can read."""

from collections.abc import Sequence

from engine.game import Event
from engine.secrets_out.checks import a_card

_SENTENCES = {
    "dealt": "Everyone is dealt {each} cards.",
    "round_began": "Round {round} begins.",
    "rolled": "{name} rolls {dice}.",
    "no_total": "That roll has no legal total.",
    "hinted": "{name} takes hint {level}.",
    "right": "{name} says {steps}. Right.",
    "wrong": "{name} says {steps}. {sentence}",
    "passed": "{name} passes.",
    "aimed": "{name} asks {target}.",
    "revealed": "{name} reveals {card}.",
    "joker": "{name} turns up a joker instead.",
    "paid": "{name} pays for the joker with {card}.",
    "only_jokers": "{name} has only jokers left, and shows one.",
    "all_revealed": "{name} confirms that everyone has shown.",
    "out": "{name} has no secrets left.",
    "turn_ended": "{name}’s turn ends.",
    "rollers_safe": "Nobody has revealed for a round, so rollers are safe for now.",
    "time_up": "Time is up.",
    "showed": "{name} shows what was still hidden: {cards}.",
    "missed": "{name} still had {card}, which should have come out.",
    "let_stand": "The table lets it stand.",
    "won": "The game is won by {winners}.",
}


def describe(event: Event, names: Sequence[str]) -> str:
    data = event.data
    words = {
        **data,
        "name": "" if event.seat is None else names[event.seat],
        "card": a_card(data.get("card", "")),
        "cards": ", ".join(data.get("cards", ())),
        "dice": ", ".join(map(str, data.get("dice", ()))),
        "steps": ", ".join(f"{s['calculation']} = {s['said']}" for s in data.get("steps", ())),
        "target": names[data.get("target", 0)],
        "winners": " and ".join(names[seat] for seat in data.get("winners", ())),
    }
    return _SENTENCES[event.kind].format_map(words)
