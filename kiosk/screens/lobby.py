"""From the home screen to the start of a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from engine import GAMES, Setup, SetupError
from engine.game import Game, Strength
from engine.options import Option, OptionValue, resolve
from kiosk.players import SHAPES, Player
from kiosk.screens.lists import KeyRows, Pages
from kiosk.screens.screen import SEAT_BUTTONS, Action, Choice, Screen, back, seat_button
from kiosk.store.games import GameStore, Status
from kiosk.store.plans import Plans, Turn

_LESSON_MINUTES = 15
_MOST_SAVED_GAMES = 60


class Starter(Protocol):
    """What the lobby leads to."""

    def start(
        self,
        game: Game[Any],
        players: Sequence[Player],
        options: Mapping[str, OptionValue],
        first: int,
    ) -> None: ...

    def take_up(self, game_id: str) -> None: ...

    def usual_options(self, game: Game[Any]) -> Mapping[str, OptionValue]: ...

    def setup(self, seats: int, options: Mapping[str, OptionValue]) -> Setup: ...


class Lobby:
    """Home or the next group, players, rules if wanted, who starts, how to play."""

    def __init__(self, starter: Starter, games: GameStore, plans: Plans, sound: Choice) -> None:
        self._starter = starter
        self._games = games
        self._plans = plans
        self._sound = sound
        self._page: Callable[[], Screen] = self._home
        self._list = Pages()
        self._game: Game[Any] = next(iter(GAMES.values()))
        self._options: dict[str, OptionValue] = {}
        self._places: dict[int, Player] = {}
        self._minutes = 0
        self._game_keys = KeyRows(width=4)
        self._turn: Turn | None = None
        self._put_off: str | None = None

    def screen(self) -> Screen:
        return self._page()

    def _go(self, page: Callable[[], Screen]) -> None:
        self._page = page
        self._list = Pages()

    def _link(self, page: Callable[[], Screen]) -> Action:
        return partial(self._go, page)

    @property
    def _players(self) -> list[Player]:
        return [self._places[place] for place in sorted(self._places)]

    @property
    def _chosen_options(self) -> dict[str, OptionValue]:
        return {**self._options, **self._forced_options, "minutes": self._minutes}

    @property
    def _forced_options(self) -> dict[str, OptionValue]:
        has_robots = any(player.robot for player in self._players)
        return {"cards": "screen"} if has_robots and "cards" in self._options else {}

    def _home(self) -> Screen:
        turn = self._plans.next_turn()
        if turn and turn.id != self._put_off:
            return self._call_group(turn)
        allowed = [GAMES[game_id] for game_id in self._plans.allowed_games()]
        games = [Choice(f"game-{game.id}", partial(self._pick_game, game)) for game in allowed]
        choices = self._game_keys.show(games)
        if self._games.games(Status.PUT_ASIDE, limit=1):
            choices.append(Choice("saved", self._link(self._saved)))
        if turn:
            choices.append(back(partial(self._put_off_turn, None)))
        data = {"games": [_described(game) for game in allowed]}
        return Screen("home", data, [*choices, self._sound], main=choices[0].name)

    def _call_group(self, turn: Turn) -> Screen:
        game = GAMES[turn.game_id]
        players = [Player(place, p.id, p.short_name) for place, p in enumerate(turn.pupils)]
        choices = [
            Choice("other-game", partial(self._put_off_turn, turn.id)),
            Choice("here", partial(self._pick_game, game, turn, players)),
        ]
        data = {
            "name": turn.name if turn.is_group else None,
            "players": [player.shown() for player in players],
            "game": _described(game),
            "minutes": turn.options["minutes"],
        }
        places = range(len(players))
        return Screen("next-group", data, choices, "here", moment=turn.id, calls_on=places)

    def _put_off_turn(self, turn_id: str | None) -> None:
        self._put_off = turn_id

    def _pick_game(
        self, game: Game[Any], turn: Turn | None = None, players: Sequence[Player] = ()
    ) -> None:
        self._game, self._turn = game, turn
        planned = turn.options if turn else {}
        self._options = resolve(game.options, {**self._starter.usual_options(game), **planned})
        self._places = {player.place: player for player in players}
        self._go(self._seats)

    def _saved(self) -> Screen:
        data, choices = self._list.show(
            [
                (
                    Choice(f"saved-{record.id}", partial(self._starter.take_up, record.id)),
                    {
                        "title": GAMES[record.game].title,
                        "players": [player.shown() for player in record.players],
                        "started_at": record.started_at,
                    },
                )
                for record in self._games.games(Status.PUT_ASIDE, limit=_MOST_SAVED_GAMES)
            ]
        )
        return Screen("saved", data, [*choices, back(self._link(self._home))])

    def _seats(self) -> Screen:
        choices = [
            Choice(f"place-{place}", partial(self._press_place, place), button)
            for place, button in enumerate(SEAT_BUTTONS)
        ]
        if len(self._places) < self._game.seats[-1] != 1:
            choices.append(Choice("add-robot", self._add_robot, keys="r"))
        choices.append(back(self._link(self._home)))
        # A planned turn is played by the teacher's rules, and for the teacher's minutes.
        if not self._turn:
            choices.append(Choice("rules", self._link(self._rules)))
        lesson = int(self._options["minutes"]) or _LESSON_MINUTES
        people = [player for player in self._players if not player.robot]
        if people and len(self._places) >= self._game.seats[0]:
            choices.append(Choice("lesson", partial(self._begin, lesson)))
            if not self._turn:
                choices.append(Choice("full-game", partial(self._begin, 0)))
        data = {
            "places": [
                self._places[place].shown() if place in self._places else None
                for place in range(len(SHAPES))
            ],
            "minutes": lesson,
            "game": _described(self._game),
            "warning": self._game.warning(self._options),
        }
        return Screen("seats", data, choices, main="lesson" if self._turn else "full-game")

    def _press_place(self, place: int) -> None:
        most = self._game.seats[-1]
        if place not in self._places and len(self._places) == most:
            raise SetupError(f"{self._game.title} has room for {most}. Press a name to change it.")
        if place in self._places or self._plans.pupils_at_station():
            self._go(partial(self._who, place))
        else:
            self._places[place] = Player(place)

    def _add_robot(self) -> None:
        place = max(set(range(len(SHAPES))) - set(self._places))
        self._places[place] = Player(place, robot=Strength.MEDIUM)

    def _who(self, place: int) -> Screen:
        taken = {player.pupil_id for player in self._players if player.place != place}
        candidates: dict[str, Player | None] = {"guest": Player(place)}
        if place in self._places:
            candidates["nobody"] = None
        for pupil in self._plans.pupils_at_station():
            if pupil.id not in taken:
                candidates[f"pupil-{pupil.id}"] = Player(place, pupil.id, pupil.short_name)
        for strength in Strength if self._game.seats[-1] > 1 else ():
            candidates[f"robot-{strength}"] = Player(place, robot=strength)
        data, choices = self._list.show(
            [
                (Choice(name, partial(self._seat, place, player)), player.shown() if player else {})
                for name, player in candidates.items()
            ]
        )
        choices.append(back(self._link(self._seats)))
        return Screen("who", {**data, "shape": SHAPES[place]}, choices, "more", calls_on=[place])

    def _seat(self, place: int, player: Player | None) -> None:
        self._places.pop(place, None)
        if player:
            self._places[place] = player
        self._go(self._seats)

    def _rules(self) -> Screen:
        values = {**self._options, **self._forced_options}
        data, choices = self._list.show(
            [
                (
                    Choice(f"{option.name}-{index}", partial(self._set, option, switch.then)),
                    {"label": switch.label, "shows": switch.shows},
                )
                for option in self._game.options
                for index, switch in enumerate(option.switches(values[option.name]))
            ]
        )
        return Screen("rules", data, [*choices, back(self._link(self._seats))], main="more")

    def _set(self, option: Option, value: OptionValue) -> None:
        if option.name in self._forced_options:
            raise SetupError("Robots can’t hold real cards.")
        self._options[option.name] = option.read(value)

    def _begin(self, minutes: int) -> None:
        self._minutes = minutes
        # Refuse it here, where the players and the rules can still be changed.
        self._game.start(self._starter.setup(len(self._places), self._chosen_options))
        people = [seat for seat, player in enumerate(self._players) if not player.robot]
        asks = self._game.youngest_starts and len(people) > 1
        self._go(self._youngest if asks else partial(self._how_to, people[0]))

    def _youngest(self) -> Screen:
        choices = [
            Choice(f"first-{seat}", self._link(partial(self._how_to, seat)), seat_button(p.place))
            for seat, p in enumerate(self._players)
            if not p.robot
        ]
        data = {"players": [player.shown() for player in self._players]}
        return Screen("youngest", data, [*choices, back(self._link(self._seats))])

    def _how_to(self, first: int) -> Screen:
        options = self._chosen_options
        choices = [back(self._link(self._seats)), Choice("ready", partial(self._start, first))]
        return Screen("how-to", {"game_id": self._game.id, "options": options}, choices, "ready")

    def _start(self, first: int) -> None:
        self._starter.start(self._game, self._players, self._chosen_options, first)
        if self._turn:
            self._plans.finish_turn(self._turn.id)


def _described(game: Game[Any]) -> dict[str, Any]:
    return {"id": game.id, "title": game.title, "seats": (game.seats[0], game.seats[-1])}
