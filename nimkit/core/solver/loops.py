"""Find a loop in a game, and put it in words. A loop is often a slip, as with taking 0 sticks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby

from nimkit.core.errors import NimkitError
from nimkit.core.game import Game, Position
from nimkit.core.solver.backwards import Follow, work_backwards
from nimkit.core.strategy import is_built_in
from nimkit.core.support.limits import (
    SMALL_MEMORY,
    Budget,
    counted_moves,
    someone_waits,
    waiting_budget,
)
from nimkit.core.support.prose import shorten
from nimkit.core.support.recursion import Loop
from nimkit.core.support.tool_cache import cached
from nimkit.core.validation import read_position

STEPS_TO_LOOK = 20_000  # a game that has a loop nearly always shows one soon
SECONDS_TO_LOOK = 0.1  # where a person waits
MOST_SHOWN = 7


def find_loop(game: Game) -> Sequence[Position]:
    """A short loop, if a brief look finds one. Its first position is also its last."""
    if is_built_in(game.moves):
        return ()
    return cached((find_loop, id(game)), lambda: _look(game))


def _look(game: Game) -> Sequence[Position]:
    loop: Sequence[Position] = ()
    budget = Budget("Looking for a loop", STEPS_TO_LOOK, SMALL_MEMORY)
    if someone_waits():
        budget = waiting_budget(budget.task, SECONDS_TO_LOOK, STEPS_TO_LOOK)
    with suppress(Exception), budget:  # a fault is for the tool that meets it to explain
        try:
            insist_on_an_end(game, read_position(game))
        except Loop as met:
            loop = met.positions  # this stands if the budget ends before a shorter one is found
            loop = shortest_loop(loop[0], lambda at: counted_moves(game, at).values())
    return loop


def insist_on_an_end(game: Game, start: Position, follow: Follow | None = None) -> None:
    """Raise `Loop` if any position can come back."""
    work_backwards(game, start, lambda position, after: None, follow)


def shortest_loop(start: Position, follow: Follow) -> list[Position]:
    """From `start` back to itself by breadth-first search, or [] if there is no way back.

    >>> shortest_loop(1, {1: [2], 2: [3, 1], 3: [1]}.get)
    [1, 2, 1]
    """
    came_from, waiting = {}, [start]
    for position in waiting:
        for after in follow(position):
            if after not in came_from:
                came_from[after] = position
                waiting.append(after)
        if start in came_from:
            loop = [start, came_from[start]]
            while loop[-1] != start:
                loop.append(came_from[loop[-1]])
            return loop[::-1]
    return []


def repeat_words(game: Game, loop: Sequence[Position]) -> str:
    """A line to say that the game can repeat, if there is a `loop`."""
    told = "This game can repeat, and endless play is a draw"
    return f"{told}: {_loop_words(game, loop, '→')}." if loop else ""


@contextmanager
def refusing_loops(game: Game, reason_and_cure: str) -> Iterator[None]:
    """For a question that has no answer if a position can come back."""
    try:
        yield
    except Loop as met:
        raise loop_error(game, met.positions, reason_and_cure) from None


def loop_error(game: Game, loop: Sequence[Position], reason_and_cure: str) -> NimkitError:
    shown = _loop_words(game, loop, "->")
    return NimkitError(f"{type(game).__name__} can go round in a loop, {shown}, {reason_and_cure}.")


def _loop_words(game: Game, loop: Sequence[Position], arrow: str) -> str:
    is_long = len(loop) > MOST_SHOWN
    texts = [position_line(game, each) for each in ([*loop[:3], *loop[-2:]] if is_long else loop)]
    if is_long:
        texts.insert(3, "…")
    changes = [text for text, _ in groupby(texts)]  # a roll often reads as the choice before it
    return f" {arrow} ".join(changes if len(changes) > 1 else texts)


def position_line(game: Game, position: Position) -> str:
    """The game's own `position_text`, on one line."""
    return shorten(" / ".join(str(game.position_text(position)).splitlines()), 80)
