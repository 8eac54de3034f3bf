"""A rendered tray that stands in for the lens."""

from hardware.simulated.tray import SimulatedTray

__all__ = ["SimulatedTray"]
