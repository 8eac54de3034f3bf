"""Moves that no person makes: shuffles, and everything a robot does."""

from collections.abc import Iterator, Mapping
from random import Random

from engine.game import Event, Game, Move, State, Strength, roll_dice


def automatic_move(
    game: Game[State], state: State, robots: Mapping[int, Strength], rng: Random
) -> Move | None:
    """The shuffle or robot's move that is due, or `None` while the game waits for a person."""
    if shuffle := game.shuffle(state, rng):
        return shuffle
    prompt = game.view(state).prompt
    if prompt.seat is None or prompt.seat not in robots:
        return None
    if prompt.roll:
        return roll_dice(prompt.seat, prompt.roll, rng)
    return game.robot(game.view(state, prompt.seat), prompt.seat, robots[prompt.seat], rng)


def play_out(
    game: Game[State], state: State, robots: Mapping[int, Strength], rng: Random
) -> Iterator[Event]:
    """Everything that happens until the game ends or needs a person."""
    while move := automatic_move(game, state, robots, rng):
        state, events = game.apply(state, move)
        yield from events
