"""Notice when an exercise hands its work to nimkit. This deters a shortcut; it is no lock."""

import gc
import inspect
from collections.abc import Collection
from contextlib import suppress
from functools import cache, partial, wraps
from itertools import islice
from typing import Any

from nimkit.core.errors import NOT_THEIRS
from nimkit.core.strategy import Function, is_built_in, name_of
from nimkit.core.support.assistance import ANSWERS, HelpRefused, listening
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.guard.watched import Watched

CACHED, MOST_PARTS = type(cache(len)), 1_000
REFUSAL = "asks nimkit for the answer: work it out in your own code, with none of nimkit's {}"


def uses_built_in(function: Function, *arguments: Any, seconds: float = 5) -> bool:
    """Does `function(*arguments)` get its answer from one of nimkit's solvers or strategies?

    >>> from nimkit import Sticks, mod4
    >>> uses_built_in(lambda n: mod4(Sticks(), n), 14), uses_built_in(lambda n: n % 4, 14)
    (True, False)
    """
    if is_built_in(function):
        return True
    helped: set[str] = set()
    empty_caches(function)
    with suppress(StudentError), listening(helped.add):  # its faults are for other checks to judge
        attempt(Watched("", seconds), None, lambda: function(*arguments))
    return ANSWERS in helped


def unaided(function: Function, forbidden: Collection[str] = (ANSWERS,)) -> Function:
    """`function`, made to raise `HelpRefused` as soon as it asks for a `forbidden` kind of help.

    It never gets the answer, so it cannot remember one for the next check.
    """

    @wraps(function, updated=())
    def alone(*arguments: Any, **keywords: Any) -> Any:
        refusals: list[HelpRefused] = []

        def refuse(kind: str) -> None:
            if kind in forbidden:
                helper = "solvers or strategies" if kind == ANSWERS else kind
                refusals.append(HelpRefused(REFUSAL.format(helper)))
                raise refusals[0]

        with listening(refuse):
            answer = function(*arguments, **keywords)
        if refusals:  # an `except` of the student's caught it
            raise refusals[0]
        return answer

    alone.__name__ = name_of(function)
    vars(alone)["parts"] = (function,)  # so that it is guarded as the student's code is
    return alone


def empty_caches(*answers: Any) -> None:
    """Make each `functools.cache` that these use start afresh, as it does for the marker."""
    found, seen = list(answers), set(map(id, answers))
    for each in found:  # the loop adds to this list
        if type(each) is CACHED:
            each.cache_clear()
        for part in _used_by(each):
            if id(part) not in seen and (callable(part) or hasattr(part, "__dict__")):
                seen.add(id(part))
                found.append(part)


def _used_by(thing: Any) -> list[Any]:
    """The functions, classes and objects that this holds or names."""
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if inspect.ismethod(thing):
        return [thing.__func__, thing.__self__]
    held = [*getattr(thing, "__dict__", {}).values()]
    if inspect.isfunction(thing) and not _file_of(thing).startswith(NOT_THEIRS):
        codes = [thing.__code__]
        for code in codes:  # the loop adds the functions and comprehensions inside each
            codes += filter(inspect.iscode, code.co_consts)
        held += [thing.__globals__.get(name) for code in codes for name in code.co_names]
        held += [*gc.get_referents(*(thing.__closure__ or ())), *(thing.__defaults__ or ())]
    elif inspect.ismodule(thing) or inspect.isclass(thing):
        if _file_of(thing).startswith(NOT_THEIRS):
            return []
        held += getattr(thing, "__bases__", ())
    else:
        held.append(type(thing))
    nested = (
        each.values() if type(each) is dict else each
        for each in held
        if type(each) in (dict, list, tuple)
    )
    return held + [part for parts in nested for part in islice(parts, MOST_PARTS)]


def _file_of(thing: Any) -> str:
    """Where its code is. What was typed in a notebook has no such file, or a temporary one."""
    try:
        return inspect.getfile(thing)
    except (TypeError, OSError):
        return "" if getattr(thing, "__module__", "") == "__main__" else "<frozen>"
