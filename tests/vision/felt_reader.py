"""A quick reader of the simulated tray alone, so that the watcher is tested without the models."""

import cv2
import numpy as np

from vision.reading import Card, Die, Reading


def read_felt(image):
    """Dice by counting the holes in pale squares. Every card is called a `BACK`."""
    blue, _, red = cv2.split(image)
    pale = cv2.min(blue, red)
    mask = (pale > 0.83 * max(cv2.blur(pale, (5, 5)).max(), 110)).astype(np.uint8)
    outlines, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    dice, cards = [], []
    for index, outline in enumerate(outlines):
        box = centre, sides, _ = cv2.minAreaRect(outline)
        if family[0, index, 3] >= 0 or min(sides) < 40:
            continue
        if min(sides) > 100:
            cards.append(Card("BACK", tuple(map(tuple, cv2.boxPoints(box).tolist())), sure=True))
            continue
        holes = np.flatnonzero(family[0, :, 3] == index)
        pips = sum(cv2.contourArea(outlines[hole]) > 40 for hole in holes)
        if pips:
            dice.append(Die(pips, centre, min(sides), sure=True))
    loose = (die for die in dice if not any(_is_on(card, die) for card in cards))
    return Reading(tuple(loose), tuple(cards))


def _is_on(card, die):
    return cv2.pointPolygonTest(np.float32(card.corners), die.centre, False) > 0
