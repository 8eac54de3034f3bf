"""The games. Listing one here puts it on the home screen and through the shared checks."""

from collections.abc import Mapping
from typing import Any

from engine.game import Game
from engine.positions import Positions
from engine.practice import Practice
from engine.puzzle_maker import PuzzleMaker
from engine.races import Elimination, Survivor, Unite
from engine.secrets_out import SecretsOut
from engine.ups_and_downs import UpsAndDowns

_IN_ORDER: list[Game[Any]] = [
    SecretsOut(),
    PuzzleMaker(),
    Elimination(),
    Survivor(),
    Unite(),
    Positions(),
    UpsAndDowns(),
    Practice(),
]

GAMES: Mapping[str, Game[Any]] = {game.id: game for game in _IN_ORDER}
