import pytest

from vision.reading import Die, Reading
from vision.rolls import RollTracker
from vision.watcher import Sighting, TrayState

EMPTY = Sighting(TrayState.EMPTY)
MOVING = Sighting(TrayState.MOVING)
HAND = Sighting(TrayState.HAND)
DARK = Sighting(TrayState.STILL, Reading(sure=False))


def die(value, x, y, sure=True):
    return Die(value, (x, y), 50, sure)


def still(*dice, sure=True, **evidence):
    return Sighting(TrayState.STILL, Reading(dice, sure=sure), **evidence)


THREE, FIVE, SIX = die(3, 100, 100), die(5, 300, 120), die(6, 200, 300)
ROLL = still(THREE, FIVE, SIX)
ELSEWHERE = (die(3, 600, 400), die(5, 450, 90), die(6, 520, 250))


def after(*sightings):
    """A tracker that has spent `ROLL`, and then seen these."""
    tracker = RollTracker()
    tracker.see(EMPTY)
    tracker.see(ROLL)
    tracker.spend()
    for sighting in sightings:
        tracker.see(sighting)
    return tracker


NEW = {
    "the same again after an empty tray": [EMPTY, ROLL],
    "the same values, all moved": [HAND, still(*ELSEWHERE)],
    "other values in the same places": [
        still(die(1, 100, 100), die(2, 300, 120), die(4, 200, 300))
    ],
    "one landed near its like": [still(die(3, 125, 110), *ELSEWHERE[1:])],
    "one landed exactly on its like": [still(THREE, *ELSEWHERE[1:], landed=True)],
    "thrown one at a time": [still(ELSEWHERE[0], FIVE, SIX), still(*ELSEWHERE)],
    "a missing die added": [still(*ELSEWHERE[:2]), HAND, still(*ELSEWHERE[:2], SIX)],
    "a doubtful die put right": [
        still(*ELSEWHERE[:2], die(4, 520, 250, sure=False), sure=False),
        HAND,
        still(*ELSEWHERE),
    ],
    "thrown as the camera came back": [still(*ELSEWHERE, first=True, landed=True)],
}
NOT_NEW = {
    "nothing": [],
    "a hand passing": [MOVING, HAND, MOVING, ROLL],
    "a nudge": [MOVING, still(die(3, 120, 110), FIVE, SIX)],
    "a big nudge of all but one": [still(THREE, *ELSEWHERE[1:])],
    "all but one thrown again": [still(THREE), still(THREE, die(1, 500, 90), die(2, 400, 400))],
    "one knocked over": [still(die(4, 130, 100), FIVE, SIX)],
    "all jiggled": [still(die(3, 125, 100), die(5, 300, 95), die(6, 180, 320))],
    "many small nudges": [
        still(die(3, 100 + step, 100), die(5, 300, 120 + step), die(6, 200 - step, 300))
        for step in (30, 60, 90, 120)
    ],
    "the tray slid": [still(die(3, 200, 150), die(5, 400, 170), die(6, 300, 350), landed=True)],
    "the lights off and on": [DARK, ROLL],
    "dice lost in a shadow by turns": [still(THREE, sure=False), still(FIVE, THREE), ROLL],
    "all in doubt": [still(die(2, 100, 100, sure=False), sure=False), still(FIVE, SIX)],
    "moved while the camera was off": [still(*ELSEWHERE, first=True)],
    "the camera back in the dark": [
        Sighting(TrayState.STILL, Reading(sure=False), first=True),
        still(*ELSEWHERE),
    ],
    "an empty tray": [EMPTY],
    "a new roll, under a hand": [still(*ELSEWHERE), HAND],
    "a new roll, moving again": [still(*ELSEWHERE), MOVING],
}


@pytest.mark.parametrize("story", NEW)
def test_a_new_roll(story):
    assert after(*NEW[story]).is_new


@pytest.mark.parametrize("story", NOT_NEW)
def test_not_a_new_roll(story):
    assert not after(*NOT_NEW[story]).is_new


def test_dice_lying_there_at_the_start_are_not_new():
    tracker = RollTracker()
    tracker.spend()
    tracker.see(ROLL)
    assert not tracker.is_new
    tracker.see(still(*ELSEWHERE))
    assert tracker.is_new


def test_dice_moved_about_before_they_are_spent_are_spent_where_they_lie():
    tracker = after(still(*ELSEWHERE))
    tracker.spend()
    assert not tracker.is_new


@pytest.mark.parametrize(("next_at_rest", "new"), [(still(*ELSEWHERE), False), (ROLL, True)])
def test_spending_under_a_hand_uses_the_dice_as_they_last_lay(next_at_rest, new):
    tracker = after(still(*ELSEWHERE), HAND)
    tracker.spend()
    tracker.see(next_at_rest)
    assert tracker.is_new == new
