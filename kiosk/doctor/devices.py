"""Examines the camera, the panel, and the settings that describe them."""

from collections.abc import Iterator, Sequence

from hardware.panel import Button
from hardware.vitals import Vitals
from kiosk.camera.feed import STARTING
from kiosk.camera.setup import CameraSetup, NoPictureError
from kiosk.doctor.findings import Finding, Part, fine, problem, skipped
from kiosk.model.players import SHAPES
from kiosk.panel.manager import PanelManager
from kiosk.settings.schema import Settings
from kiosk.ui.screen import SEAT_BUTTONS

_FLAWS = {
    "dark": ("Too dark.", "Take anything off the lens, and switch on a light."),
    "glare": ("Glare.", "Move the tray or the lamp until the bright patch goes."),
    "blurred": ("Blurred.", "Wipe the lens, check the camera’s height, and lock the focus again."),
    "moved": ("The camera or the tray has moved.", "Put it back, or mark the tray under Camera."),
}
_BUTTON_FAULTS = {
    "stuck": ("is stuck down", "Free it, and look for two of its wires touching."),
    "chattering": ("is pressing itself", "Push its wires home at both ends, or replace it."),
}


def camera(trouble: str | None, settings: Settings, *, is_guessed: bool = False) -> Finding:
    if trouble is None and is_guessed:
        summary = "No camera has been chosen, so this one may not be over the tray."
        return problem(Part.CAMERA, summary, advice="Choose it on the Camera page.")
    if trouble is None:
        return fine(Part.CAMERA, "Working.")
    if trouble == STARTING:
        return skipped(Part.CAMERA, "Starting.")
    if settings.camera.source == "none":
        return skipped(Part.CAMERA, "Switched off in the settings.")
    return problem(Part.CAMERA, quoted=trouble, advice="Children can enter rolls on the screen.")


def picture(camera_setup: CameraSetup) -> list[Finding]:
    try:
        return picture_with(camera_setup.report().flaws)
    except NoPictureError:
        return [skipped(Part.PICTURE, "The camera is giving no picture to check.")]


def picture_with(flaws: Sequence[str]) -> list[Finding]:
    found = [problem(Part.PICTURE, _FLAWS[flaw][0], advice=_FLAWS[flaw][1]) for flaw in flaws]
    return found or [fine(Part.PICTURE, "Bright and sharp enough, with no glare.")]


def panel(manager: PanelManager | None, vitals: Vitals) -> Iterator[Finding]:
    yield _pins(manager, vitals)
    if manager is None or not manager.is_working:
        yield skipped(Part.BUTTONS, "None. Use touch or a keyboard.")
        return
    summary = "Connected, and none is stuck."
    if absent := [_name_of(button) for button in Button if button not in manager.wiring.buttons]:
        summary += f" Not fitted: {', '.join(absent)}. To add one, use Check the buttons."
    yield fine(Part.BUTTONS, summary)
    for button, fault in manager.faults().items():
        state, advice = _BUTTON_FAULTS[fault]
        yield problem(Part.BUTTONS, f"The {_name_of(button)} button {state}.", advice=advice)


def settings_file(
    settings: Settings, mistakes: Sequence[str], at_start: Sequence[str] = ()
) -> list[Finding]:
    """Report on the settings file.

    `at_start` are the mistakes that a running station read, which may since have been mended.
    """
    advice = "A technician can correct it and restart the station. Until then, the default is used."
    found = [problem(Part.SETTINGS, quoted=mistake, advice=advice) for mistake in mistakes]
    if at_start and not found:
        summary = "settings.toml has been mended since the station read it."
        return [problem(Part.SETTINGS, summary, advice="Restart the station.")]
    return found or [fine(Part.SETTINGS, "No mistakes.", quoted=settings.encoding_notice or "")]


def _pins(manager: PanelManager | None, vitals: Vitals) -> Finding:
    if manager is None:
        return skipped(Part.GPIO, "The panel is switched off in the settings.")
    if manager.trouble is None:
        return fine(Part.GPIO, "The panel’s pins are open.")
    if not (vitals.pi_model or manager.is_working):
        return skipped(Part.GPIO, "This computer has no Raspberry Pi pins.")
    advice = "Touch and keys still work. If there is no panel, set panel.enabled to false."
    return problem(Part.GPIO, quoted=manager.trouble, advice=advice)


def _name_of(button: Button) -> str:
    if button in SEAT_BUTTONS:
        return SHAPES[SEAT_BUTTONS.index(button)].capitalize()
    return "OK" if button is Button.OK else button.capitalize()
