"""Synthesises the display's sounds: `python tools/make_sounds.py` rewrites `web/static/sounds`."""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22_050
FOLDER = Path(__file__).parents[1] / "web" / "static" / "sounds"

# Each note is (seconds from the start, MIDI pitch, seconds that it rings).
SOUNDS = {
    "roll": [(0, 79, 0.06), (0.06, 74, 0.06), (0.13, 84, 0.18)],
    "right": [(0, 76, 0.25), (0.1, 81, 0.45)],
    "again": [(0, 67, 0.3), (0.18, 69, 0.45)],  # It rises like a question: never a buzz.
    "reveal": [(0, 72, 0.2), (0.08, 76, 0.2), (0.16, 79, 0.2), (0.24, 84, 0.5)],
    "turn": [(0, 72, 0.2), (0.12, 79, 0.35)],
    "win": [
        *[(0.14 * beat, pitch, 0.3) for beat, pitch in enumerate([72, 76, 79, 84, 79])],
        *[(0.75, pitch, 1.0) for pitch in (76, 79, 84, 88)],
    ],
}


def marimba(pitch: int, seconds: float) -> NDArray[np.float64]:
    time = np.arange(int(RATE * seconds)) / RATE
    phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * time
    tone = np.sin(phase) + 0.25 * np.sin(4 * phase) * np.exp(-30 * time)
    return np.asarray(tone * np.minimum(1, time / 0.004) * np.exp(-5 * time / seconds))


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, notes in SOUNDS.items():
        mix = np.zeros(int(RATE * max(start + seconds for start, _, seconds in notes)) + 2)
        for start, pitch, seconds in notes:
            note = marimba(pitch, seconds)
            mix[int(RATE * start) :][: len(note)] += note
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((mix / np.abs(mix).max() * 18_000).astype("<i2").tobytes())


if __name__ == "__main__":
    main()
