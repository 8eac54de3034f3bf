import gc
import os
import shutil
import time
from functools import partial
from pathlib import Path

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.security import generate_password_hash

from kiosk.store.database import Database
from tests.support.bench import Bench
from tests.support.simulated import SimulatedStation

_MEMORY = Path("/dev/shm")


def pytest_configure():
    """Keep the tests' files in memory if there is room, since every move waits for the disk."""
    is_roomy = _MEMORY.is_dir() and shutil.disk_usage(_MEMORY).free > 2 * 1024**3
    if is_roomy and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(_MEMORY))


def pytest_collection_finish():
    """Spare the collector from going through every test and module again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_stations(tmp_path_factory):
    """Hundreds of stations share their compiled templates, and hash passwords cheaply."""
    compiled = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    cheap_hash = partial(generate_password_hash, method="scrypt:512:1:1")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": compiled})
        patch.setattr("kiosk.store.teacher_password.generate_password_hash", cheap_hash)
        yield


@pytest.fixture(scope="session")
def new_data_folder(tmp_path_factory):
    """Copying this is quicker than running every migration."""
    folder = tmp_path_factory.mktemp("new") / "data"
    Database(folder).close()
    return folder


@pytest.fixture
def bench(tmp_path, new_data_folder):
    if not (tmp_path / "data").exists():
        shutil.copytree(new_data_folder, tmp_path / "data")
    bench = Bench(tmp_path / "data")
    yield bench
    bench.database.close()


@pytest.fixture
def sim(tmp_path):
    with SimulatedStation().running(tmp_path / "data") as station:
        yield station


@pytest.fixture
def in_auckland():
    before = os.environ.get("TZ")
    os.environ["TZ"] = "NZST-12"
    time.tzset()
    yield
    del os.environ["TZ"]
    if before is not None:
        os.environ["TZ"] = before
    time.tzset()
