"""The trained networks: how to run one, and what its outputs mean."""

from pathlib import Path

import cv2
import numpy as np

from vision.crops import Floats

MODELS = Path(__file__).parent / "models"

NUMBERS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
COURTS = ("J", "Q", "K")
RANKS = (*NUMBERS, *COURTS, "JOKER", "BACK")

# finder: maps with one cell for each STRIDE pixels.
STRIDE = 8
DIE_SCORE = 0
DIE_SHAPE = slice(1, 4)  # Offset to the centre in cells (x, y); log of the width in cells.
CARD_SCORE = 4
CARD_SHAPE = slice(5, 11)  # Offset (x, y); log width and height; cos and sin of twice the angle.
CARD_COVER = 11  # Whether the cell is part of any card, even a half-hidden one.
THING_SCORE = 12  # Anything loose that is as compact as a die. It shares DIE_SHAPE.
FINDER_MAPS = 13
DIE_WIDTHS = (9, 44)  # The sizes, in pixels, that it is taught to find.
CARD_WIDTHS = (22, 92)

# die: one vector. Lengths are in tenths of the window's width.
DIE_VALUE = slice(0, 9)  # No top face in the middle of the view, 1 to 6 pips, and then:
NUMBERED, UNKNOWN = 7, 8  # A die with numerals; a domino, or a die of some other sort.
DIE_PLACE = slice(9, 12)  # Offset of the face's centre (x, y); ten times the log of its scale.
DIE_LEAN = slice(12, 14)  # How far its base appears from its top (x, y), in widths.
DIE_PIPS = slice(14, None)  # A map of the top face's pips, PIP_MAP cells each way.
PIP_MAP = 24

# faces: one vector, about a die with numerals.
FACES = {
    "d6": tuple(map(str, range(1, 7))),
    "d8": tuple(map(str, range(1, 9))),
    "d10": tuple(map(str, range(11))),
    "d100": tuple(f"{tens}0" for tens in range(10)),
    "d12": tuple(map(str, range(1, 13))),
    "d20": tuple(map(str, range(1, 21))),
}
FACES_KIND = slice(0, len(FACES) + 1)  # Each of FACES, then anything else.
FACES_MAPS = slice(len(FACES) + 1, None)  # These maps, of FACE_MAP cells each way:
FACE_SCORE = 0  # Whether the middle of a numeral is here.
FACE_SHAPE = slice(1, 6)  # Offset in cells (x, y); log size in cells; the face's normal (x, y).
FACE_MAP = 12

# numeral: one vector, about one face at any turn.
NUMERALS = (*map(str, range(21)), *(f"{tens}0" for tens in (0, *range(3, 10))))
NUMERAL_TEXT = slice(0, len(NUMERALS) + 1)  # Each of NUMERALS, then anything else.
NUMERAL_MARKED = len(NUMERALS) + 1  # Whether a 6 or a 9 has a dot or a line.
NUMERAL_UP = slice(len(NUMERALS) + 2, len(NUMERALS) + 4)  # Which way its top is (x, y).

# card: one vector.
BODIES = ("NOTHING", *NUMBERS, "COURT", "JOKER", "BACK")
CARD_BODY = slice(0, len(BODIES))
CARD_CORNERS = slice(len(BODIES), len(BODIES) + 8)  # Offsets from where the window expects them.
CORNER_UNIT = 4.0  # Pixels of the window.

# index: one score for each of RANKS, where BACK stands for any corner with no legible index.


class Network:
    """One ONNX model. Not safe to share between threads.

    OpenCV replans it whenever its input changes in size or number.
    """

    def __init__(self, path: Path) -> None:
        # From memory, because OpenCV cannot open every path that Python can.
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))

    def __call__(self, planes: Floats) -> Floats:
        return np.asarray(self.each(planes[None])[0])

    def each(self, views: Floats) -> Floats:
        """Run on a stack of views, which is a fifth quicker than one at a time."""
        self._net.setInput(np.ascontiguousarray(views))
        return np.array(self._net.forward(), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max())
    return np.asarray(odds / odds.sum(), np.float32)
