"""The errors that nimkit raises on purpose. Each is a sentence to act on."""

import traceback
from pathlib import Path

PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]  # with its closing separator


class NimkitError(ValueError):
    """Something given to nimkit cannot work; the message says why and what to do."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this instead of a stack through our code, which would bury the sentence.
        frames = traceback.extract_tb(self.__traceback__)[1:]  # the first is Jupyter's own
        theirs = [frame for frame in frames if not frame.filename.startswith(PACKAGE)]
        where = [f"Line {frame.lineno}: {frame.line}" for frame in theirs[-1:]]
        return [*where, f"{'TooBig' if isinstance(self, TooBig) else 'NimkitError'}: {self}"]


class TooBig(NimkitError):
    """The question needs more work, or more room on the page, than the limit allows."""


def brief(value: object, most: int = 60) -> str:
    """The `repr` of something a user gave us, cut to fit in a sentence."""
    try:
        text = repr(value)
    except Exception:  # a 5,000-digit int has no repr, and a student's __repr__ may be faulty
        text = f"<{type(value).__name__} that cannot be printed>"
    return text if len(text) <= most else text[: most - 3] + "..."
