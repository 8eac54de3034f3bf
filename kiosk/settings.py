"""The settings file: the camera, how the panel is wired, and how the pages are reached."""

import difflib
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from hardware.cameras import CameraSettings
from hardware.panel import Button, Wiring
from kiosk.settings_file import SettingsError, brief, read_toml

__all__ = ["Settings", "SettingsError", "WebSettings", "load_settings"]

_NAMED_SOURCES = ("auto", "pi", "webcam", "none")
_PINS = range(2, 28)  # GPIO 0 and 1 belong to add-on boards' EEPROMs.
_PORTS = range(1, 65536)
_HOST_NAME = re.compile(r"(?:https?://)?([\w-]+(?:\.[\w-]+)*)\.?(?::\d+)?(?:/\S*)?")
_BUTTON_KEYS = {button: f"panel.buttons.{button}" for button in Button}
_LIGHT_KEYS = [f"panel.lights.seat{seat}" for seat in range(1, 7)]
_KEYS = [
    *(
        f"camera.{setting.name}"
        for setting in fields(CameraSettings)
        if setting.name != "lock_webcam"
    ),
    "panel.enabled",
    "panel.buzzer",
    *_BUTTON_KEYS.values(),
    *_LIGHT_KEYS,
    "web.names",
    "web.proxy_port",
]
_SECTIONS = {key.rpartition(".")[0] for key in _KEYS}


@dataclass(frozen=True)
class WebSettings:
    """The station's further host names, and the loopback port for a TLS proxy, if there is one."""

    names: tuple[str, ...] = ()
    proxy_port: int | None = None


@dataclass(frozen=True)
class Settings:
    """`wiring` is None when the panel is switched off."""

    camera: CameraSettings = field(default_factory=CameraSettings)
    wiring: Wiring | None = field(default_factory=Wiring)
    web: WebSettings = field(default_factory=WebSettings)


