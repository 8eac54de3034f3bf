"""Reads the dice and playing cards in one still picture."""

from vision.reading import Expect, Image, Reading


class Reader:
    """Loads the models once, then reads any number of pictures."""

    def read(self, image: Image, expect: Expect | None = None) -> Reading:
        """Find the dice and the cards, or only the kind that `expect` names."""
        # No model is trained yet, so every picture is in doubt.
        return Reading(sure=False)
