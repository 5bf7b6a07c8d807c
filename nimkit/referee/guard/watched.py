"""A student's function under guard: its name, its time, what it printed, and how it failed."""

import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from nimkit.core.errors import NimkitError, read_seconds
from nimkit.core.support.prose import count, shorten
from nimkit.core.support.tracebacks import inner_call, own_line, wrong_exception
from nimkit.referee.guard.student_errors import StudentError

PRINTED_KEPT = 300  # characters
MEGABYTES_A_SECOND = 120  # so that `seconds=` is the one way to allow more of both
# True within an exercise's check, whose limits are not the student's to change.
limits_are_fixed = ContextVar("limits_are_fixed", default=False)


class Watched:
    """What the guard needs to know of the code that it runs. A `subject` is what it was asked."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name, self.seconds = name, read_seconds(seconds)
        self.megabytes = MEGABYTES_A_SECOND * max(self.seconds, 5)
        self._printed, self._lines_printed = "", 0

    def lead(self, subject: Any) -> str:
        """How a complaint begins."""
        return self.name

    def given(self, subject: Any) -> str:
        """What the code was given, as sentences to follow a complaint about an exception."""
        return ""

    def advice(self) -> str:
        """What can be done about code that was stopped, as the end of a sentence."""
        more = f": if it only needs longer, allow that with seconds={max(30, self.seconds * 10):g}"
        return "" if limits_are_fixed.get() else more

    def out_of_time(self) -> str:
        """What to say when the time is up. Nobody can tell slow code from endless code."""
        return f"was too slow or endless, with no answer after {self.seconds:g} s"

    def out_of_memory(self) -> str:
        return "was stopped, for it needed more memory than it is allowed"

    def failure(
        self, subject: Any, problem: str, line: str = "", *, blank: bool = False
    ) -> StudentError:
        """A complaint that ends with the student's own `line`."""
        summary = f"{self.lead(subject)} {problem}."
        failure = StudentError(summary + line, subject, self, blank)
        failure.summary = summary
        return failure

    def stopped(self, subject: Any, problem: str, stack: traceback.StackSummary) -> StudentError:
        """The complaint about code that has passed a limit, which does not make it wrong."""
        failure = self.failure(subject, problem + self.advice(), own_line(stack))
        failure.stopped = True
        return failure

    def crashed(self, subject: Any, error: BaseException, checker: str = "") -> StudentError:
        """The complaint about an exception. No line of the function `checker` is blamed."""
        inner = (
            "" if isinstance(error, MemoryError | RecursionError) else inner_call(error, self.name)
        )
        traceback.clear_frames(error.__traceback__)  # they may hold all the memory there is
        stack = traceback.extract_tb(error.__traceback__)
        if isinstance(error, MemoryError):
            return self.stopped(subject, self.out_of_memory(), stack)
        if isinstance(error, RecursionError):  # the last line to run is any line, so give the call
            repeated = Counter(frame.lineno for frame in stack).most_common(1)[0][0]
            del stack[max(at for at, frame in enumerate(stack) if frame.lineno == repeated) + 1 :]
        line = own_line(frame for frame in stack if frame.name != checker)
        explains_itself = isinstance(error, NimkitError | NotImplementedError | SystemExit)
        given = "" if explains_itself else self.given(subject)
        failure = self.failure(subject, wrong_exception(error), given + inner + line)
        failure.error, failure.line = error, line
        if isinstance(error, NotImplementedError):
            failure.blank = True
            failure.unfinished = (
                f"In {stack[-1].name}, replace the line that raises NotImplementedError with your "
                "own code. Run that cell, then this one."
            )
        return failure

    def keep_printed(self, text: str) -> None:
        """Take a piece of what the code prints, in place of the page."""
        self._lines_printed += text.count("\n")
        self._printed += text[: PRINTED_KEPT - len(self._printed)]

    def take_printed(self) -> str:
        """The beginning of what the code has printed since this was last called."""
        lines, total = self._printed.splitlines()[:3], self._lines_printed
        self._printed, self._lines_printed = "", 0
        if not lines:
            return ""
        total = max(total, len(lines))
        ending = ", beginning:" if total > len(lines) else ":"
        lead = f"{self.name} printed {count(total, 'line')}{ending}"
        return "\n".join([lead, *(f"  {shorten(line, 100)}" for line in lines)])

    @contextmanager
    def muffled(self) -> Iterator[None]:
        """Forget what is printed in this block, where we ask a question for the second time."""
        printed = self._printed, self._lines_printed
        try:
            yield
        finally:
            self._printed, self._lines_printed = printed
