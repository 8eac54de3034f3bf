"""What a rendered scene really holds. Places and lengths are in the scene's pixels."""

from dataclasses import dataclass, field

from vision.crops import Floats, Quad


@dataclass(frozen=True)
class TrueDie:
    """A die with pips. Its base appears `lean` widths from its top."""

    value: int
    face: Quad
    pips: Floats
    lean: Floats


@dataclass(frozen=True)
class TrueNumeral:
    """What is on one face in view. `text` is None for a sign, and `normal` is seen from above."""

    text: str | None
    centre: Floats
    size: float
    normal: Floats
    up: Floats
    marked: bool


@dataclass(frozen=True)
class TrueSolid:
    """A die with numerals or, with no `kind`, something like a die, such as half a domino."""

    kind: str | None
    face: Quad
    """A square of the same area, or a cube's top."""
    numerals: tuple[TrueNumeral, ...] = ()


@dataclass(frozen=True)
class TrueCard:
    """A playing card."""

    rank: str
    corners: Quad


@dataclass
class Scene:
    """A photograph, and the truth about it. Later cards lie on earlier ones, and dice on both."""

    jpeg: bytes = b""
    dice: list[TrueDie] = field(default_factory=list)
    solids: list[TrueSolid] = field(default_factory=list)
    cards: list[TrueCard] = field(default_factory=list)
    things: list[Quad] = field(default_factory=list)
    """Loose objects that are nothing like dice, such as coins."""
    decoys: list[Quad] = field(default_factory=list)

    @property
    def faces(self) -> list[Quad]:
        return [die.face for die in self.dice] + [solid.face for solid in self.solids]
