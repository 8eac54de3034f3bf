"""The settings file: the camera, how the panel is wired, and how the pages are reached.

Teachers write it in whatever editor they have. What such editors do to a file is undone where
the meaning is plain, and anything else is refused by name.
"""

import codecs
import difflib
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from hardware.cameras import CameraSettings
from hardware.panel import Button, Wiring

__all__ = ["Settings", "SettingsError", "WebSettings", "load_settings"]

_LARGEST_FILE = 64 * 1024
_LONGEST_LINE = 2000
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


class SettingsError(Exception):
    """The settings file cannot be used. The message is one sentence that says where and why."""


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
        given = dict(_flatten(_parse(_decode(_read(path)))))
        panel_enabled = _flag(given, "panel.enabled", default=True)
        wiring = _wiring(given) if panel_enabled else None
        return Settings(_camera(given, path.parent), wiring, _web(given))
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from error


# From bytes on disk to TOML.

# A key and its quoted value. Word processors curl the quotes.
_QUOTED = re.compile(
    r"""^(?P<key>[ \t]*[\w.]+[ \t]*=[ \t]*)
        (?P<quote>["“”„\u2018’]) (?P<text>.*?) ["“”\u2018’]
        (?=[ \t]*(\#.*)?$)""",
    re.MULTILINE | re.VERBOSE,
)
_LIST = re.compile(r"^[ \t]*[\w.]+[ \t]*=[ \t]*\[[^\]]*\]", re.MULTILINE)
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("“”„\u2018’", '"'))
# The only escapes that make sense in a path. Any other backslash is a Windows separator.
_DELIBERATE_ESCAPE = re.compile(r"\\\\|\\u[0-9a-fA-F]{4}")


def _read(path: Path) -> bytes:
    try:
        if not path.exists():
            if (notepads := path.with_name(f"{path.name}.txt")).exists():
                raise SettingsError(f"it was saved as {notepads.name}, so take .txt off its name.")
            return b""
        if not path.is_file():
            raise SettingsError("it is not a file.")
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(f"it cannot be opened ({error.strerror}).") from error
    if len(data) > _LARGEST_FILE:
        raise SettingsError(f"it is over {_LARGEST_FILE // 1024} KB, too large to be settings.")
    return data


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")  # What Notepad calls ANSI.
    if "\0" in text or text.startswith("{\\rtf"):
        raise SettingsError("it is not plain text, so save it again as plain text in UTF-8.")
    return "\n".join(text.splitlines()).replace("\N{NO-BREAK SPACE}", " ")


def _parse(text: str) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > _LONGEST_LINE:
            raise SettingsError(f"line {number} is over {_LONGEST_LINE} characters long.")
    text = _LIST.sub(lambda match: match[0].translate(_STRAIGHT_QUOTES), text)
    try:
        return tomllib.loads(_QUOTED.sub(_mend_quoted, text) + "\n")
    except (ValueError, RecursionError) as error:
        raise SettingsError(_explain_syntax(str(error), text)) from error


def _mend_quoted(match: re.Match[str]) -> str:
    text = match["text"]
    if "\\" in _DELIBERATE_ESCAPE.sub("", text):
        text = text.replace("\\", "\\\\")
    return f'{match["key"]}"{text}"'


def _explain_syntax(complaint: str, text: str) -> str:
    where = re.search(r"at line (\d+)", complaint)
    if where is None:
        return "it ends in the middle of a value, so look for a missing quote or bracket."
    number = int(where[1])
    line = text.split("\n")[number - 1].strip()
    if "twice" in complaint or "overwrite" in complaint:
        advice = "repeats an earlier line's name, so keep only one of them"
    elif "=" in line:
        advice = 'needs a plain number, true, false or "text in quotes" after its ='
    else:
        advice = "should be a [section], a name = value, or a comment that starts with #"
    return f"line {number} ({_brief(line)}) {advice}."


# From TOML to settings.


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
    return SettingsError(f"{_brief(key)} is not a {'section' if is_section else 'setting'}{ending}")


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
        found = f'the text "{_brief(value)}"'
    elif isinstance(value, dict | list):
        found = "a section" if isinstance(value, dict) else "a list"
    else:
        found = _brief(str(value).lower())
    return SettingsError(f"{key} must be {wanted}, not {found}.")


def _brief(text: str) -> str:
    """Part of the file, made fit for a one-line message."""
    line = "".join(letter if letter.isprintable() else "?" for letter in text)
    return line if len(line) <= 60 else f"{line[:59]}…"
