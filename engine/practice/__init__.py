"""Practice with no table: one child, a roll or a hand on the screen, and a target."""

from engine.practice.game import Practice

__all__ = ["Practice"]
