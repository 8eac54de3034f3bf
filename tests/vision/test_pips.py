import numpy as np
import pytest

from vision.pips import is_legal, pips_in

CORNERS = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
FACES = [
    [(0, 0)],
    [(-1, -1), (1, 1)],
    [(-1, -1), (0, 0), (1, 1)],
    CORNERS,
    [*CORNERS, (0, 0)],
    [*CORNERS, (-1, 0), (1, 0)],
]


def seen(layout, angle=0.0, foreshortening=1.0):
    cos, sin = np.cos(angle), np.sin(angle)
    pips = np.reshape(layout, (-1, 2)) * 0.26 @ [(cos, sin), (-sin, cos)] * (1, foreshortening)
    return pips.astype(np.float32)


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize(("angle", "foreshortening"), [(0, 1), (0.6, 1), (2, 0.75)])
def test_every_face_is_legal_from_any_side(face, angle, foreshortening):
    assert is_legal(seen(face, angle, foreshortening))


@pytest.mark.parametrize(
    "layout",
    [
        pytest.param([], id="no pips"),
        pytest.param([(1, 1)], id="half a two"),
        pytest.param([(0, 0), (1, 1)], id="a three with an end lost"),
        pytest.param(CORNERS[:3], id="a four with a corner lost"),
        pytest.param([*CORNERS[:3], (0, 0)], id="a five with a corner lost"),
        pytest.param([*CORNERS, (1, 0)], id="a six with a side lost"),
        pytest.param([(-1.5, 0), (-0.5, 0), (0.5, 0), (1.5, 0)], id="a row"),
        pytest.param([*FACES[5], (0, 0)], id="a six and a glint"),
    ],
)
def test_other_patterns_are_not(layout):
    assert not is_legal(seen(layout))


def test_peaks_are_placed_between_cells_and_faint_ones_ignored():
    chances = np.zeros((8, 8), np.float32)
    chances[2, 4:6] = 0.9, 0.3
    chances[6, 1] = 0.2
    assert pips_in(chances).tolist() == [[pytest.approx(4.25), 2]]
