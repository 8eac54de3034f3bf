"""Arithmetic and the rules of the games. Pure: no I/O, no clock and no global randomness."""

from engine.arithmetic.puzzle import Puzzle
from engine.arithmetic.verdict import check
from engine.game import Setup
from engine.moves import IllegalMoveError, Move
from engine.options import SetupError
from engine.registry import GAMES

__all__ = ["GAMES", "IllegalMoveError", "Move", "Puzzle", "Setup", "SetupError", "check"]
