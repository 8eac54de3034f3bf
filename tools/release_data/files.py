"""Writes the files of a release's folder, as `tests/promises/release.py` reads them."""

import gzip
import json


def keep_files(bench, folder, *names):
    """Close a station, and compress some files of its data folder."""
    bench.database.close()
    for name in names:
        kept = folder / f"{name}.gz"
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(gzip.compress((bench.folder / name).read_bytes(), mtime=0))


def write_record(folder, record):
    text = json.dumps(record, ensure_ascii=False, indent=1)
    (folder / "record.json").write_text(text + "\n", encoding="utf-8")
