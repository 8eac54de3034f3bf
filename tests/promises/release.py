"""The data of each release, as `tools/make_release_data.py` left it."""

import gzip
import json
import tomllib
from pathlib import Path

DATABASE = "mathtray.sqlite3"
RELEASES = Path(__file__).with_name("releases")
_PROJECT = Path(__file__).parents[2] / "pyproject.toml"
VERSION = tomllib.loads(_PROJECT.read_text(encoding="utf-8"))["project"]["version"]


class Release:
    def __init__(self, folder):
        record = json.loads((folder / "record.json").read_text(encoding="utf-8"))
        self.folder = folder
        self.password = record["password"]
        self.on_display = record["on_display"]
        self.set_up = record["set_up"]
        self.facts = record["facts"]

    def unpack(self, data):
        """Make `data` the station's folder as that release left it. Gives the database's path."""
        return unpack_files(self.folder, data, DATABASE)


def unpack_files(folder, data, *names):
    """Put a release's compressed files in a data folder, and give the first one's path."""
    for name in names:
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(gzip.decompress((folder / f"{name}.gz").read_bytes()))
    return data / names[0]


def every_release():
    return [Release(record.parent) for record in sorted(RELEASES.glob("*/record.json"))]
