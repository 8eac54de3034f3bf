"""Secret's Out: make a total from the dice, and whoever hides that card must show it."""

from engine.secrets_out.game import SecretsOut

__all__ = ["SecretsOut"]
