"""Ups & Downs: add to your own sum, and take away from everyone else's."""

from engine.ups_and_downs.game import UpsAndDowns

__all__ = ["UpsAndDowns"]
