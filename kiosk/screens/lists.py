"""Two ways to reach more than six things with six buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kiosk.screens.screen import SEAT_BUTTONS, Choice

_PAGE = len(SEAT_BUTTONS)
_ROW = _PAGE - 1


class Pages:
    """Shows a long list six at a time."""

    def __init__(self) -> None:
        self._turned = 0

    def show(
        self, entries: Sequence[tuple[Choice, dict[str, Any]]]
    ) -> tuple[dict[str, Any], list[Choice]]:
        """The data and the choices of the open page, given each entry's choice and its data."""
        pages = max(1, -(-len(entries) // _PAGE))
        page = self._turned % pages
        open_page = entries[page * _PAGE : (page + 1) * _PAGE]
        choices = [
            replace(choice, button=button)
            for (choice, _), button in zip(open_page, SEAT_BUTTONS, strict=False)
        ]
        if pages > 1:
            choices.append(Choice("more", self._turn))
        listed = [{"choice": choice.name, **data} for choice, data in open_page]
        return {"entries": listed, "page": page + 1, "pages": pages}, choices

    def _turn(self) -> None:
        self._turned += 1


class KeyRows:
    """Up to ten keys in two rows. Five buttons serve one row, and the sixth swaps rows."""

    def __init__(self) -> None:
        self._row = 0

    def show(self, keys: Sequence[Choice]) -> list[Choice]:
        choices = [
            replace(key, button=SEAT_BUTTONS[index % _ROW] if index // _ROW == self._row else None)
            for index, key in enumerate(keys)
        ]
        if len(keys) > _ROW:
            choices.append(Choice("other-row", self._swap, SEAT_BUTTONS[_ROW]))
        return choices

    def _swap(self) -> None:
        self._row = 1 - self._row
