"""Typed text, cut into numbers and signs."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from engine.arithmetic.expression import SPELLINGS

MAX_LENGTH = 200

_PIECE = re.compile(r"(?P<number>\d*[¼-¾⅐-⅞]|\d*\.\d+|\d+)|(?P<other>[^ \t\u00a0\u202f\u2009\r])")
_PUNCTUATION = {
    **dict.fromkeys("([", "("),
    **dict.fromkeys(")]", ")"),
    **dict.fromkeys(",;\n", ","),
    "=": "=",
}


class UnreadableError(ValueError):
    """The text is not an equation. The message tells a child why."""


@dataclass(frozen=True)
class Token:
    """`kind` is `number`, an operation, a round bracket, `=` or `,`."""

    kind: str
    text: str
    number: Fraction = Fraction(0)


def tokenise(text: str) -> list[Token]:
    """Raises `UnreadableError` for a character that has no place in an equation."""
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"That is too long. Use {MAX_LENGTH} characters or fewer.")
    tokens = []
    for piece in _PIECE.finditer(text.strip().removesuffix(".")):
        if piece["number"]:
            tokens.append(Token("number", piece[0], _number(piece[0])))
        elif kind := SPELLINGS.get(piece[0]) or _PUNCTUATION.get(piece[0]):
            tokens.append(Token(kind, piece[0]))
        else:
            shown = piece[0] if piece[0].isprintable() else ascii(piece[0])[1:-1]
            raise UnreadableError(f"I can't read “{shown}”. Use numbers and + − × ÷ =.")
    return tokens


def _number(text: str) -> Fraction:
    if text[-1].isdecimal():
        return Fraction(text)
    part = unicodedata.normalize("NFKC", text[-1]).replace("⁄", "/")
    return int(text[:-1] or 0) + Fraction(part)
