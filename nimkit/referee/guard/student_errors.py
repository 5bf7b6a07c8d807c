"""Put a beginner's mistake into one sentence, with the line of their own code."""

import dis
import inspect
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from nimkit.core.errors import NOT_THEIRS, NimkitError, brief, is_bool
from nimkit.core.game import Game, Move, Position
from nimkit.core.support.tracebacks import quoted_line
from nimkit.core.validation import find_move
from nimkit.drawing.boards import legal_words, look


class StudentError(NimkitError):
    """A strategy gave no legal move. The message names the position and the student's line."""

    def __init__(
        self, message: str, position: Position = None, culprit: object = None, blank: bool = False
    ) -> None:
        super().__init__(message)
        self.position, self.culprit = position, culprit
        self.summary = message  # without the student's line, or what the code was given
        self.line = ""  # the line that raised the error, ready to end a message
        self.error: BaseException | None = None  # what the code raised
        self.blank = blank  # it gave nothing at all, as an exercise does before it is attempted
        self.unfinished = ""  # if it reached `raise NotImplementedError`: what to do about that
        self.stopped = False  # it ran out of time or memory, and may be right for all that


def is_blank(answer: Any) -> bool:
    """Is this what an exercise gives before it is attempted?"""
    return answer is None or answer is ...


def wrong_answer(game: Game, position: Position, legal: dict[Move, Position], answer: Any) -> str:
    """What is wrong with `answer` and how to mend it, to follow the words "mine returned"."""
    shown, example = brief(answer), brief(next(iter(legal)))
    if answer is None:
        return f"None: return a move, such as {example}"
    if answer is ...:
        return "the three dots: replace them with a move"
    if isinstance(answer, list) and find_move(legal, tuple(answer)):
        cure = f"write this move as a tuple, {brief(tuple(answer))}"
        return f"the list {shown}, which means several moves: {cure}"
    if isinstance(answer, str) and (meant := [m for m in legal if str(m) == answer.strip()]):
        return f"the text {shown}: return {brief(meant[0])}, without quotes"
    if is_bool(answer):
        return f"{shown}, a yes-or-no answer: return a move, such as {example}"
    if callable(answer):
        return "a function: call that function and return the move that it gives"
    plain = answer.item() if hasattr(answer, "item") and getattr(answer, "ndim", 1) == 0 else answer
    if reason := look(game, position).why_illegal(plain):
        return f"{shown}, {reason}: return {legal_words(legal)}"
    if leading := [move for move, after in legal.items() if find_move([after], answer)]:
        return (
            f"{shown}, which is the new position and not a move: "
            f"return the move that leads there, {brief(leading[0])}"
        )
    if isinstance(answer, Iterable) and not isinstance(answer, (str, *map(type, legal))):
        kind = type(answer).__name__
        seen = f"the {kind} {shown}" if isinstance(answer, tuple | dict) else f"a {kind}"
        return f"{seen}, which is not a move: return one move, or a list of moves"
    return f"{shown}, which is not a legal move: return {legal_words(legal)}"


def exit_of(function: Any, answer: Any) -> tuple[str, str]:
    """What the code of a student's function shows of where `answer` came from: why, and the line.

    It is only read, never run again. So where it has several ways out, this says nothing.
    """
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or code.co_filename.startswith(NOT_THEIRS):
        return "", ""
    steps = list(dis.get_instructions(code))
    exits = {  # each line that returns, and whether what it returns is plainly None
        (
            quoted_line(code.co_filename, step.positions and step.positions.lineno),
            _is_none(before, step),
        )
        for before, step in pairwise(steps)
        if step.opname in ("RETURN_VALUE", "RETURN_CONST")
    }
    if answer is not None:
        lines = [line for line, is_none in exits if not is_none]
        return "", lines[0] if len(lines) == 1 else ""
    # Python makes a copy of the function's last step for each way of coming to it.
    falls_off = [is_none and ": " in line and "return" not in line for line, is_none in exits]
    if falls_off and all(falls_off):
        return ", because it reached its end without meeting a `return`", ""
    if len(exits) != 1:
        return "", ""
    [(line, _)] = exits
    unset = [b.argval for a, b in pairwise(steps) if _is_none(a, b) and "STORE" in b.opname]
    if (name := re.search(r": return +(\w+) *(#.*)?$", line)) and name[1] in unset:
        return f", because `{name[1]}` was None here", line
    return "", line


def _is_none(before: dis.Instruction, step: dis.Instruction) -> bool:
    """Is the value that `step` takes the constant None?"""
    source = step if step.opname == "RETURN_CONST" else before
    return "CONST" in source.opname and source.argval is None


def is_stub(function: Any) -> bool:
    """Is this a function that looks at nothing, such as one whose body is `pass`?"""
    function = inspect.unwrap(function)
    steps = dis.get_instructions(function) if inspect.isfunction(function) else None
    reading = ("LOAD_FAST", "LOAD_GLOBAL", "LOAD_DEREF")
    return steps is not None and not any(step.opname.startswith(reading) for step in steps)
