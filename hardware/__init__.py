"""Cameras, buttons, lights and the buzzer, each with real and simulated back ends."""
