"""Read the arguments that people give, and refuse in a sentence those that make no sense."""

import operator
from numbers import Real
from random import Random
from typing import Any

from nimkit.support.errors import NimkitError, brief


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


def read_seconds(seconds: Any) -> float:
    """The time allowed for one answer."""
    if not is_number(seconds) or seconds <= 0:
        raise NimkitError(f"seconds must be a number above 0, such as 5, not {brief(seconds)}.")
    return float(seconds)
