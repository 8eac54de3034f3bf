import pytest

from tests.bench import Bench
from tests.simulated import SimulatedStation


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path / "data")
    yield bench
    bench.database.close()


@pytest.fixture
def sim(tmp_path):
    with SimulatedStation().running(tmp_path / "data") as station:
        yield station
