"""The games. Listing one here puts it on the home screen and through the shared checks."""

from collections.abc import Mapping
from typing import Any

from engine.game import Game
from engine.secrets_out import SecretsOut

GAMES: Mapping[str, Game[Any]] = {game.id: game for game in [SecretsOut()]}
