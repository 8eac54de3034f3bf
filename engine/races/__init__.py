"""The games in which all play at once, and race to claim the tray."""

from engine.races.elimination import Elimination
from engine.races.survivor import Survivor
from engine.races.unite import Unite

__all__ = ["Elimination", "Survivor", "Unite"]
