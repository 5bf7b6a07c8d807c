"""A student's function under guard: its name, its time, what it printed, and how it failed."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from nimkit.games.checks import is_number
from nimkit.games.errors import NimkitError, brief
from nimkit.pictures.prose import count, shorten
from nimkit.strategies.slips import Slip, is_recursing, own_line, wrong_exception

PRINTED_KEPT = 300  # characters


class Watched:
    """What the guard needs to know of the code that it runs. A `subject` is what it was asked."""

    if_slow = ""  # advice for when time runs out, where an exercise knows better than we do

    def __init__(self, name: str, seconds: float) -> None:
        self.name, self.seconds = name, read_seconds(seconds)
        self._printed, self._lines_printed = "", 0

    def lead(self, subject: Any) -> str:
        """How a complaint begins."""
        return self.name

    def slip(self, subject: Any, problem: str, line: str = "", *, blank: bool = False) -> Slip:
        """A complaint that ends with the student's own `line`."""
        return Slip(f"{self.lead(subject)} {problem}.{line}", subject, self, blank)

    def crashed(self, subject: Any, error: BaseException, checker: str = "") -> Slip:
        """The complaint about an exception. No line of the function `checker` is blamed."""
        stack = traceback.extract_tb(error.__traceback__)
        line = own_line(frame for frame in stack if frame.name != checker)
        slip = self.slip(subject, wrong_exception(error), line)
        if isinstance(error, NotImplementedError):
            slip.blank = True
            slip.unfinished = (
                f"In {stack[-1].name}, replace the line that raises NotImplementedError with your "
                "own code. Run that cell, then this one."
            )
        return slip

    def overdue(self, subject: Any, stack: traceback.StackSummary) -> Slip:
        """The complaint when the time is up."""
        longer = f"allow more time with seconds={max(30, self.seconds * 10):g}"
        first = (
            "it was still searching, so remember its answers with @functools.cache"
            if is_recursing(stack)
            else "look for a loop that never ends"
        )
        cure = self.if_slow or f"{first}, or {longer}"
        problem = f"was too slow or endless, with no answer after {self.seconds:g} s: {cure}"
        return self.slip(subject, problem, own_line(stack))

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
        lead = f"{self.name} printed {count(total, 'line')}{', beginning' * (total > len(lines))}:"
        return "\n".join([lead, *(f"  {shorten(line, 100)}" for line in lines)])

    @contextmanager
    def muffled(self) -> Iterator[None]:
        """Forget what is printed in this block, where we ask a question for the second time."""
        printed = self._printed, self._lines_printed
        try:
            yield
        finally:
            self._printed, self._lines_printed = printed


def read_seconds(seconds: Any) -> float:
    """The time allowed for one answer."""
    if not is_number(seconds) or seconds <= 0:
        raise NimkitError(f"seconds must be a number above 0, such as 5, not {brief(seconds)}.")
    return float(seconds)
