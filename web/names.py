"""Names on the teacher's pages, which one switch turns into initials for a projector."""

import re

from flask import session

_INITIAL = re.compile(r"(?<![\w’'])\w")


def named(name: str) -> str:
    """A child's name as this browser should show it. Templates use it as a filter."""
    if not session.get("initials"):
        return name
    return "".join(f"{letter.upper()}." for letter in _INITIAL.findall(name)) or "?"
