"""Say what an exception means, and find the line of the user's own code that raised it."""

import inspect
import linecache
import traceback
from collections.abc import Iterable

from nimkit.core.errors import NOT_THEIRS, PACKAGE, NimkitError, brief
from nimkit.core.support.assistance import HelpRefused
from nimkit.core.support.prose import shorten


def explain(error: BaseException, whose: str = "The game's code") -> str:
    """Any error as a sentence, with the line of the user's own code if there is one."""
    if isinstance(error, NimkitError):
        return str(error)
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted. Nothing is lost."
    line = own_line(traceback.extract_tb(error.__traceback__))
    return f"{whose} {wrong_exception(error)}.{line}"


def wrong_exception(error: BaseException) -> str:
    """What `error` means, to follow a function's name."""
    if isinstance(error, RecursionError):
        return (
            "went deeper than Python allows, so this is endless recursion or a very long chain of "
            "calls: each call must bring the end nearer, and it must come within hundreds of calls"
        )
    if isinstance(error, SystemExit):
        return "raised SystemExit, as exit() and quit() do: leave a function with `return`"
    if isinstance(error, HelpRefused):
        return str(error)
    if isinstance(error, NotImplementedError):
        return "raised NotImplementedError: replace that line with your own code"
    message = shorten("".join(traceback.format_exception_only(error)[-1:]).strip(), 300)
    if isinstance(error, NimkitError):
        return f"failed: {str(error).rstrip('.')}"
    return f"raised {message.rstrip('.')}"


def own_line(stack: Iterable[traceback.FrameSummary]) -> str:
    """The innermost line that the student wrote, ready to end a message; or nothing."""
    frames = [*stack]
    ours = [at for at, frame in enumerate(frames) if frame.filename.startswith(PACKAGE)]
    theirs = [f for f in frames[min(ours, default=0) :] if not f.filename.startswith(NOT_THEIRS)]
    if not theirs:
        return ""
    last = theirs[-1]
    is_a_helper = last.name != theirs[0].name and last.name.isidentifier()
    return quoted_line(last.filename, last.lineno, f" of {last.name}" if is_a_helper else "")


def inner_call(error: BaseException, name: str) -> str:
    """If the function of this name had called itself, what its parameters held when it failed."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    named = [frame for frame in frames if frame.f_code.co_name == name]
    calls = [frame for frame in named if frame.f_code is named[0].f_code]  # not ours of that name
    if len(calls) < 2 or isinstance(error, HelpRefused):
        return ""
    last = inspect.getargvalues(calls[-1])
    held = [f"{each}={brief(last.locals[each], 40)}" for each in last.args if each in last.locals]
    return f" By then it had called itself, and had {', '.join(held)}."


def quoted_line(filename: str, number: int | None, where: str = "") -> str:
    if not number:  # the jump back to the top of a loop belongs to no line
        return ""
    code = shorten(linecache.getline(filename, number).strip(), 120)
    return f"\nLine {number}{where}: {code}" if code else f"\nLine {number}{where}"
