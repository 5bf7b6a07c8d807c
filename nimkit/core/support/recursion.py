"""Run a recursive search on a stack of our own, so that no game is too long for Python's."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from nimkit.core.errors import TooBig, brief
from nimkit.core.game import Game, Position
from nimkit.core.support.limits import current_budget
from nimkit.core.validation import legal_moves

Answer = TypeVar("Answer")
Recursion = Generator[tuple[Any, ...], Answer, Answer]  # yields arguments, and is sent answers
SUSPICIOUSLY_LONG = 5_000  # moves in one game


class Loop(Exception):
    """A search has come back to a position. Its caller must work backwards, or say why not."""

    def __init__(self, line: list[Position]) -> None:
        self.positions = line[line.index(line[-1]) :]  # the first is also the last


def recurse(
    game: Game,
    search: Callable[..., Recursion[Answer]],
    *arguments: Any,
    may_repeat: bool = False,
) -> Answer:
    """`search(*arguments)`, with each `yield` in it answered by a new call of `search`.

    The first argument is a position. Unless it `may_repeat`, one that comes back is a `Loop`.
    """
    budget, current = current_budget(), search(*arguments)
    # The position of each call under way, with the bytes that were held before it.
    line = {0 if may_repeat else arguments[0]: budget.waiting}
    held_at_first = budget.waiting
    callers: list[Recursion[Answer]] = []
    answer: Any = None
    try:
        while True:
            try:
                arguments = current.send(answer)
            except StopIteration as finished:
                _, budget.waiting = line.popitem()
                if not line:
                    return finished.value  # type: ignore[no-any-return]
                answer, current = finished.value, callers.pop()
                continue
            key = len(line) if may_repeat else arguments[0]
            if key is None or key in line:
                legal_moves(game, next(reversed(line)))  # this raises if a move leads to None
                budget.waiting = held_at_first
                raise Loop([*line, key])
            callers.append(current)
            answer, line[key] = None, budget.waiting
            current = search(*arguments)
    except TypeError:
        if not may_repeat:
            legal_moves(game, next(reversed(line)))  # this raises if a position is unhashable
        raise
    except TooBig:
        refuse_a_long_line(len(line), arguments[0])
        raise
    finally:
        line.clear()  # Jupyter keeps the last traceback, and all that its frames hold
        callers.clear()


def refuse_a_long_line(moves: int, reached: Position) -> None:
    """If the budget ran out on one very long line of play, give the likely cause."""
    budget = current_budget()
    if budget.is_used_up and moves > SUSPICIOUSLY_LONG:
        raise budget.too_big(
            f"play was still going after {moves:,} moves, at {brief(reached)}, so try a "
            "smaller game, or stop anything in a position that can grow or fall for ever"
        ) from None
