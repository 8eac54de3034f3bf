"""The comparison that the other promises rest on can fail."""

import pytest

from tests.promises.kept import broken

PROMISED = {"total": 9, "reason": str, "rows": [{"points": int}]}


def test_a_mapping_may_gain_keys_at_any_depth():
    given = {"total": 9, "reason": "", "rows": [{"points": 5, "new": 1}], "new": 1}
    assert broken(PROMISED, given) == []


@pytest.mark.parametrize(
    ("change", "difference"),
    [
        ({"total": 8}, "/total is 8, not 9"),
        ({"total": 9.0}, "/total is 9.0, not 9"),
        ({"reason": None}, "/reason is None"),
        ({"rows": []}, "/rows is []"),
        ({"rows": [{}]}, "/rows/0/points is missing"),
        ({"rows": [{"points": True}]}, "/rows/0/points is True"),
    ],
)
def test_anything_else_is_named(change, difference):
    (found,) = broken(PROMISED, {"total": 9, "reason": "", "rows": [{"points": 5}]} | change)
    assert found.startswith(difference)
