"""Bounds on the memory that a CPU keeps, where arrays rarely repeat a shape."""

import ctypes
import os
import platform
from collections.abc import Callable
from functools import cache


def keep_few_kernels() -> None:
    """oneDNN's default cache of 1,024 kernels takes gigabytes."""
    for variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(variable, "32")


def release_free_pages() -> None:
    """Tensors fragment glibc's heap, which would grow by 80 MB a step with BERT-base."""
    if trim := _malloc_trim():
        trim(0)


@cache
def _malloc_trim() -> Callable[[int], int] | None:
    return ctypes.CDLL(None).malloc_trim if platform.libc_ver()[0] == "glibc" else None
