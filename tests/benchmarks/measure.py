"""Time one job from cold, in a process of its own."""

import sys
import time
from multiprocessing import get_context
from typing import Any, NamedTuple


class Measurement(NamedTuple):
    answer: Any
    seconds: float
    megabytes: float  # the peak for the whole process


def cold(prepare, *arguments, repeats=1, patience=60):
    """The quickest of some fresh processes, or None if one outlasts `patience` seconds.

    `prepare(*arguments)` does the imports, which are not timed, and returns the job, which is.
    """
    runs = []
    for _ in range(repeats):
        with get_context("spawn").Pool(1) as pool:
            pending = pool.apply_async(_measure, (prepare, arguments))
            pending.wait(patience)
            if not pending.ready():
                return None
            runs.append(pending.get())
    return min(runs, key=lambda run: run.seconds)


def _measure(prepare, arguments):
    job = prepare(*arguments)
    began = time.perf_counter()
    answer = job()
    seconds = time.perf_counter() - began
    return Measurement(answer() if callable(answer) else answer, seconds, _peak_bytes() / 1e6)


def _peak_bytes():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def duration(seconds):
    """
    >>> duration(0.00123), duration(2.5)
    ('1.23 ms', '2.5 s')
    """
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def verdict(met):
    return "met" if met else "MISSED"
