"""Break in on running code fifty times a second, and end it if need be."""

import signal
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from types import CodeType, FrameType
from typing import Any, NoReturn

from nimkit.core.errors import NOT_THEIRS
from nimkit.referee.pyodide.kernel import short_stack

# Pyodide keeps reading item 0 of its "interrupt buffer" for a signal's number. This one has a
# clock in it, which costs far less than looking at the time from Python.
CLOCK = """({
    due: 0,
    get 0() { return Date.now() < this.due ? 0 : (this.due = Date.now() + 20, %d) },
    set 0(_) {},
})"""
TOOL = 4  # a slot of sys.monitoring that no debugger or profiler takes


class _Ended(BaseException):
    """It is no `Exception`, so `except Exception` lets it by."""


class Alarm:
    """Runs a job, and asks `is_over` about it on each ring. One alarm may run inside another."""

    ended = False

    def __init__(self, is_over: Callable[[FrameType | None], object]) -> None:
        self._is_over = is_over

    def run(self, job: Callable[[], object]) -> None:
        outer = signal.getsignal(signal.SIGALRM)

        def ring(number: int, frame: FrameType | None) -> None:
            if callable(outer):
                outer(number, frame)
            if not self.ended and self._is_over(frame):
                self.end()

        try:
            signal.signal(signal.SIGALRM, ring)
            _set_clock(_clock())
            with short_stack():
                job()
        except _Ended:
            if not self.ended:
                raise  # it is the outer alarm's
        finally:
            signal.signal(signal.SIGALRM, outer if callable(outer) else signal.SIG_IGN)
            _set_clock(_clock() if callable(outer) else None)
            if self.ended:
                _insist(False)

    def end(self) -> NoReturn:
        self.ended = True
        _insist(True)
        raise _Ended


@cache
def _clock() -> Any:
    return import_module("pyodide.code").run_js(CLOCK % signal.SIGALRM)


def _set_clock(clock: Any) -> None:
    sys.modules["pyodide_js"].setInterruptBuffer(clock)


def _insist(on: bool) -> None:
    """A bare `except:` swallows the end, so raise it again at each loop and call of a student's."""

    def raise_again(code: CodeType, *places: int) -> None:
        if not code.co_filename.startswith(NOT_THEIRS):
            raise _Ended

    monitoring = vars(sys)["monitoring"]  # which mypy's Python 3.11 does not know
    events = monitoring.events.JUMP, monitoring.events.PY_START
    if not monitoring.get_tool(TOOL):
        monitoring.use_tool_id(TOOL, "nimkit")
        for event in events:
            monitoring.register_callback(TOOL, event, raise_again)
    monitoring.set_events(TOOL, sum(events) if on else 0)
