"""Bring the catalogues up to date with the marked text, and list what is left to translate.

Usage: python tools/update_translations.py [CODE ...], where each CODE starts a new language.
"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
_TRANSLATIONS = ROOT / "web" / "translations"

# Which arguments of a call are words for children.
_MARKERS = {
    **dict.fromkeys(("sentence", "translatable", "gettext"), slice(0, 1)),
    **dict.fromkeys(("counted", "ngettext"), slice(0, 2)),
    **dict.fromkeys(("SetupError", "UnreadableError"), slice(0, 1)),
    **dict.fromkeys(("IllegalMoveError", "_FaultError", "Flag", "Count", "OneOf"), slice(1, 2)),
}


def marked_calls() -> Iterator[tuple[Path, str, list[ast.expr]]]:
    """Each call of a marker: its file, the marker's name and the arguments that hold words."""
    for package in ("engine", "kiosk", "web"):
        for path in sorted((ROOT / package).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_bytes())):
                match node:
                    case ast.Call(func=ast.Name(id=name)) if name in _MARKERS:
                        yield path, name, node.args[_MARKERS[name]]


def extract() -> Catalog:
    """Every marked message, with the files that use it."""
    found = Catalog(project="MathTray", fuzzy=False)

    def add(words: str | tuple[str, ...], path: Path) -> None:
        found.add(words, locations=[(path.relative_to(ROOT).as_posix(), 0)])

    for path in sorted((ROOT / "web" / "templates").rglob("*.html")):
        method, options = "jinja2.ext:babel_extract", {"silent": "false"}
        for _line, words, *_ in extract_from_file(method, path, options=options):
            add(words, path)
    for path, _name, arguments in marked_calls():
        if arguments and all(isinstance(each, ast.Constant) for each in arguments):
            words = tuple(each.value for each in arguments)
            add(words if len(words) > 1 else words[0], path)
    return found


def forms(words: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's text, or its singular and its plurals."""
    return tuple(words) if isinstance(words, tuple | list) else (words or "",)


def update(path: Path, marked: Catalog) -> list[Message]:
    """Rewrite one catalogue, and return the messages that need a translator."""
    catalogue = Catalog(locale=path.parents[1].name, project="MathTray", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    return [each for each in catalogue if each.id and (each.fuzzy or not all(forms(each.string)))]


def main(new_codes: list[str]) -> int:
    marked, left = extract(), 0
    known = [path.parent.name for path in _TRANSLATIONS.glob("*/LC_MESSAGES")]
    for code in sorted({*known, *new_codes}):
        for message in update(_TRANSLATIONS / code / "LC_MESSAGES" / "messages.po", marked):
            left += 1
            print(f"{code}: {' | '.join(forms(message.id))}")
    print(f"{len(marked)} messages, {left} left to translate.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
