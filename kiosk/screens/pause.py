"""The menu of a paused game."""

from collections.abc import Callable

from kiosk.match import Match
from kiosk.screens.screen import SEAT_BUTTONS, Action, Choice, Screen, back
from kiosk.store.games import Status


class PauseMenu:
    def __init__(
        self,
        match: Match,
        sound: Choice,
        *,
        resume: Action,
        undo: Action,
        leave: Callable[[Status], object],
        tablets: Action,
    ) -> None:
        self._match = match
        self._resume = resume
        self._undo = undo
        self._leave = leave
        self._tablets = tablets
        self._sound = sound
        self._page: Callable[[], Screen] = self._menu

    def screen(self) -> Screen:
        return self._page()

    def _turn_to(self, page: Callable[[], Screen]) -> Action:
        def turn() -> None:
            self._page = page

        return turn

    def _menu(self) -> Screen:
        actions: dict[str, Action] = {
            "resume": self._resume,
            "undo": self._undo,
            "how-to": self._turn_to(self._how_to),
            "sound": self._sound.act,
            "put-aside": lambda: self._leave(Status.PUT_ASIDE),
            "end": self._turn_to(self._confirm_end),
        }
        choices = [
            Choice(name, act, button, keys={"resume": "p", "sound": "m"}.get(name, ""))
            for (name, act), button in zip(actions.items(), SEAT_BUTTONS, strict=True)
            if name != "undo" or self._match.can_undo
        ]
        choices += [Choice("tablets", self._tablets, keys="t"), back(self._resume)]
        return Screen("paused", choices=choices, main="resume")

    def _how_to(self) -> Screen:
        leave = self._turn_to(self._menu)
        data = {"game_id": self._match.game.id, "options": self._match.options}
        return Screen("how-to", data, [back(leave), Choice("ready", leave)], main="ready")

    def _confirm_end(self) -> Screen:
        stay = self._turn_to(self._menu)
        choices = [back(stay), Choice("end", lambda: self._leave(Status.ENDED))]
        return Screen("confirm-end", choices=choices, main="back")
