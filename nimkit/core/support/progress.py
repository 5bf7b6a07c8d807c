"""A line that shows long work moving, and goes away when the work ends."""

import os
import sys
import time
from collections.abc import Callable
from contextvars import ContextVar
from html import escape
from typing import Any, Self

# Where the line goes, as HTML, if not to the cell or the terminal: a widget shows its own.
display = ContextVar[Callable[[str], None] | None]("display", default=None)


def nowhere(line: str) -> None:
    """The `display` for a line that would be in the way, as inside other progress."""


class Progress:
    """Use in a `with` block and call `update`. Nothing shows for the first `wait` seconds."""

    def __init__(self, task: str, total: int, wait: float = 1.0) -> None:
        self.task, self.total = task, max(total, 1)
        self._due = time.monotonic() + wait
        self._silent = os.environ.get("NIMKIT_PROGRESS") == "0"
        self._elsewhere = display.get()
        self._shown = False
        self._display: Any = None

    def __enter__(self) -> Self:
        self._token = display.set(nowhere)
        return self

    def update(self, done: int, note: str = "") -> None:
        """Show that `done` of the total is done."""
        if not self._silent and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.2
            self._shown = True
            text = f"{self.task}: {note or f'{done:,} of {self.total:,}'}"
            self._show(text, f'<progress max="{self.total}" value="{done}"></progress> ')

    def __exit__(self, *error: object) -> None:
        display.reset(self._token)
        self.wipe()

    def wipe(self) -> None:
        if self._shown:
            self._show("", "")

    def _show(self, text: str, bar: str) -> None:
        ipython = sys.modules.get("IPython")  # if nobody has imported it, this is no notebook
        if self._elsewhere:
            self._elsewhere(bar + escape(text))
        elif ipython and hasattr(ipython.get_ipython(), "kernel"):
            bundle = {"text/plain": text, "text/html": bar + escape(text)}
            if self._display:
                self._display.update(bundle, raw=True)
            else:
                self._display = ipython.display.display(bundle, raw=True, display_id=True)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{text[:78]:78}\r", end="", file=sys.stderr, flush=True)
