"""A simulated tray under a watcher, played frame by frame with no thread or clock."""

from hardware.simulated import SimulatedTray
from vision.rolls import RollTracker
from vision.watcher import Watcher


def values(sighting):
    return sorted(die.value for die in sighting.reading.dice)


def ranks(sighting):
    return sorted(card.rank for card in sighting.reading.cards)


def states(sightings):
    return [sighting.state for sighting in sightings]


class Table:
    """`lens` may be set to a function that alters each frame before the watcher sees it."""

    def __init__(self, read, seed=1):
        self.tray = SimulatedTray(seed, pace=lambda _: None)
        self.rolls = RollTracker()
        self.lens = lambda image: image
        self.reads = 0
        self._read = read
        self._camera = self.tray.open()
        self.restart_watcher()

    def restart_watcher(self):
        self.watcher = Watcher(self._counted_read)

    def watch(self, frames):
        """The sightings from so many frames, of which there are 15 a second."""
        sightings = []
        for _ in range(frames):
            frame = self._camera.read()
            if sighting := self.watcher.see(self.lens(frame.image), frame.at):
                self.rolls.see(sighting)
                sightings.append(sighting)
        return sightings

    def play(self):
        """The sightings until the tray's actions are over and the watcher has settled."""
        sightings = self.watch(1)
        while self.tray.busy:
            sightings += self.watch(1)
        for _ in range(10):
            if not self.watcher.settled:
                sightings += self.watch(1)
        assert self.watcher.settled
        return sightings

    def roll_and_spend(self, *dice):
        self.tray.roll(len(dice), dice)
        sighting = self.play()[-1]
        assert values(sighting) == sorted(dice)
        assert self.rolls.is_new
        self.rolls.spend()
        return sighting

    def _counted_read(self, image):
        self.reads += 1
        return self._read(image)
