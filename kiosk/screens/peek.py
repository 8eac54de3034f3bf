"""A seat's own screen cards, shown on the display while the others look away."""

from collections.abc import Callable
from functools import partial

from engine.game import Offer, View
from kiosk.screens.screen import SEAT_BUTTONS, Action, Choice, Screen, back, seat_button


class Peek:
    """It takes two presses, so that a stray one gives nothing away."""

    def __init__(
        self, seat: int, place: int, view: View, take: Callable[[Offer], object], close: Action
    ) -> None:
        self._seat = seat
        self._own_button = SEAT_BUTTONS[place]
        self._view = view
        self._take = take
        self._close = close
        self._looking = False

    def screen(self) -> Screen:
        if not self._looking:
            choices = [Choice("look", self.look, self._own_button), back(self._close)]
            return Screen("look-away", {"seat": self._seat}, choices, main="look")
        prompt = self._view.prompt
        offers = prompt.offers if prompt.secret and prompt.seat == self._seat else ()
        choices = [
            Choice(offer.name, partial(self._take, offer), seat_button(key))
            for key, offer in enumerate(offers)
        ]
        choices.append(Choice("hide", self._close, None if offers else self._own_button))
        data = {"seat": self._seat, "hand": self._view.hand, "choosing": bool(offers)}
        return Screen("peek", data, [*choices, back(self._close)], main=None if offers else "hide")

    def look(self) -> None:
        self._looking = True
