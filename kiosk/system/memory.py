"""Hands freed memory back to the system."""

import ctypes
import platform


def release_freed_memory() -> None:
    """Have glibc let go of the gaps that camera frames leave in its heap, which otherwise grow."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
