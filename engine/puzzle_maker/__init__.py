"""Puzzle Maker: build a row from all your cards, and have your neighbour find it again."""

from engine.puzzle_maker.game import PuzzleMaker

__all__ = ["PuzzleMaker"]
