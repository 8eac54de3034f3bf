"""Positions: cover one of four cards at a time, until the four on top make 100."""

from engine.positions.game import Positions

__all__ = ["Positions"]
