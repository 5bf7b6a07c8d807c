"""Run a student's code so that an endless loop or a flood of prints cannot take the page down.

The code runs on a thread of its own while the caller watches the clock. That needs no signals,
so it works on Windows and inside a widget. It is no sandbox: see docs/reference.md.
"""

import contextvars
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from nimkit.strategies.watched import Watched

Result = TypeVar("Result")
LOOK_EVERY = 0.02  # seconds


class Stop(BaseException):
    """Thrown into the thread to end it. It is no `Exception`, so `except Exception` lets it by."""


class _Worker(threading.Thread):
    turn: tuple[Watched, Any, float] | None = None  # who is running, on what, and until when
    abandoned = False
    result: Any = None
    error: BaseException | None = None

    def __init__(self, job: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self.job, self.context, self.done = job, contextvars.copy_context(), threading.Event()

    def run(self) -> None:
        try:
            self.result = self.context.run(self.job)
        except BaseException as error:
            self.error = error
        self.done.set()


def watch(job: Callable[[], Result]) -> Result:
    """Run `job`, and end it if a call that it makes through `timed` overruns."""
    if isinstance(threading.current_thread(), _Worker):
        return job()
    worker = _Worker(job)
    with _OUT.standing_in(worker), _ERR.standing_in(worker):
        try:
            worker.start()
            while not worker.done.wait(LOOK_EVERY):
                if (turn := worker.turn) and time.monotonic() > turn[2]:
                    frame = sys._current_frames().get(worker.ident or 0)
                    raise turn[0].overdue(turn[1], traceback.extract_stack(frame, 200))
        finally:
            _stop(worker)
    if worker.error:
        raise worker.error
    return worker.result  # type: ignore[no-any-return]


def timed(who: Watched, function: Callable[[Any], Result], subject: Any) -> Result:
    """`function(subject)`, which may take `who.seconds`."""
    worker = threading.current_thread()
    if not isinstance(worker, _Worker):
        return watch(lambda: timed(who, function, subject))
    outer = worker.turn  # one student's code may call another's, and the first clock runs on
    worker.turn = outer or (who, subject, time.monotonic() + who.seconds)
    try:
        return function(subject)
    finally:
        if worker.abandoned:  # the code swallowed Stop, or was asleep when it came
            raise Stop
        worker.turn = outer


def attempt(who: Watched, subject: Any, call: Callable[[], Result]) -> Result:
    """`call()` in good time, with any exception put into a sentence about `subject`."""

    def explained(subject: Any) -> Result:
        try:
            return call()
        except (Exception, SystemExit) as error:
            raise who.crashed(subject, error) from None

    return timed(who, explained, subject)


def _stop(worker: _Worker) -> None:
    # A bare `except:` swallows Stop, so it is thrown again and again for a moment.
    give_up = time.monotonic() + 0.5
    while worker.is_alive() and not worker.done.is_set() and time.monotonic() < give_up:
        worker.abandoned = True
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
        worker.done.wait(0.005)


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`, and holds back what watched code prints."""

    def __init__(self, name: str) -> None:
        self._name, self._real = name, getattr(sys, name)
        self._workers: list[_Worker] = []
        self._lock = threading.Lock()

    @contextmanager
    def standing_in(self, worker: _Worker) -> Iterator[None]:
        with self._lock:
            self._workers.append(worker)
            if getattr(sys, self._name) is not self:
                self._real = getattr(sys, self._name)
                setattr(sys, self._name, self)
        try:
            yield
        finally:
            with self._lock:  # a thread that could not be stopped must stay muffled
                self._workers = [each for each in self._workers if not each.done.is_set()]
                if not self._workers and getattr(sys, self._name) is self:
                    setattr(sys, self._name, self._real)

    def write(self, text: str) -> int:
        worker = threading.current_thread()
        if isinstance(worker, _Worker) and (turn := worker.turn):
            turn[0].keep_printed(text)
        elif self._real:
            self._real.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


_OUT, _ERR = _Stream("stdout"), _Stream("stderr")
