import platform

import psutil
import pytest

from kiosk.system.memory import release_freed_memory


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_gaps_between_live_blocks_are_handed_back():
    blocks = [bytearray(b"x") * 100_000 for _ in range(1000)]
    del blocks[::2]
    before = psutil.Process().memory_info().rss
    release_freed_memory()
    assert psutil.Process().memory_info().rss < before - 20_000_000
