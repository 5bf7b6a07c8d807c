"""Thirty kernels run lesson 02 at once and then play, with no failure and under 200 MB each."""

import asyncio
import json
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from tests.benchmarks.measure import duration, verdict

STUDENTS = 30
MOST_MEGABYTES = 200
PATIENCE = 600  # seconds; the whole class shares this machine's cores
CHECKOUT = Path(__file__).parents[2]
LESSON = CHECKOUT / "notebooks/instructors/02-work-backwards.ipynb"

# What each student does after the lesson.
PLAY = """
from tests.benchmarks.measure import _peak_bytes
from tests.widgets.clicking import click, text

board = nk.play(nk.Sticks(21))
display(board)
for turn in range(6):
    click(board, f"move {board.match.position % 4 - 1}")
assert "You win!" in text(board, "status"), text(board)
"""
PEAK = {"bytes": "_peak_bytes()"}


def lesson_cells():
    cells = json.loads(LESSON.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


async def student(client):
    """The peak megabytes of one kernel, after the lesson and the game."""
    for code in [*lesson_cells(), PLAY]:
        reply = await client.execute(code, user_expressions=PEAK, reply=True, timeout=PATIENCE)
        result = reply["content"]
        if result["status"] != "ok":
            raise RuntimeError(f"{result.get('ename')}: {result.get('evalue')}, in\n{code}")
    return int(result["user_expressions"]["bytes"]["data"]["text/plain"]) / 1e6


async def whole_class():
    """Each student's peak or exception, and the seconds that they took together."""
    from jupyter_client.manager import start_new_async_kernel

    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        clients = []
        for _ in range(STUDENTS):  # one by one, or two kernels may be given the same port
            kernel, client = await start_new_async_kernel(
                cwd=folder, env=environment, stderr=subprocess.DEVNULL
            )
            stack.push_async_callback(kernel.shutdown_kernel, now=True)
            stack.callback(client.stop_channels)
            clients.append(client)
        began = time.perf_counter()
        results = await asyncio.gather(*map(student, clients), return_exceptions=True)
        return results, time.perf_counter() - began


def run():
    results, seconds = asyncio.run(whole_class())
    peaks = sorted(result for result in results if isinstance(result, float))
    failures = [result for result in results if not isinstance(result, float)]
    for failure in failures:
        print(f"{type(failure).__name__}: {failure}")
    print(f"{STUDENTS} kernels took {duration(seconds)} in all.")
    print(f"Failures: {len(failures)} (target 0: {verdict(not failures)})")
    if not peaks:
        return False
    small = peaks[-1] < MOST_MEGABYTES
    print("Peak MB of each kernel:", *(round(peak) for peak in peaks))
    print(
        f"Median {statistics.median(peaks):.0f} MB, largest {peaks[-1]:.0f} MB"
        f" (target under {MOST_MEGABYTES}: {verdict(small)})"
    )
    return small and not failures
