"""Exact arithmetic: reading a child's equation, judging it, solving a roll and hinting at it."""
