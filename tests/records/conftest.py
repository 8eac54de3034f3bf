import pytest

from tests.bench import loop_running
from tests.records.school import School


@pytest.fixture
def school(bench):
    with loop_running(bench.station):
        yield School(bench)
