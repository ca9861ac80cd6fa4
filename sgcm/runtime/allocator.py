"""Hints to glibc's allocator. Fetching fresh pages from the system can cost more than the arithmetic done in them."""

import ctypes
import platform
from functools import cache
from typing import Any

import torch

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4


@cache
def _glibc() -> Any:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def reuse_medium_blocks() -> None:
    """Freeing one large block makes glibc keep smaller ones for reuse. This changes no setting."""
    torch.empty(31 << 20, dtype=torch.uint8)


def return_free_memory() -> None:
    """Kernels compiled for new shapes settle between freed blocks, so the heap would otherwise only grow."""
    if libc := _glibc():
        libc.malloc_trim(0)


def keep_freed_memory() -> None:
    """Reuse each training step's memory for the next. This holds for the whole process."""
    if libc := _glibc():
        libc.mallopt(_M_MMAP_MAX, 0)
        libc.mallopt(_M_TRIM_THRESHOLD, 2**31 - 1)