def load_settings(path: Path) -> Settings:
    """Read a settings file. A missing file or key means the default. Raises `SettingsError`."""
    try:
        given = dict(_flatten(read_toml(path)))
        panel_enabled = _flag(given, "panel.enabled", default=True)
        wiring = _wiring(given) if panel_enabled else None
        return Settings(_camera(given, path.parent), wiring, _web(given))
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from error


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value under its full name, such as `panel.buttons.ok`."""
    for name, value in table.items():
        key = prefix + name
        if key in _KEYS:
            yield key, value
        elif key not in _SECTIONS:
            raise _unknown(key, is_section=isinstance(value, dict))
        elif isinstance(value, dict):
            yield from _flatten(value, f"{key}.")
        else:
            raise SettingsError(f"{key} is a section, so write [{key}] on a line of its own.")


def _unknown(key: str, *, is_section: bool) -> SettingsError:
    known = sorted(_SECTIONS) if is_section else _KEYS
    name = key.rpartition(".")[2].lower()
    # A right name under the wrong heading is commoner than a misspelling.
    misplaced = [other for other in known if other.endswith(f".{name}")]
    guesses = misplaced or difflib.get_close_matches(key.lower(), known, n=1, cutoff=0.7)
    ending = f"; did you mean {' or '.join(guesses)}?" if guesses else "."
    return SettingsError(f"{brief(key)} is not a {'section' if is_section else 'setting'}{ending}")


def _camera(given: Mapping[str, Any], folder: Path) -> CameraSettings:
    usual = CameraSettings()
    return CameraSettings(
        source=_source(given.get("camera.source", usual.source), folder),
        picture_width=_number(given, "camera.picture_width", usual.picture_width, range(640, 2305)),
        focus_mm=_number(given, "camera.focus_mm", usual.focus_mm, range(50, 2001)),
        mains_hz=_number(given, "camera.mains_hz", usual.mains_hz, (50, 60)),
        lock_exposure=_flag(given, "camera.lock_exposure", usual.lock_exposure),
    )


def _source(value: object, folder: Path) -> str | int:
    """A path need not exist yet: its memory stick or webcam may be plugged in later."""
    text = str(value).strip()
    if type(value) in (int, str) and re.fullmatch("[0-9]{1,2}", text):
        return int(text)
    if not isinstance(value, str) or not text or re.search(r"[\0-\x1f]|://", text):
        wanted = '"auto", "pi", "webcam", "none", a webcam\'s number or a path'
        raise _wrong("camera.source", value, wanted)
    if text.lower() in _NAMED_SOURCES:
        return text.lower()
    try:
        path = folder.absolute() / Path(text).expanduser()
        guesses = difflib.get_close_matches(text.lower(), _NAMED_SOURCES, n=1, cutoff=0.7)
        if guesses and not path.exists():
            raise SettingsError(f'camera.source is "{text}"; did you mean "{guesses[0]}"?')
    except (OSError, RuntimeError) as error:
        raise _wrong("camera.source", value, "a path that can be opened") from error
    return str(path)


def _wiring(given: Mapping[str, Any]) -> Wiring:
    usual = Wiring()
    defaults = {
        **{key: usual.buttons[button] for button, key in _BUTTON_KEYS.items()},
        **dict(zip(_LIGHT_KEYS, usual.lights, strict=True)),
        "panel.buzzer": usual.buzzer,
    }
    pins = {key: _pin(key, given.get(key, default)) for key, default in defaults.items()}
    _refuse_shared_pins(pins, given)
    return Wiring(
        buttons={button: pin for button, key in _BUTTON_KEYS.items() if (pin := pins[key])},
        lights=tuple(pins[key] for key in _LIGHT_KEYS),
        buzzer=pins["panel.buzzer"],
    )


def _pin(key: str, value: object) -> int | None:
    if value is False:
        return None
    if type(value) is not int or value not in _PINS:
        wanted = f"a BCM pin number from {_PINS[0]} to {_PINS[-1]}, or false if it is not fitted"
        raise _wrong(key, value, wanted)
    return value


def _refuse_shared_pins(pins: Mapping[str, int | None], given: Collection[str]) -> None:
    owners: dict[int, str] = {}
    for key, pin in pins.items():
        if pin is not None and (owner := owners.setdefault(pin, key)) != key:
            first, second = (k if k in given else f"{k} (by default)" for k in (owner, key))
            raise SettingsError(
                f"{first} and {second} are both on pin {pin}, so move one or set it to false."
            )


def _web(given: Mapping[str, Any]) -> WebSettings:
    names = given.get("web.names", [])
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if not isinstance(names, list):
        raise _wrong("web.names", names, 'a list such as ["maths.school.example"]')
    port = given.get("web.proxy_port", False)
    if port is not False and (type(port) is not int or port not in _PORTS):
        raise _wrong("web.proxy_port", port, f"a port from 1 to {_PORTS[-1]}, or false")
    return WebSettings(tuple(map(_host_name, names)), port or None)


def _host_name(value: object) -> str:
    """As a browser sends it. A whole address, pasted in, will do."""
    if isinstance(value, str) and (match := _HOST_NAME.fullmatch(value.strip().lower())):
        with suppress(UnicodeError):
            return match[1].encode("idna").decode()
    raise _wrong("each of web.names", value, 'a name such as "maths.school.example"')


def _number(given: Mapping[str, Any], key: str, default: int, allowed: Collection[int]) -> int:
    value = given.get(key, default)
    if type(value) is not int or value not in allowed:
        if isinstance(allowed, range):
            raise _wrong(key, value, f"a whole number from {allowed[0]} to {allowed[-1]}")
        raise _wrong(key, value, " or ".join(map(str, allowed)))
    return value


def _flag(given: Mapping[str, Any], key: str, default: bool) -> bool:
    value = given.get(key, default)
    if not isinstance(value, bool):
        raise _wrong(key, value, "true or false")
    return value


def _wrong(key: str, value: object, wanted: str) -> SettingsError:
    if isinstance(value, str):
        found = f'the text "{brief(value)}"'
    elif isinstance(value, dict | list):
        found = "a section" if isinstance(value, dict) else "a list"
    else:
        found = brief(str(value).lower())
    return SettingsError(f"{key} must be {wanted}, not {found}.")
