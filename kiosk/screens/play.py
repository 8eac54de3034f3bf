"""Picks the screen for a game in play. It follows the game's prompt, and knows no game's rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from engine import Move
from engine.arithmetic.verdict import Reason
from engine.moves import Event
from kiosk.match import Match
from kiosk.screens.equation_pad import EquationPad
from kiosk.screens.offers import Offers
from kiosk.screens.peek import everyones_peeks, own_peek
from kiosk.screens.rolls import Rolls
from kiosk.screens.screen import Choice, Screen, back
from kiosk.screens.table import Table
from kiosk.store.games import Source
from kiosk.tray import Tray


class Play:
    """Turns what the children do into moves. `on_events` hears what each move led to."""

    def __init__(
        self, match: Match, tray: Tray, rng: Random, on_events: Callable[[Sequence[Event]], None]
    ) -> None:
        self._table = Table(match, tray, self._moved)
        self._rolls = Rolls(self._table, rng)
        self._on_events = on_events
        self._prompts_followed = 0
        self._equation: EquationPad | None = None
        self._follow_prompt()

    @property
    def is_busy(self) -> bool:
        """Whether children are reading or keying something, which robots and dice wait for."""
        return self._table.overlay is not None

    @property
    def shows_secrets(self) -> bool:
        overlay = self._table.overlay
        return overlay is not None and overlay().name == "peek"

    def hide_secrets(self) -> None:
        if self.shows_secrets:
            self._table.close()

    def start_afresh(self) -> None:
        """Drop all that is half done, as after an undo."""
        self._equation = None
        self._follow_prompt()

    def screen(self) -> Screen:
        screen = (self._table.overlay or self._prompt_screen)()
        return replace(screen, moment=(self._prompts_followed, screen.moment))

    def make_automatic(self, move: Move) -> None:
        self._table.make(move, Source.STATION)

    def call_time(self) -> None:
        """Time is up. Unless that ends the game, whatever the children are doing goes on."""
        match = self._table.match
        self._on_events(match.play(Move("time_up"), Source.STATION))
        if match.view.winners is not None:
            self.start_afresh()

    def take_roll_from_tray(self) -> None:
        count = self._table.prompt.roll
        if count and not (self.is_busy or self._is_robots_go):
            self._rolls.take_from_tray(count)

    @property
    def _is_robots_go(self) -> bool:
        seat = self._table.prompt.seat
        return seat is not None and self._table.match.players[seat].robot is not None

    def _moved(self, events: Sequence[Event], source: Source) -> None:
        self._follow_prompt()
        for event in events:
            if event.kind in ("wrong", "no_total") and source is not Source.STATION:
                self._table.open(partial(self._explanation, event))
            if event.kind == "wrong" and self._equation:
                same = event.data["reason"] == Reason.WRONG_STEP
                self._equation.retry(event.data["faulty_step"], same_calculation=same)
        self._on_events(events)

    def _follow_prompt(self) -> None:
        prompt = self._table.prompt
        self._prompts_followed += 1
        self._table.close()
        self._offers = Offers(self._table)
        if prompt.roll:
            self._table.tray.spend_dice()
        if prompt.equation is None:
            self._equation = None
        elif self._equation is None or self._equation.puzzle != prompt.equation:
            self._equation = EquationPad(prompt.equation, self._answer)

    def _prompt_screen(self) -> Screen:
        table, prompt = self._table, self._table.prompt
        if self._is_robots_go:
            return self._with_peeks(Screen("robot"))
        if prompt.roll and prompt.seat is not None:
            screen = self._with_peeks(self._rolls.screen(prompt.roll))
            return replace(screen, calls_on=[table.match.players[prompt.seat].place])
        if self._equation:
            return self._equation_screen(self._equation)
        screen = self._offers.screen()
        main = "my-cards" if prompt.secret else screen.main
        return replace(screen, choices=[*screen.choices, *own_peek(table)], main=main)

    def _with_peeks(self, screen: Screen) -> Screen:
        peeks = everyones_peeks(self._table)
        data = {**screen.data, "can_peek": bool(peeks)}
        return replace(screen, data=data, choices=[*screen.choices, *peeks])

    def _equation_screen(self, pad: EquationPad) -> Screen:
        screen = pad.screen()
        choices = list(screen.choices)
        if pad.is_blank:
            choices += self._rolls.fixes(first_key=len(pad.puzzle.dice))
            typing = partial(self._typing_screen, pad.puzzle.dice)
            choices.append(Choice("type", partial(self._table.open, typing), keys="t"))
        return replace(screen, choices=choices + own_peek(self._table) + self._offers.choices())

    def _typing_screen(self, dice: Sequence[int]) -> Screen:
        return Screen("typing", {"dice": dice}, [back(self._table.close)], on_text=self._answer)

    def _answer(self, text: str) -> None:
        self._table.make(Move("answer", self._table.prompt.seat, {"text": text}))

    def _explanation(self, event: Event) -> Screen:
        choices = [*self._rolls.fixes(first_key=0), Choice("go-on", self._table.close)]
        return Screen("explain", {**event.data, "seat": event.seat}, choices, main="go-on")
