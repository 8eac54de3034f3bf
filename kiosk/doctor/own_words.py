"""Takes whatever a person typed out of a message, by finding its wording in MathTray's source.

    There is no webcam at /home/ada/cam: check…  ->  There is no webcam at …: check…

What comes out is copied from the source and never from the message, so it cannot hold a name.
"""

import ast
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]

_PACKAGES = ("hardware", "kiosk", "web")
_GAP = "…"
_GAPS = re.compile(rf"{_GAP}|%[.\d]*[sdrf]|\{{\w*\}}")
_FEWEST_WORDS = 3  # A child's name could happen to be a shorter string.


class OwnWords:
    def of(self, message: str) -> str:
        """The fullest wording that fits the message, or a gap if none does."""
        fitting = (pieces for pieces in self._wordings if _fits(pieces, message))
        return _GAP.join(next(fitting, ("", "")))

    @cached_property
    def _wordings(self) -> list[tuple[str, ...]]:
        """Each as the pieces between its gaps, the longest first."""
        files = (file for package in _PACKAGES for file in (SOURCE / package).rglob("*.py"))
        texts = {text for file in files for text in _strings_in(file)}
        wordings = (tuple(_GAPS.split(text)) for text in sorted(texts))
        kept = (pieces for pieces in wordings if _count_words(pieces) >= _FEWEST_WORDS)
        return sorted(kept, key=lambda pieces: -sum(map(len, pieces)))


def _strings_in(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):  # A failing card is when a bundle is most wanted.
        return
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.JoinedStr(parts):
                yield "".join(str(p.value) if isinstance(p, ast.Constant) else _GAP for p in parts)


def _count_words(pieces: tuple[str, ...]) -> int:
    return len(re.findall(r"\w+", " ".join(pieces)))


def _fits(pieces: tuple[str, ...], message: str) -> bool:
    for piece in filter(None, pieces):
        _, found, message = message.partition(piece)
        if not found:
            return False
    return True
