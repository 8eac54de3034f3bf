"""Renders scenes of dice and cards, and trains the networks in `vision/models` on them."""
