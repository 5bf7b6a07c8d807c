"""Numbers and lists as they are written in a sentence."""

from fractions import Fraction
from math import isclose
from typing import Any


def number_words(
    value: float | Fraction, *, signed: bool = False, parts: int = 12, digits: int = 3
) -> str:
    """A value as it is written on a blackboard. A fraction of many `parts` becomes a decimal.

    >>> number_words(-1), number_words(1, signed=True), number_words(float("inf"))
    ('−1', '+1', '∞')
    >>> [number_words(Fraction(*each)) for each in [(21, 10), (1, 6), (25, 81), (99999, 100000)]]
    ['2.1', '1/6', '0.309', '0.99999']
    """
    modest = -(10**9) < value < 10**9
    whole = modest and value == int(value)
    text = str(int(value)) if whole else f"{float(value):.6g}" if isinstance(value, float) else ""
    if isinstance(value, Fraction) and not whole and modest:
        text = _fraction_words(value, parts, digits)
    elif text and modest and not isclose(float(text), value, rel_tol=1e-12):
        text = _rounded(value, digits)
    sign = "+" if signed and value > 0 else ""
    return sign + (text or str(value)).replace("-", "−").replace("inf", "∞")


def told_apart(one: float, other: float, *, signed: bool = False) -> tuple[str, str]:
    """Two values, with as many digits as it takes to show that they differ.

    >>> told_apart(0.41884821, 0.41871234)
    ('0.4188', '0.4187')
    """
    for digits in range(3, 13):
        first, second = (number_words(each, signed=signed, digits=digits) for each in (one, other))
        if first != second or one == other:
            break
    return first, second


def probability_words(chance: Fraction) -> str:
    """As in 0.25 or 1/36."""
    return number_words(chance, parts=1_300)


def _fraction_words(value: Fraction, parts: int, digits: int) -> str:
    """A short decimal, or a simple fraction, or else rounded."""
    if 1000 % value.denominator == 0:
        return str(float(value))
    return str(value) if value.denominator <= parts else _rounded(value, digits)


def _rounded(value: float | Fraction, least: int) -> str:
    """To at `least` so many digits, and never to a whole number."""
    rounded = (f"{float(value):.{digits}g}" for digits in range(least, 13))
    return next((text for text in rounded if float(text) % 1), f"nearly {round(value)}")


def percent(share: Any, places: int = 1) -> str:
    """A share as a percentage, never rounded to a false "never" or "always".

    >>> percent(0.585), percent(0.9999), percent(1)
    ('58.5%', '>99.9%', '100.0%')
    """
    step = 10 ** -(places + 2)
    sign = "<" if 0 < share < step else ">" if 1 - step < share < 1 else ""
    shown = {"<": step, ">": 1 - step, "": float(share)}[sign]
    return f"{sign}{shown:.{places}%}"


def count(number: int, noun: str, plural: str = "") -> str:
    """A number with its noun: "1 move", "2 moves"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def time_ago(seconds: float) -> str:
    """Which needs no time zone.

    >>> time_ago(20), time_ago(4_000), time_ago(400_000)
    ('just now', '1 hour ago', '4 days ago')
    """
    for unit, length in ("day", 86_400), ("hour", 3_600), ("minute", 60):
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"


def listing(items: Any, joiner: str = "or", most: int = 9) -> str:
    """Items as in "1, 2 or 3". Past `most` items the rest are counted."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentence(text: str) -> str:
    """`text` with a capital first letter, and the rest left as typed."""
    return text[:1].upper() + text[1:]


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
