"""Run a recursive search on a stack of our own, so that no game is too long for Python's."""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from nimkit.core.errors import TooBig
from nimkit.core.game import Game
from nimkit.core.support.limits import current_budget
from nimkit.core.validation import legal_moves, loop_error

Answer = TypeVar("Answer")
Recursion = Generator[tuple[Any, ...], Answer, Answer]  # yields arguments, and is sent answers
SUSPICIOUSLY_LONG = 5_000  # moves in one game


def recurse(
    game: Game,
    search: Callable[..., Recursion[Answer]],
    *arguments: Any,
    may_repeat: bool = False,
) -> Answer:
    """`search(*arguments)`, with each `yield` in it answered by a new call of `search`.

    The first argument is a position. Unless it `may_repeat`, one that comes back is a loop.
    """
    budget, current = current_budget(), search(*arguments)
    # The position of each call under way, with the bytes that were held before it.
    line = {0 if may_repeat else arguments[0]: budget.waiting}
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
                raise loop_error(game, line, key)
            callers.append(current)
            answer, line[key] = None, budget.waiting
            current = search(*arguments)
    except TypeError:
        if not may_repeat:
            legal_moves(game, next(reversed(line)))  # this raises if a position is unhashable
        raise
    except TooBig:
        if budget.is_used_up and len(line) > SUSPICIOUSLY_LONG:
            raise budget.too_big(
                f"play was still going after {len(line):,} moves, so check that the game "
                "always ends and try a smaller start"
            ) from None
        raise
    finally:
        line.clear()  # Jupyter keeps the last traceback, and all that its frames hold
        callers.clear()
