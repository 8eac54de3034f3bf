import pytest

from tests.bench import Bench


@pytest.fixture
def bench(tmp_path):
    bench = Bench(tmp_path / "data")
    yield bench
    bench.database.close()
