"""How a picture file can fail to be read."""


class ImageError(ValueError):
    """A file cannot be read as a picture. The message names the cause."""
