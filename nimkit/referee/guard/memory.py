"""Keep a student's mistake from filling the memory, which on Binder would end the kernel."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nimkit.referee.pyodide import IN_BROWSER
from nimkit.referee.pyodide.kernel import heap_size

MEGABYTE = 2**20


def megabytes_in_use() -> float:
    return (heap_size() if IN_BROWSER else _process().memory_info().rss) / MEGABYTE


@contextmanager
def memory_capped(megabytes: float) -> Iterator[None]:
    """In this block, asking for more than so much new memory raises `MemoryError`.

    The guard can only stop code between two lines, and `list(range(10**9))` is one line.
    Only Linux, which Binder runs on, has such a cap.
    """
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_DATA)
    wanted = min(_process().memory_info().data + megabytes * MEGABYTE, sys.maxsize)
    tightest = min(limit for limit in (wanted, *before) if limit != resource.RLIM_INFINITY)
    resource.setrlimit(resource.RLIMIT_DATA, (int(tightest), before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, before)


def _process() -> Any:
    import psutil  # type: ignore[import-untyped]

    return psutil.Process()
