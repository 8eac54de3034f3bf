"""The `mathtray` command."""

from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Bad usage is one sentence and status 2."""
    # The camera's and the search's processes import this module too, and have no use for click.
    from kiosk.cli.commands import run_command

    return run_command(arguments)
