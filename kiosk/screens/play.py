"""The screens of a game in play. They follow the game's prompt, and know no game's rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from engine import IllegalMoveError, Move
from engine.arithmetic.verdict import Reason
from engine.game import Event, Offer, Prompt, roll_dice
from kiosk.match import Match
from kiosk.screens.card_pad import CardPad
from kiosk.screens.dice_pad import DicePad
from kiosk.screens.equation_pad import EquationPad
from kiosk.screens.peek import Peek
from kiosk.screens.screen import SEAT_BUTTONS, Action, Choice, Screen, back, seat_button
from kiosk.store.games import Source
from kiosk.tray import Tray

_OFFER_KEYS = {"hint": "?"}


class Play:
    """Turns what the children do into moves. `on_events` hears what each move led to."""

    def __init__(
        self,
        match: Match,
        tray: Tray,
        rng: Random,
        on_events: Callable[[Sequence[Event]], None],
    ) -> None:
        self._match = match
        self._tray = tray
        self._rng = rng
        self._on_events = on_events
        self._overlay: Callable[[], Screen] | None = None
        self._equation: EquationPad | None = None
        self._cards: Callable[[], Screen] | None = None
        self._prompts_followed = 0
        self._queried_cards: list[str] = []
        self.start_afresh()

    @property
    def is_busy(self) -> bool:
        """Whether children are reading or keying something, which robots and dice wait for."""
        return self._overlay is not None

    @property
    def shows_secrets(self) -> bool:
        return self._overlay is not None and self._overlay().name == "peek"

    def hide_secrets(self) -> None:
        if self.shows_secrets:
            self._close_overlay()

    def start_afresh(self) -> None:
        """Drop all that is half done, as after an undo."""
        self._overlay = self._equation = None
        self._follow_prompt()

    def screen(self) -> Screen:
        screen = self._overlay() if self._overlay else self._prompt_screen()
        return replace(screen, moment=(self._prompts_followed, screen.moment))

    def make(self, move: Move, source: Source = Source.PLAYER) -> None:
        """Raises `IllegalMoveError`."""
        self._moved(self._match.play(move, source), source)

    def call_time(self) -> None:
        """Time is up. Unless that ends the game, whatever the children are doing goes on."""
        self._on_events(self._match.play(Move("time_up"), Source.STATION))
        if self._match.view.winners is not None:
            self.start_afresh()

    def take_roll_from_tray(self) -> None:
        prompt = self._prompt
        if prompt.roll and not (self.is_busy or self._is_robots_go or self._rolls_on_screen):
            dice = self._tray.roll(prompt.roll)
            if dice:
                self._roll(dice, Source.CAMERA)

    @property
    def _prompt(self) -> Prompt:
        return self._match.view.prompt

    @property
    def _is_robots_go(self) -> bool:
        seat = self._prompt.seat
        return seat is not None and self._match.players[seat].robot is not None

    @property
    def _rolls_on_screen(self) -> bool:
        return self._match.options.get("dice_source") == "screen"

    @property
    def _wants_cards(self) -> bool:
        return any(offer.cards for offer in self._prompt.offers)

    def _moved(self, events: Sequence[Event], source: Source) -> None:
        self._overlay = None
        self._follow_prompt()
        for event in events:
            if event.kind in ("wrong", "no_total") and source is not Source.STATION:
                self._overlay = partial(self._explanation, event)
            if event.kind == "wrong" and self._equation:
                same = event.data["reason"] == Reason.WRONG_STEP
                self._equation.retry(event.data["faulty_step"], same_calculation=same)
        self._on_events(events)

    def _follow_prompt(self) -> None:
        self._prompts_followed += 1
        self._queried_cards = []
        prompt = self._prompt
        if prompt.roll:
            self._tray.spend_dice()
        if prompt.equation is None:
            self._equation = None
        elif self._equation is None or self._equation.puzzle != prompt.equation:
            self._equation = EquationPad(prompt.equation, self._answer)
        main = next((offer for offer in prompt.offers if offer.main and offer.cards), None)
        self._cards = self._card_screen(main, cancel=None) if main else None

    def _close_overlay(self) -> None:
        self._overlay = None

    def _open(self, overlay: Callable[[], Screen]) -> None:
        self._overlay = overlay

    def _prompt_screen(self) -> Screen:
        prompt = self._prompt
        if self._is_robots_go:
            peeks = self._peeks()
            return Screen("robot", {"can_peek": bool(peeks)}, peeks)
        if prompt.roll:
            return self._roll_screen(prompt.roll)
        if self._equation:
            return self._equation_screen(self._equation)
        if self._cards:
            return self._cards()
        return self._offers_screen()

    def _roll_screen(self, count: int) -> Screen:
        seat = self._prompt.seat
        assert seat is not None
        problem = None
        if self._rolls_on_screen:
            way = Choice("roll", lambda: self.make(roll_dice(seat, count, self._rng)), keys=" ")
        else:
            problem = self._tray.roll_problem(count)
            way = Choice("key-in", partial(self._key_in_roll, count), keys="k")
        peeks = self._peeks()
        seen = len(self._tray.contents()["dice"])
        return Screen(
            "roll",
            {"count": count, "problem": problem, "seen": seen, "can_peek": bool(peeks)},
            [way, *peeks],
            main=way.name if problem in (None, "no_camera", "doubtful", "unclear") else None,
            calls_on=[self._match.players[seat].place],
        )

    def _key_in_roll(self, count: int) -> None:
        self._open(DicePad(self._tray.sure_dice(count), self._roll, self._close_overlay).screen)

    def _roll(self, dice: list[int], source: Source = Source.PLAYER) -> None:
        mark = self._tray.mark_roll(dice)
        self.make(Move("roll", self._prompt.seat, {"dice": dice}), source)
        mark()

    def _fixes(self, first_key: int) -> list[Choice]:
        """One press says which die was misread, and a second what it shows."""
        roll = self._match.last_roll
        if roll is None or self._rolls_on_screen:
            return []
        dice = roll.move.data["dice"]
        fits = first_key + len(dice) <= len(SEAT_BUTTONS)
        return [
            Choice(
                f"fix-{i}",
                partial(self._fix, dice, i),
                seat_button(first_key + i) if fits else None,
            )
            for i in range(len(dice))
        ]

    def _fix(self, dice: list[int], misread: int) -> None:
        before = self._overlay

        def cancel() -> None:
            self._overlay = before

        def correct(corrected: list[int]) -> None:
            if corrected == dice:
                cancel()
            else:
                self._moved(self._match.correct_roll(corrected), Source.CORRECTION)
                self._tray.mark_correction(dice, corrected)

        known = [None if index == misread else die for index, die in enumerate(dice)]
        self._open(DicePad(known, correct, cancel).screen)

    def _equation_screen(self, pad: EquationPad) -> Screen:
        screen = pad.screen()
        choices = list(screen.choices)
        if pad.is_blank:
            choices += self._fixes(first_key=len(pad.puzzle.dice))
            choices.append(Choice("type", partial(self._open, self._typing_screen), keys="t"))
        choices += self._own_peek() + self._offer_choices()
        return replace(screen, choices=choices)

    def _typing_screen(self) -> Screen:
        data = {"dice": self._prompt.equation and self._prompt.equation.dice}
        return Screen("typing", data, [back(self._close_overlay)], on_text=self._answer)

    def _answer(self, text: str) -> None:
        self.make(Move("answer", self._prompt.seat, {"text": text}))

    def _explanation(self, event: Event) -> Screen:
        choices = [*self._fixes(first_key=0), Choice("go-on", self._close_overlay)]
        return Screen("explain", {**event.data, "seat": event.seat}, choices, main="go-on")

    def _offers_screen(self) -> Screen:
        prompt = self._prompt
        choices = self._offer_choices()
        if (version := prompt.go_back_to) is not None:
            choices.insert(0, Choice("go-back", partial(self._go_back, version)))
        main = next((offer.name for offer in prompt.offers if offer.main), None)
        data = {
            "laid": self._tray.cards() if self._wants_cards else [],
            "problem": self._tray.cards_problem() if self._wants_cards else None,
        }
        return Screen(
            "offers", data, choices + self._own_peek(), "my-cards" if prompt.secret else main
        )

    def _go_back(self, version: int) -> None:
        self._match.rewind(version)
        self.start_afresh()

    def _offer_choices(self) -> list[Choice]:
        places = [player.place for player in self._match.players]
        return [
            Choice(
                offer.name,
                partial(self._take, offer),
                None if offer.own_button is None else seat_button(places[offer.own_button]),
                _OFFER_KEYS.get(offer.name, ""),
            )
            for offer in self._prompt.offers
        ]

    def _take(self, offer: Offer) -> None:
        """The screen has shown what lies in the tray, so the press confirms those cards."""
        laid = self._tray.cards() if self._wants_cards else []
        if offer.cards is None:
            if laid and laid != self._queried_cards:
                self._queried_cards = laid
                sentence = "Whose card is in the tray? If it is nobody’s, press again."
                raise IllegalMoveError("card_unclaimed", sentence)
            self.make(offer.move)
            return
        if not laid and offer.cards.fewest:
            self._open(self._card_screen(offer, self._close_overlay))
            return
        try:
            self._take_with(offer, laid)
        except IllegalMoveError:
            if laid:  # It may be a misread, so let them put it right.
                self._open(self._card_screen(offer, self._close_overlay))
            raise

    def _take_with(self, offer: Offer, cards: list[str]) -> None:
        self.make(replace(offer.move, data={**offer.move.data, "cards": cards}))
        self._tray.spend_cards(cards)

    def _card_screen(self, offer: Offer, cancel: Action | None) -> Callable[[], Screen]:
        assert offer.cards is not None
        pad = CardPad(offer.cards, self._tray, partial(self._take_with, offer), cancel)

        def screen() -> Screen:
            shown = pad.screen()
            return replace(shown, data={**shown.data, "seat": offer.move.seat})

        return screen

    def _peeks(self) -> list[Choice]:
        """While the seat buttons have no other use, each one looks at its own cards."""
        return [
            Choice(f"peek-{seat}", partial(self._peek, seat), seat_button(player.place))
            for seat, player in enumerate(self._match.players)
            if self._can_peek(seat)
        ]

    def _own_peek(self) -> list[Choice]:
        seat = self._prompt.seat
        if seat is None or not self._can_peek(seat):
            return []
        return [Choice("my-cards", partial(self._peek, seat), keys="c")]

    def _can_peek(self, seat: int) -> bool:
        if self._match.players[seat].robot or self._match.options.get("cards") != "screen":
            return False
        return bool(self._match.view_for(seat).hand)

    def _peek(self, seat: int) -> None:
        players = self._match.players
        peek = Peek(
            seat, players[seat].place, self._match.view_for(seat), self._take, self._close_overlay
        )
        if sum(not player.robot for player in players) == 1:
            peek.look()  # Robots never look.
        self._open(peek.screen)
