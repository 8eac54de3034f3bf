"""Lists the cameras, and opens the one that the settings name."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from hardware.cameras.attached import find_again, find_webcam, list_webcams
from hardware.cameras.base import Camera, CameraError
from hardware.cameras.photographs import PHOTO_SUFFIXES, Photographs
from hardware.cameras.pi import NoPiCameraError, PiCamera
from hardware.cameras.process import CameraProcess
from hardware.cameras.settings import CameraSettings
from hardware.cameras.video import Video
from hardware.cameras.webcam import Webcam

_PI_KEY = "pi"
_SECONDS_BETWEEN_LISTS = 10.0  # On macOS and Windows, each takes a new process.
_ONLY_BUILT_IN = (
    "This computer's own camera is left off, as it may face the children: plug in a webcam, "
    "or choose a camera on the teacher's Camera page."
)


def is_raspberry_pi() -> bool:
    return bool(find_spec("picamera2"))


def list_cameras() -> dict[str, str]:
    """Name the cameras by their keys, in the order in which "auto" tries them.

    A Pi's own camera is always listed, since only opening it shows whether it is there.
    """
    own = {_PI_KEY: "Raspberry Pi camera"} if is_raspberry_pi() else {}
    webcams = list_webcams()
    return own | {webcam.key_among(webcams): webcam.name for webcam in webcams}


def open_camera(settings: CameraSettings) -> Camera:
    """Open the camera that the settings name, or raise `CameraError`. Never a simulated one.

    A live camera takes some seconds to open, so call this off the station's own thread.
    """
    opener: Callable[[], Camera]
    match settings.source:
        case "none":
            raise CameraError("The camera is switched off in the settings.")
        case "pi":
            opener = partial(PiCamera, settings)
        case "auto" if settings.chosen:
            opener = partial(_chosen_camera, settings)
        case "auto" if is_raspberry_pi():
            opener = partial(_pi_camera_or_webcam, settings)
        case "auto" | "webcam":
            opener = partial(Webcam, _likeliest_webcam(settings), settings)
        case int(number):
            opener = partial(Webcam, number, settings)
        case str(path) if path.startswith("/dev/") and not path.startswith("/dev/shm/"):
            if not Path(path).exists():
                raise CameraError(f"There is no webcam at {path}: check that it is plugged in.")
            opener = partial(Webcam, path, settings)
        case path:
            return _open_recording(Path(path), settings)
    return CameraProcess(opener, settings.picture_width)


def _likeliest_webcam(settings: CameraSettings) -> str | int:
    if (webcam := find_webcam()) is None:
        raise CameraError("No camera was found: plug in a webcam.", _SECONDS_BETWEEN_LISTS)
    if webcam.is_built_in and settings.source == "auto":
        raise CameraError(_ONLY_BUILT_IN, _SECONDS_BETWEEN_LISTS)
    return webcam.device


def _chosen_camera(settings: CameraSettings) -> Camera:
    if settings.chosen == _PI_KEY:
        return PiCamera(settings)
    return Webcam(find_again(settings.chosen), settings)


def _pi_camera_or_webcam(settings: CameraSettings) -> Camera:
    try:
        return PiCamera(settings)
    except NoPiCameraError as error:
        if (webcam := find_webcam()) is None:
            raise NoPiCameraError(f"{error} Or plug in a webcam.") from error
    return Webcam(webcam.device, settings)


def _open_recording(path: Path, settings: CameraSettings) -> Camera:
    try:
        if not (path.is_dir() or path.is_file()):
            raise CameraError(f"The camera is set to {path}, but there is no such file or folder.")
        if path.is_dir() or path.suffix.lower() in PHOTO_SUFFIXES:
            return Photographs(path, settings)
        return Video(path, settings)
    except OSError as error:
        raise CameraError(f"This cannot be opened ({error.strerror}): {path}") from error
