"""Frames in, readings out. Knows no game."""
