"""`mathtray simulate`: robots play each other."""

import json
from collections import Counter
from random import Random

import click

from engine import GAMES, Setup, SetupError
from engine.game import Strength
from engine.selfplay import play_out

_USUAL_PLAYERS = 4
_ON_SCREEN = {"cards": "screen", "dice_source": "screen"}


@click.command()
@click.argument("game_id", metavar="GAME", type=click.Choice(list(GAMES)))
@click.option("--players", type=int, help="Four, or as many as the game seats.")
@click.option("--games", type=click.IntRange(1, 1_000_000), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--option", "pairs", metavar="KEY=VALUE", multiple=True, help="Like jokers=true.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def simulate(
    game_id: str, players: int | None, games: int, seed: int, pairs: tuple[str, ...], as_json: bool
) -> None:
    """Let medium robots play, with screen cards and dice. The first seat always starts."""
    game = GAMES[game_id]
    players = min(_USUAL_PLAYERS, game.seats[-1]) if players is None else players
    try:
        options = game.checked_options(Setup(players, _read_options(pairs)))
        on_screen = {name: _ON_SCREEN.get(name, value) for name, value in options.items()}
        start = game.start(Setup(players, on_screen))
    except SetupError as error:
        raise click.UsageError(str(error)) from error
    seats = range(players)
    rng = Random(seed)
    wins: Counter[int] = Counter()
    turns: Counter[int | None] = Counter()
    finished = 0
    for _ in range(games):
        for event in play_out(game, start, dict.fromkeys(seats, Strength.MEDIUM), rng):
            turns[event.seat] += event.kind == game.turn_event
            if event.kind in ("won", "lost"):
                wins.update(event.data.get("winners", ()))
                finished += 1
    mean_turns = [round(turns[seat] / games, 2) for seat in seats]
    if as_json:
        counts = {"games": games, "finished": finished, "wins": [wins[seat] for seat in seats]}
        click.echo(json.dumps({**counts, "mean_turns": mean_turns}))
        return
    click.echo(f"{finished} of {games} games finished.")
    for seat in seats:
        click.echo(f"Seat {seat + 1}: {wins[seat]} wins, {mean_turns[seat]} turns a game")


def _read_options(pairs: tuple[str, ...]) -> dict[str, str]:
    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise SetupError(f"Write an option as KEY=VALUE, not {pair!r}.")
        options[name.strip()] = value
    return options
