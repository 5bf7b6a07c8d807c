"""Run a notebook in this very Python, whatever its cells do."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import Empty
from threading import Event
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from nbformat.v4 import new_output, output_from_msg

from nimkit.classroom.notebooks.cells import Cell, Notebook, opening_of
from nimkit.core.errors import NimkitError

MOST_OUTPUTS, MOST_TEXT = 200, 20_000  # in one cell
MOST_MISHAPS = 6
GRACE = 3  # seconds for an interrupted cell to stop
# It has room for any lesson, and leaves the machine alive for the other submissions.
CAP = "from nimkit.referee.guard.memory import memory_capped as _; _cap = _(2000); _cap.__enter__()"

# These name the instructor's folder, which holds the solutions and the other students' work.
WHEREABOUTS = ("PWD", "OLDPWD", "JPY_SESSION_NAME", "JUPYTER_SERVER_ROOT", "DIRENV_DIR")


class _Died(Exception):
    """The kernel has ended, or will not stop."""


def run_notebook(
    notebook: Notebook, folder: Path, seconds: float, stop: Event | None = None
) -> list[str]:
    """Fill in the outputs, and say which cells had to be stopped.

    A cell has `seconds`. If one ends the kernel, the rest are run again without it.
    """
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:  # an empty one too, which may have held a solution
        cell.outputs, cell.execution_count = [], None
    cells = [cell for cell in cells if cell.source.strip()]
    mishaps: dict[int, str] = {}
    while True:
        with _kernel(folder) as client:
            try:
                for count, cell in enumerate(cells, 1):
                    cell.outputs, cell.execution_count = [], count
                    request = client.execute(cell.source, allow_stdin=False, stop_on_error=False)
                    if not _ends_in_time(client, request, cell, seconds, stop):
                        client.parent.interrupt_kernel()
                        if not _ends_in_time(client, request, cell, GRACE, stop):
                            raise _Died
                        mishaps[id(cell)] = f"{_name(cell)} was stopped after {seconds:g} s."
                    if len(mishaps) > MOST_MISHAPS:
                        raise NimkitError("cell after cell hangs or ends Python: open it, and see")
                return list(mishaps.values())
            except _Died:
                words = f"{_name(cell)} ended Python or would not stop, so it was left out."
                cell.outputs = [
                    new_output("error", ename="Stopped", evalue=words, traceback=[words])
                ]
                mishaps[id(cell)] = words
                cells = [each for each in cells if each is not cell]


def _name(cell: Cell) -> str:
    return f"The cell that begins {opening_of(cell)}"


@contextmanager
def _kernel(folder: Path) -> Iterator[Any]:
    """The client of a fresh kernel. Its `parent` is the kernel's manager."""
    # With no folders to search, "python3" can only be the Python that is running us.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    env = {name: value for name, value in os.environ.items() if name not in WHEREABOUTS}
    manager.start_kernel(
        cwd=str(folder),
        env=env | {"NIMKIT_PROGRESS": "0", "IPYTHONDIR": str(folder / ".ipython")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=60)
        client.execute(CAP, silent=True)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def _ends_in_time(client: Any, request: str, cell: Cell, limit: float, stop: Event | None) -> bool:
    """Keep a running cell's outputs, for `limit` seconds at most."""
    deadline = time.monotonic() + limit
    while time.monotonic() < deadline:
        if stop and stop.is_set():
            raise KeyboardInterrupt
        try:
            message = client.get_iopub_msg(timeout=0.2)
        except Empty:
            if not client.is_alive():
                raise _Died from None
            continue
        if message["parent_header"].get("msg_id") == request:
            if message["content"].get("execution_state") == "idle":
                return True
            _keep(cell.outputs, message)
    return False


def _keep(outputs: list[Any], message: dict[str, Any]) -> None:
    if message["msg_type"] == "clear_output":
        outputs.clear()
    if message["msg_type"] not in ("stream", "display_data", "execute_result", "error"):
        return
    output = output_from_msg(message)
    if output.output_type == "stream":
        if outputs and outputs[-1].get("name") == output.name:
            output.text = outputs.pop().text + output.text
        output.text = output.text[:MOST_TEXT]
    outputs.append(output)
    del outputs[MOST_OUTPUTS:-1]  # the last is kept, since it may be the error that costs the marks
