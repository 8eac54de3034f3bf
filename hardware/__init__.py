"""Cameras, buttons, lights and the buzzer, each with real and simulated back ends."""

__all__: list[str] = []
