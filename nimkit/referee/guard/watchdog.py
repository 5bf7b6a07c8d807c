"""Run a student's code so that an endless loop or a flood of prints cannot take the page down.

The code runs on a thread of its own while the caller watches the clock and the memory. That needs
no signals, so it works on Windows and inside a widget. In a browser, which has no threads, an
alarm does the watching. It is no sandbox: see docs/reference.md.
"""

import contextvars
import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from types import FrameType
from typing import Any, TypeVar

from nimkit.core.support.limits import counter
from nimkit.referee.guard.memory import megabytes_in_use
from nimkit.referee.guard.watched import Watched
from nimkit.referee.pyodide import IN_BROWSER
from nimkit.referee.pyodide.alarm import Alarm

Result = TypeVar("Result")
LOOK_EVERY = 0.02  # seconds


class Stop(BaseException):
    """Thrown into the thread to end it. It is no `Exception`, so `except Exception` lets it by."""


class _Turn:
    """Who is running, on what, and within which limits."""

    memory_at_first: float | None = None  # read late, since most calls end before the first look

    def __init__(self, who: Watched, subject: Any) -> None:
        self.who, self.subject, self.until = who, subject, time.monotonic() + who.seconds

    def overrun(self) -> str:
        """The limit that it has passed, in words; or nothing."""
        if time.monotonic() > self.until:
            return self.who.out_of_time()
        memory = megabytes_in_use()
        self.memory_at_first = self.memory_at_first or memory
        too_much = memory - self.memory_at_first > self.who.megabytes
        return self.who.out_of_memory() if too_much else ""


class _Worker(threading.Thread):
    turn: _Turn | None = None
    abandoned = False
    result: Any = None
    error: BaseException | None = None
    overran: Exception | None = None

    def __init__(self, job: Callable[[], Any], whole: _Turn | None) -> None:
        super().__init__(daemon=True)
        self.job, self.whole = job, whole
        self.context, self.done = contextvars.copy_context(), threading.Event()
        self.context.run(_worker.set, self)

    def work(self) -> None:
        self.result = self.context.run(self.job)

    def run(self) -> None:
        with suppress(Stop):  # another may come while the first is being handled
            try:
                self.work()
            except Stop:
                pass  # and not kept, or its traceback would keep all that the code had built
            except BaseException as error:
                self.error = error
            self.done.set()

    def is_over(self, frame: FrameType | None) -> bool:
        """Has it passed a limit? If so `overran` is the complaint, about the line in `frame`."""
        for turn in filter(None, (self.turn, self.whole)):
            if problem := turn.overrun():
                stack = traceback.extract_stack(frame, 200)
                self.overran = turn.who.stopped(turn.subject, problem, stack)
                return True
        return False


_worker = contextvars.ContextVar[_Worker | None]("worker", default=None)  # in watched code only


def watch(job: Callable[[], Result], whole: Watched | None = None) -> Result:
    """Run `job`, and end it if a call through `timed` overruns, or it overruns as a `whole`."""
    if (caller := _worker.get()) and caller.turn:
        return job()
    worker = _Worker(job, _Turn(whole, None) if whole else None)
    with _printing_held_back(), _exit_made_harmless():
        if IN_BROWSER:
            Alarm(worker.is_over).run(worker.work)
        else:
            _run_beside(worker)
    if error := worker.overran or worker.error:
        raise error
    return worker.result  # type: ignore[no-any-return]


def _run_beside(worker: _Worker) -> None:
    try:
        worker.start()
        while not worker.done.wait(LOOK_EVERY):
            if worker.is_over(sys._current_frames().get(worker.ident or 0)):
                return
    finally:
        _stop(worker)


def timed(who: Watched, function: Callable[[Any], Result], subject: Any) -> Result:
    """`function(subject)`, which may take `who.seconds`."""
    worker = _worker.get()
    if not worker:
        return watch(lambda: timed(who, function, subject))
    outer = worker.turn  # one student's code may call another's, and the first clock runs on
    worker.turn, counting = (
        outer or _Turn(who, subject),
        counter.set(None),
    )  # we count none of its steps
    try:
        return function(subject)
    finally:
        counter.reset(counting)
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


@contextmanager
def replaced(owner: Any, name: str, stand_in: Callable[..., Any]) -> Iterator[None]:
    """In this block, watched code that calls `owner.name` gets `stand_in`."""
    real = getattr(owner, name)

    def either(*arguments: Any) -> Any:
        return (stand_in if _worker.get() else real)(*arguments)

    setattr(owner, name, either)
    try:
        yield
    finally:
        setattr(owner, name, real)


def _exit_made_harmless() -> Any:
    """In a notebook `exit()` returns as if nothing had happened, and ends the kernel later."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return replaced(shell, "ask_exit", sys.exit) if hasattr(shell, "ask_exit") else nullcontext()


def _stop(worker: _Worker) -> None:
    # A bare `except:` swallows Stop, so it is thrown again and again. The throws are counted and
    # not timed, since collecting a full memory's garbage may outlast any moment that we allow.
    for _ in range(100):
        if not worker.is_alive() or worker.done.is_set():
            return
        worker.abandoned = True
        thread = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
        worker.done.wait(0.005)


@contextmanager
def _printing_held_back() -> Iterator[None]:
    # Only the outermost watch swaps the streams, since an abandoned inner one may end after it.
    if isinstance(sys.stdout, _Stream):
        yield
        return
    with redirect_stdout(_Stream(sys.stdout)), redirect_stderr(_Stream(sys.stderr)):
        yield


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`, and holds back what watched code prints."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def write(self, text: str) -> int:
        if (worker := _worker.get()) and (turn := worker.turn or worker.whole):
            turn.who.keep_printed(text)
        elif self._real:
            self._real.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)
