"""Tells a hand from the tray as it last lay, by shape and not by skin colour.

A hand is something solid and sharply outlined that reaches in from the edge of the picture.
"""

import cv2
import numpy as np

from vision.motion import Array, Thumbnail, local_contrast, shift_between, shifted
from vision.reading import Reading

_LEAST_COLOUR_CHANGE = 0.11
_NOISE = 8
_DEEPEST_SHADOW = 0.4
_FAINTEST_SHADOW = 0.85
_BRIGHTEST_GLOW = 1.25
_STRONGEST_CAST = 1.15
_SMALLEST_HAND = 0.012
_SHARP_OUTLINE = 0.1
_MOST_OF_THE_VIEW = 0.6
_FINGER = np.ones((5, 5), np.uint8)


def shows_hand(now: Thumbnail, clear: Thumbnail, found: Reading) -> bool:
    """Whether a hand has come in since `clear`. What was `found` is known not to be one."""
    known = _footprints(found, now)
    if not _reaches_in(now.colour, clear.colour, known):
        return False
    # A knocked tray or camera puts solid, sharp edges in new places too.
    realigned = shifted(clear.colour, shift_between(clear.detail, now.detail))
    return _reaches_in(now.colour, realigned, known)


def is_new_scene(now: Thumbnail, before: Thumbnail) -> bool:
    """Whether more changed from one frame to the next than any arm could cover."""
    if now.frame_shape != before.frame_shape:
        return True
    solid, _ = _changes(now.colour[::4, ::4], before.colour[::4, ::4])
    return bool(max(solid.mean(), _border(solid).mean()) > _MOST_OF_THE_VIEW)


def _reaches_in(now: Array, clear: Array, known: Array) -> bool:
    solid, shaded = _changes(now, clear)
    if solid.mean() > _MOST_OF_THE_VIEW:
        return True
    solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, _FINGER)
    # A grey sleeve on a grey table passes for shade, but still joins its hand to the edge.
    _, regions = cv2.connectedComponents(cv2.dilate(solid | shaded, _FINGER))
    from_edge = np.isin(regions, _border(regions))
    count, parts, sizes, _ = cv2.connectedComponentsWithStats(solid & from_edge & ~known)
    return any(
        _stands_out((parts == part).astype(np.uint8), now, clear)
        for part in range(1, count)
        if sizes[part, cv2.CC_STAT_AREA] >= _SMALLEST_HAND * solid.size
    )


def _changes(now: Array, before: Array) -> tuple[Array, Array]:
    """Masks of what has a new colour or brightness, and of what is only in shade."""
    seen: Array = now.astype(np.float32) + _NOISE
    expected: Array = before.astype(np.float32) + _NOISE
    gains = np.median((seen[::4, ::4] / expected[::4, ::4]).reshape(-1, 3), axis=0)
    gain = np.median(gains)
    expected = cv2.transform(
        expected, np.diag(np.clip(gains, gain / _STRONGEST_CAST, gain * _STRONGEST_CAST))
    )
    light = _dot(seen, expected) / _dot(expected, expected)
    tint = seen - expected * cv2.merge([light] * 3)
    allowed = _NOISE + _LEAST_COLOUR_CHANGE * np.sqrt(_dot(seen, seen))
    solid = (_dot(tint, tint) > allowed**2) | (light < _DEEPEST_SHADOW) | (light > _BRIGHTEST_GLOW)
    return solid.astype(np.uint8), (light < _FAINTEST_SHADOW).astype(np.uint8)


def _stands_out(part: Array, now: Array, clear: Array) -> bool:
    """Whether a part's outline is sharp and new: one that was sharper before is a thing gone."""
    outline = local_contrast(part) > 0
    if not outline.any():
        return True
    sharpness, earlier = (
        np.median(
            local_contrast(picture)[outline].max(axis=1) / (picture[outline].max(axis=1) + 24.0)
        )
        for picture in (now, clear)
    )
    return bool(sharpness > max(_SHARP_OUTLINE, earlier))


def _footprints(found: Reading, thumbnail: Thumbnail) -> Array:
    mask = np.zeros(thumbnail.detail.shape, np.uint8)
    for die in found.dice:
        x, y, width = (round(length * thumbnail.scale) for length in (*die.centre, die.width))
        cv2.circle(mask, (x, y), width, [1], cv2.FILLED)
    for card in found.cards:
        corners = np.array(card.corners) * thumbnail.scale
        cv2.fillConvexPoly(mask, corners.round().astype(np.int32), [1])
    return cv2.dilate(mask, _FINGER)


def _dot(one: Array, other: Array) -> Array:
    return cv2.transform(cv2.multiply(one, other), np.ones((1, 3)))


def _border(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
