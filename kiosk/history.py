"""Past and present games, in words for the teacher."""

from dataclasses import dataclass
from datetime import datetime

from engine import GAMES
from kiosk.players import Player
from kiosk.store.games import GameRecord, GameStore, MoveRecord, Source

_WORTH_A_LOOK = {"wrong": "mistake", "missed": "missed", "hinted": "hint"}


@dataclass(frozen=True)
class GameSummary:
    """`rules` lists what differs from the usual rules."""

    id: str
    title: str
    status: str
    started_at: datetime
    players: tuple[Player, ...]
    winners: tuple[Player, ...]
    rules: tuple[str, ...]


@dataclass(frozen=True)
class LogLine:
    """One move. `flag` is `mistake`, `hint`, `missed` (a card), `corrected` or empty."""

    text: str
    flag: str
    undone: bool


class History:
    def __init__(self, games: GameStore) -> None:
        self._games = games

    def games(self, limit: int, offset: int = 0) -> list[GameSummary]:
        """The newest first."""
        return [_summary(record) for record in self._games.games(limit=limit, offset=offset)]

    def game(self, game_id: str) -> tuple[GameSummary, list[LogLine]] | None:
        """A game and its log, which is made from public events and so shows no hidden card."""
        record = self._games.game(game_id)
        if record is None:
            return None
        moves = self._games.moves(game_id)
        return _summary(record), [_line(record, move) for move in moves if move.events]


def _summary(record: GameRecord) -> GameSummary:
    game = GAMES[record.game]
    rules = []
    for option in game.options:
        usual = option.switches(option.default)
        chosen = option.switches(record.options.get(option.name, option.default))
        for switch, usually in zip(chosen, usual, strict=True):
            if switch.shows != usually.shows:
                shown = (
                    switch.shows if isinstance(switch.shows, str) else ("no", "yes")[switch.shows]
                )
                rules.append(f"{switch.label}: {shown.lower()}")
    return GameSummary(
        id=record.id,
        title=game.title,
        status=record.status,
        started_at=record.started_at,
        players=record.players,
        winners=tuple(record.players[seat] for seat in record.winners),
        rules=tuple(rules),
    )


def _line(record: GameRecord, move: MoveRecord) -> LogLine:
    names = [player.name for player in record.players]
    text = " ".join(GAMES[record.game].describe(event, names) for event in move.events)
    flag = next((_WORTH_A_LOOK[e.kind] for e in move.events if e.kind in _WORTH_A_LOOK), "")
    if move.source is Source.CORRECTION:
        flag = "corrected"
    elif move.undone and flag == "mistake":
        flag = ""
    return LogLine(text, flag, move.undone)
