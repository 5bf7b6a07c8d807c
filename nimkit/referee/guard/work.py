"""Count what a student's function does, which is the same on any machine, unlike its time."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from nimkit.core.errors import NOT_THEIRS


class _Enough(BaseException):
    """Ends the call. It is no `Exception`, so `except Exception` lets it by."""


def does_more_than(most: int, function: Callable[[Any], object], argument: Any) -> bool:
    """Do the student's own lines and calls in `function(argument)` come to more than `most`?"""
    done, before = 0, (sys.gettrace(), sys.getprofile())

    def count(frame: FrameType, event: str, _: object) -> Any:
        nonlocal done
        if not frame.f_code.co_filename.startswith(NOT_THEIRS):
            done += event in ("line", "c_call")
            if done > most:
                raise _Enough
        return count

    try:
        sys.settrace(count)  # for lines
        sys.setprofile(count)  # for calls of Python's own functions, such as `max`
        function(argument)
    except _Enough:
        pass
    finally:
        sys.settrace(before[0])
        sys.setprofile(before[1])
    return done > most
