"""`mathtray check` and `mathtray solve`."""

import json
import re
from collections.abc import Callable
from typing import Any

import click

from engine import Puzzle, SetupError
from engine import check as check_working
from engine.arithmetic import solver
from engine.arithmetic.expression import OPERATIONS, Order, write
from engine.options import OPS


def _read_dice(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, ...]:
    dice = re.split(r"[,;\s]+", text.strip(", "))
    for die in dice:
        if die not in tuple("123456"):
            raise click.BadParameter(f"a die shows 1 to 6, not {die!r}.")
    if not 2 <= len(dice) <= 5:
        raise click.BadParameter(f"give 2 to 5 dice, not {len(dice)}.")
    return tuple(map(int, dice))


def _read_ops(_context: click.Context, _option: click.Parameter, text: str) -> str:
    try:
        return str(OPS.read(text))
    except SetupError as error:
        raise click.BadParameter(str(error)) from error


def _puzzle_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object."),
        click.option(
            "--order",
            type=click.Choice([order.value for order in Order]),
            default=Order.STANDARD.value,
            help="Whether × and ÷ come first.",
        ),
        click.option("--ops", default=OPERATIONS, callback=_read_ops, help="Operations in play."),
        click.option("--dice", required=True, callback=_read_dice, help="The roll, like 3,5,6."),
    ):
        command = option(command)
    return command


# An equation may begin with a minus sign.
@click.command(context_settings={"ignore_unknown_options": True})
@_puzzle_options
@click.argument("equation")
def check(dice: tuple[int, ...], ops: str, order: str, as_json: bool, equation: str) -> None:
    """Check a child's equation against a roll. Exits 1 if it is wrong."""
    verdict = check_working(Puzzle(dice, ops, Order(order)), equation)
    steps = [f"{step.calculation} = {step.said}" for step in verdict.steps]
    if as_json:
        result = {"ok": verdict.ok, "total": verdict.total, "reason": verdict.sentence}
        click.echo(json.dumps({**result, "code": verdict.reason, "steps": steps}))
    else:
        click.echo(f"Right: {', '.join(steps)}" if verdict.ok else verdict.sentence)
    if not verdict.ok:
        raise click.exceptions.Exit(1)


@click.command()
@_puzzle_options
def solve(dice: tuple[int, ...], ops: str, order: str, as_json: bool) -> None:
    """List every total from 0 to 9 that a roll can make."""
    lines = solver.solve(Puzzle(dice, ops))
    totals = {total: write(line.expression, Order(order)) for total, line in lines.items()}
    if as_json:
        click.echo(json.dumps({"totals": totals}))
    else:
        click.echo("\n".join(f"{line} = {total}" for total, line in totals.items()) or "No total.")
