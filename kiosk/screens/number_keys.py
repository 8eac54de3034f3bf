"""A keypad for one whole number."""

from collections.abc import Callable
from functools import partial

from kiosk.screens.lists import KeyRows
from kiosk.screens.screen import Choice


class NumberKeys:
    def __init__(self, most_digits: int, *, negative: bool = False) -> None:
        self.text = ""
        self._most_digits = most_digits
        self._negative = negative
        self._rows = KeyRows()

    @property
    def shown(self) -> str:
        return self.text.replace("-", "−")

    def choices(self, submit: Callable[[int], object]) -> list[Choice]:
        digits = [Choice(f"key-{d}", partial(self._type, d), keys=d) for d in "0123456789"]
        choices = self._rows.show(digits)
        if self._negative:
            choices.append(Choice("minus", self._toggle_minus, keys="-"))
        if self.text.lstrip("-"):
            choices.append(Choice("done", partial(submit, int(self.text))))
        return choices

    def rub_out(self) -> None:
        self.text = self.text[:-1]

    def _type(self, digit: str) -> None:
        if len(self.text.lstrip("-")) < self._most_digits:
            self.text += digit

    def _toggle_minus(self) -> None:
        self.text = self.text[1:] if self.text[:1] == "-" else f"-{self.text}"
