"""Tells the C library, where it is glibc, what to do with freed memory."""

import ctypes
import platform

TRIM_THRESHOLD, MMAP_THRESHOLD, MMAP_MAX, ARENA_MAX = -1, -3, -4, -8  # the options of mallopt(3)


def keep_freed_memory() -> None:
    """For training. XLA frees its working memory after each call, and taking it back costs a fifth of the time."""
    _set({TRIM_THRESHOLD: 1 << 30, MMAP_MAX: 0, ARENA_MAX: 1})


def return_freed_memory() -> None:
    """For the server, where each visitor's thread would otherwise sit on the weights that it once loaded."""
    _set({MMAP_THRESHOLD: 1 << 20, ARENA_MAX: 2})


def _set(options: dict[int, int]) -> None:
    if platform.libc_ver()[0] == "glibc":
        for option, value in options.items():
            ctypes.CDLL(None).mallopt(option, value)
