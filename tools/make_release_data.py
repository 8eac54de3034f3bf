"""Makes the data that every later MathTray must open: `python -m tools.make_release_data`.

Run it once for each release, and commit the new folder in `tests/promises/releases`. A released
folder is never made again.
"""

import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from kiosk.store.files import DATABASE
from tests.promises.release import RELEASES, VERSION
from tools.release_data import school, station

_ONLY_AFTER_AN_UPGRADE = {"old_acts", "old_steps", "games_to_recount"}


def unused_tables(databases):
    """Name the tables that have no row in any of them, and whose upgrade would go untested."""
    unused = None
    for path in databases:
        with closing(sqlite3.connect(path)) as database:
            tables = database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
            empty = {t for (t,) in tables if not database.execute(f"SELECT 1 FROM {t}").fetchone()}
        unused = empty if unused is None else unused & empty
    return sorted(unused - _ONLY_AFTER_AN_UPGRADE)


def main():
    folder = RELEASES / VERSION
    if folder.exists():
        sys.exit(f"{folder} exists. For a new release, raise the version in pyproject.toml.")
    with tempfile.TemporaryDirectory() as scratch:
        made, work = Path(scratch, VERSION), Path(scratch, "work")
        station.make(made, work / "station")
        school.make(made / "school", work)
        if unused := unused_tables(work.glob(f"*/{DATABASE}")):
            sys.exit(f"Have tools/release_data put something in {', '.join(unused)}.")
        shutil.copytree(made, folder)
    print(f"Made {folder}.")


if __name__ == "__main__":
    main()
