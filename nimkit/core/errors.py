"""The errors that nimkit raises on purpose, and the checks of common arguments.

Each message is one sentence, which names the cause and the cure.
"""

import operator
import sysconfig
import traceback
from numbers import Real
from pathlib import Path
from random import Random
from typing import Any

PACKAGE = str(Path(__file__).parents[1] / "_")[:-1]  # with its closing separator
LIBRARIES = (
    "<frozen",
    str(Path(traceback.__file__).parent),  # the standard library, which may be in a zip
    *(sysconfig.get_path(name).replace("//", "/") for name in ("purelib", "platlib")),
)
NOT_THEIRS = (PACKAGE, *LIBRARIES)


class NimkitError(ValueError):
    """Something given to nimkit cannot work; the message says why and what to do."""

    def _render_traceback_(self) -> list[str]:
        # Jupyter shows this instead of a stack through our code, which would bury the sentence.
        frames = traceback.extract_tb(self.__traceback__)[1:]  # the first is Jupyter's own
        theirs = [frame for frame in frames if not frame.filename.startswith(NOT_THEIRS)]
        where = [f"Line {frame.lineno}: {frame.line}" for frame in theirs[-1:]]
        return [*where, f"{'TooBig' if type(self) is TooBig else 'NimkitError'}: {self}"]


class TooBig(NimkitError):
    """The question needs more work, or more room on the page, than the limit allows."""


class Unsettled(TooBig):
    """Value iteration has left two bounds apart, and no more work would bring them together."""


def brief(value: object, most: int = 60) -> str:
    """The `repr` of something a user gave us, cut to fit in a sentence."""
    try:
        text = repr(value)
    except Exception:  # a 5,000-digit int has no repr, and a student's __repr__ may be faulty
        text = f"<{type(value).__name__} that cannot be printed>"
    return text if len(text) <= most else text[: most - 3] + "..."


def whole_number(typed: Any, what: str, least: int = 0) -> int:
    """`typed` as an int, from any kind of integer or a string of digits."""
    try:
        number = int(typed) if isinstance(typed, str) else operator.index(typed)
    except (TypeError, ValueError):
        number = least - 1
    if number < least or is_bool(typed):
        raise NimkitError(f"{what} must be a whole number, {least} or more, not {brief(typed)}.")
    return number


def whole_numbers(typed: Any, what: str, least: int = 0) -> tuple[int, ...]:
    """Several whole numbers, from a collection or from text such as "1, 3, 4"."""
    if isinstance(typed, str):
        typed = typed.strip().strip("()[]{}").replace(",", " ").split()
    return tuple(whole_number(each, what, least) for each in typed)


def yes_or_no(typed: Any, what: str) -> bool:
    """`typed` as a bool. The string "False" is true to Python, so text is refused."""
    if typed not in (True, False):
        raise NimkitError(f"{what} must be True or False, not {brief(typed)}.")
    return bool(typed)


def is_number(value: Any) -> bool:
    """Can `value` be a score? NaN cannot be compared, and False would be taken for a draw."""
    return isinstance(value, Real) and not is_bool(value) and value == value


def is_bool(value: object) -> bool:
    """Is `value` Python's True or False, or numpy's?"""
    return type(value).__name__ in ("bool", "bool_")


def read_seed(seed: Any) -> Random:
    """The source of all chance in a game."""
    if hasattr(seed, "__index__"):
        seed = int(seed)
    if not isinstance(seed, int | float | str | None):
        raise NimkitError(f"seed must be a whole number, such as 1, not {brief(seed)}.")
    return Random(seed)


def read_seconds(seconds: Any, what: str = "seconds") -> float:
    if not is_number(seconds) or seconds <= 0:
        raise NimkitError(f"{what} must be a number above 0, such as 5, not {brief(seconds)}.")
    return float(seconds)
