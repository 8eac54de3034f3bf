"""Defines `mathtray watch`, which says what rolls the station would take from a recording."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

import click

from hardware.cameras import CameraError, CameraSettings, Frame
from hardware.cameras.opencv_log import silence_opencv
from hardware.cameras.video import recorded_frames
from kiosk.camera.recordings import Rest, Verdict, rests_in
from vision.reader import Reader

_VERDICTS: dict[Verdict, str] = {
    "roll": "a roll",
    "doubtful": "thrown, but not surely read",
    "placed": "no roll, as a die was set down or turned over",
    "not_rolled": "no roll, as not every die was newly thrown",
}
_NO_DICE = (
    "No dice were seen at rest. They must be well lit and in focus, and lie still for a second"
    " under a camera that is still too."
)
_FFMPEG_QUIET = "-8"


@click.command()
@click.argument("video", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a roll.")
def watch(video: Path, as_json: bool) -> None:
    """Find the rolls in a recording of the tray, as the station would."""
    # The decoder's own complaints would bury the message about a bad file.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", _FFMPEG_QUIET)
    silence_opencv()
    seconds = 0.0

    def timed_frames() -> Iterator[Frame]:
        nonlocal seconds
        for frame in recorded_frames(video, CameraSettings()):
            seconds = frame.at
            yield frame

    try:
        rests = rests_in(timed_frames(), Reader().read)
    except CameraError as error:
        raise click.ClickException(str(error)) from error
    rolls = [rest for rest in rests if rest.verdict == "roll"]
    if as_json:
        for roll in rolls:
            click.echo(json.dumps({"at": round(roll.at, 2), "dice": roll.values}))
    else:
        for rest in rests:
            click.echo(_in_words(rest))
        click.echo(f"Rolls taken: {len(rolls)}")
        click.echo(f"The recording ended at {seconds:.1f} s.", err=True)
    if not rests:
        click.echo(_NO_DICE, err=True)


def _in_words(rest: Rest) -> str:
    return f"{rest.at:.1f} s: dice {' '.join(map(str, rest.values))}: {_VERDICTS[rest.verdict]}"
