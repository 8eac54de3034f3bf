"""Watches the frame stream, and reads the tray once each time it comes to rest."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum

from vision.agreement import agree, consensus
from vision.arrivals import Arrivals, TrayAtRest, trace_arrivals
from vision.hands import is_new_scene, shows_hand
from vision.landing import have_gone, is_elsewhere
from vision.motion import Array, Stillness, Thumbnail, is_lit_differently
from vision.reading import Image, Reading

_SECONDS_BEFORE_READING = 0.06
_SECONDS_BETWEEN_READINGS = 0.06
_SECONDS_BETWEEN_IDLE_FRAMES = 0.05
_SECONDS_BETWEEN_CHECKS = 0.5
_SECONDS_A_HAND_LINGERS = 0.15
_SECONDS_UNTIL_SCENERY = 6.0
_READINGS_TO_AGREE = 3
_READINGS_OF_A_THROW = 2
_MOST_READINGS = 5
_FRAMES_REMEMBERED = 90  # From the start of a movement, and as many again from its end.


class TrayState(StrEnum):
    """What is going on in the tray."""

    EMPTY = "empty"
    MOVING = "moving"
    HAND = "hand"
    STILL = "still"


@dataclass(frozen=True)
class Sighting:
    """The tray's state, and what lies in it when it is still.

    `arrivals`: what was seen of the dice on their way, since the tray was last at rest.
    `may_hide_dice`: no dice are found, but the last ones were not seen to have gone.
    `first`: the tray is at rest for the first time since the camera was opened.
    `image`: the frame that was read.
    """

    state: TrayState
    reading: Reading = field(default_factory=Reading)
    arrivals: Arrivals = field(default_factory=Arrivals)
    may_hide_dice: bool = False
    first: bool = False
    image: Image | None = field(default=None, compare=False, repr=False)


@dataclass
class _Lull:
    """A stretch of frames in which nothing moves."""

    stillness: Stillness
    since: float
    next_look: float
    readings: list[Reading] = field(default_factory=list)
    traced: tuple[Reading, Arrivals] | None = None
    settled: bool = False
    doubted: Thumbnail | None = None


class Watcher:
    """Turns one camera's frames into sightings. `read` is only called on still frames."""

    def __init__(self, read: Callable[[Image], Reading]) -> None:
        self._read = read
        self._lull: _Lull | None = None
        self._recent: list[Array] = []
        self._without_hands: Thumbnail | None = None
        self._looked_at = self._hand_seen_at = -math.inf
        self._last_at_rest: Reading | None = None
        self._last_dice: TrayAtRest | None = None
        self._has_cut = self._was_dark = False
        self._reported: Sighting | None = None

    @property
    def settled(self) -> bool:
        """Whether the latest frame is at rest, and has been reported as empty or still."""
        return self._lull is not None and self._lull.settled

    def see(self, image: Image, at: float) -> Sighting | None:
        """Take the frame shown `at` so many seconds. Returns `None` when nothing has changed."""
        if self.settled and 0 < at - self._looked_at < _SECONDS_BETWEEN_IDLE_FRAMES:
            return None
        self._looked_at = at
        now = Thumbnail(image)
        lull = self._lull
        if lull is None or at < lull.since or not lull.stillness.holds(now):
            sighting: Sighting | None = self._stir(now, at)
        elif at < lull.next_look:
            sighting = None
        elif lull.settled:
            sighting = self._follow_light(lull, now, at)
        else:
            sighting = self._examine(lull, image, now, at)
        if sighting is None or sighting == self._reported:
            return None
        self._reported = sighting
        return sighting

    def _stir(self, now: Thumbnail, at: float) -> Sighting:
        if self._starts_afresh(now):
            self._remember(now)
            self._has_cut = True
        else:
            self._recent.append(now.colour)
            del self._recent[_FRAMES_REMEMBERED:-_FRAMES_REMEMBERED]
        self._was_dark |= now.is_dark
        self._lull = _Lull(Stillness(now), since=at, next_look=at + _SECONDS_BEFORE_READING)
        if self._shows_hand(now, Reading()):
            self._hand_seen_at = at
        # A quick hand is lost in a frame here and there, which should not make the prompt blink.
        lingering = 0 <= at - self._hand_seen_at < _SECONDS_A_HAND_LINGERS
        return Sighting(TrayState.HAND if lingering else TrayState.MOVING)

    def _starts_afresh(self, now: Thumbnail) -> bool:
        before = self._without_hands
        if before is None or before.is_dark or before.frame_shape != now.frame_shape:
            return True
        # A hand that goes on to cover the lens is not a new scene.
        latest = self._recent[-1] if self._recent else before.colour
        return self._reported != Sighting(TrayState.HAND) and is_new_scene(now.colour, latest)

    def _follow_light(self, lull: _Lull, now: Thumbnail, at: float) -> Sighting | None:
        """Keep the picture of the tray up to date, or start over if there is reason to."""
        # A doubt may have come from a shadow or glare that has gone without anything moving.
        second_chance = lull.doubted is not None and is_lit_differently(now, lull.doubted)
        if second_chance or self._shows_hand(now, Reading()):
            return self._stir(now, at)
        self._remember(now)
        lull.next_look = at + _SECONDS_BETWEEN_CHECKS
        return None

    def _examine(self, lull: _Lull, image: Image, now: Thumbnail, at: float) -> Sighting | None:
        # One reading is needed even under a hand, which may turn out to be a card at the edge.
        if not lull.readings:
            lull.readings.append(self._look(image, now))
            self._arrivals(lull, lull.readings[0], now)  # There is time to spare now.
            lull.next_look = at + _SECONDS_BETWEEN_READINGS
            return None
        hand = self._shows_hand(now, lull.readings[-1])
        if hand and at - lull.since < _SECONDS_UNTIL_SCENERY:
            lull.next_look = at + _SECONDS_BETWEEN_CHECKS
            return Sighting(TrayState.HAND)
        lull.readings.append(self._look(image, now))
        lull.next_look = at + _SECONDS_BETWEEN_READINGS
        latest = lull.readings[-_READINGS_TO_AGREE:]
        enough = len(latest) == _READINGS_TO_AGREE or self._is_plain_throw(lull, now)
        agreed = enough and agree(latest)
        if not agreed and len(lull.readings) < _MOST_READINGS:
            return None
        reading = consensus(latest)
        arrivals = self._arrivals(lull, reading, now)
        # What lies so still for so long is a book or a moved tray, but may be hiding something.
        if hand and self._may_be_covered(reading):
            reading = reading.doubted()
        lull.settled = True
        lull.doubted = None if reading.sure else now
        lull.next_look = at + _SECONDS_BETWEEN_CHECKS
        return replace(self._come_to_rest(now, reading), arrivals=arrivals, image=image)

    def _is_plain_throw(self, lull: _Lull, now: Thumbnail) -> bool:
        """Whether dice were seen to fly and are surely read, so that the roll need not wait."""
        return (
            len(lull.readings) == _READINGS_OF_A_THROW
            and all(reading.sure and not reading.all_cards for reading in lull.readings)
            and self._arrivals(lull, lull.readings[0], now).show_flight
        )

    def _arrivals(self, lull: _Lull, reading: Reading, now: Thumbnail) -> Arrivals:
        if lull.traced is None or not agree([lull.traced[0], reading]):
            assert self._without_hands is not None
            earlier = [self._without_hands.colour, *self._recent]
            arrivals = trace_arrivals(TrayAtRest(reading, now), earlier, self._last_dice)
            if self._was_dark and not arrivals.show_flight:  # Covering the lens hides a hand.
                arrivals = replace(arrivals, handled=tuple(die.centre for die in reading.dice))
            lull.traced = reading, arrivals
        return lull.traced[1]

    def _look(self, image: Image, now: Thumbnail) -> Reading:
        # In the dark nothing is found, which must not pass for an empty tray.
        return Reading(sure=False) if now.is_dark else self._read(image)

    def _shows_hand(self, now: Thumbnail, found: Reading) -> bool:
        return self._without_hands is not None and shows_hand(now, self._without_hands, found)

    def _may_be_covered(self, reading: Reading) -> bool:
        before = self._last_at_rest or Reading()
        return (
            len(reading.dice) < len(before.dice)
            or len(reading.cards) < len(before.cards)
            or len(reading.deck_cards) < len(before.deck_cards)
        )

    def _come_to_rest(self, now: Thumbnail, reading: Reading) -> Sighting:
        sighting = Sighting(
            TrayState.EMPTY if reading == Reading() else TrayState.STILL,
            reading,
            may_hide_dice=not reading.dice and reading.sure and not self._have_dice_gone(now),
            first=self._last_at_rest is None,
        )
        if reading.dice:
            self._last_dice = TrayAtRest(reading, now)
        elif reading.sure and not sighting.may_hide_dice:
            self._last_dice = None
        if reading.dice or reading.sure:
            self._was_dark = False
        self._last_at_rest, self._has_cut = reading, False
        self._remember(now)
        return sighting

    def _have_dice_gone(self, now: Thumbnail) -> bool:
        if self._last_dice is None:
            return True
        found, seen = self._last_dice.found, self._last_dice.picture
        return (self._has_cut and is_elsewhere(now, seen)) or have_gone(found, seen, now)

    def _remember(self, tray: Thumbnail) -> None:
        self._without_hands = tray
        self._recent.clear()
