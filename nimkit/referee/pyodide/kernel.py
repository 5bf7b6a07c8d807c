"""Make the browser's kernel safe for a class."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from nimkit.core.errors import NimkitError

DEEPEST = 400  # calls; recursion through C ends Chromium's kernel at a little over 600
DEEPEST_IN_A_CLICK = 250  # which has a smaller stack: 330 was seen to be safe there, and 400 not
MOST_WRITES = 3_000  # by one cell; a print makes two or more
NO_TERMINAL = (
    "In the browser there is no terminal and no bash: run a Python file with `%run FILE.py` in a "
    "cell, or download your notebook and use Binder or your own computer."
)


def prepare() -> None:
    sys.setrecursionlimit(_safe_limit())
    time.sleep = _sleep  # type: ignore[assignment]
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        # Each later cell and click starts with a stack of its own, out of that limit's reach.
        clicks = shell.kernel.comm_manager
        clicks.comm_msg = short_stack(DEEPEST_IN_A_CLICK)(clicks.comm_msg)
        shell.run_cell = short_stack()(shell.run_cell)
        shell.ask_exit = sys.exit  # which `exit()` calls, and this kernel lacks
        shell.builtin_trap.auto_builtins.update(exit=sys.exit, quit=sys.exit)  # for `%run`
        shell.events.register("pre_execute", _stop_a_flood)
        _name_the_notebook(shell.kernel.get_parent())
        shell.system = shell.getoutput = _no_terminal
        for name in ("bash", "sh", "script"):
            shell.register_magic_function(_no_terminal, "cell", name)


def _name_the_notebook(request: Any) -> None:
    """As a server does for its kernels. Our extension sends the path with each cell."""
    os.environ["JPY_SESSION_NAME"] = request.get("metadata", {}).get("notebook", "")


def _stop_a_flood() -> None:
    """An endless loop that prints would freeze the page, with its menus and its unsaved work."""
    screen, writes = sys.modules["pyodide_kernel"].stdout_stream, count(1)
    publish = screen.publish_stream_callback  # the kernel sets it afresh for each cell

    def publish_some(name: str, text: str) -> None:
        if next(writes) > MOST_WRITES:
            raise NimkitError(
                "Stopped, because so much printing would freeze this page: look for a loop that "
                "never ends, or print less."
            )
        publish(name, text)

    screen.publish_stream_callback = publish_some


@contextmanager
def short_stack(deepest: int = DEEPEST) -> Iterator[None]:
    """In this block deep recursion raises `RecursionError`, whatever limit a student has set."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(_safe_limit(deepest))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def _safe_limit(deepest: int = DEEPEST) -> int:
    # Pyodide's count of calls starts far above 0, and only this refusal tells where it stands.
    try:
        sys.setrecursionlimit(1)
    except RecursionError as refusal:
        depth = int(re.findall(r"depth (\d+)", str(refusal))[0])
    return min(sys.getrecursionlimit(), depth + deepest)


def _sleep(seconds: float) -> None:
    """The alarm cannot break into Pyodide's own `sleep`."""
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        pass


def _no_terminal(*arguments: Any, **options: Any) -> None:
    raise sys.modules["IPython.core.error"].UsageError(NO_TERMINAL)  # shown with no traceback


def heap_size() -> int:
    """The bytes that Python has taken from the browser. It uses them again, but gives none back."""
    return int(sys.modules["pyodide_js"]._module.HEAPU8.length)
