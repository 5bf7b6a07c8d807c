"""The limit on one question, which turns one that is too big into a quick, clear refusal.

Work is counted in steps and memory in bytes. Neither is read from the machine, so a question gets
the same answer on a slow computer as on a fast one.
"""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from itertools import filterfalse
from operator import length_hint
from sys import getsizeof
from typing import Any, Self

from nimkit.core.errors import TooBig, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.inheritance import ask_optional
from nimkit.core.support.progress import Progress
from nimkit.core.validation import legal_moves

LIMIT = 15_000_000  # steps; one step is about the work of looking at one move
HINT_LIMIT, QUICK_LIMIT = 2_500_000, 200_000  # about a second, and about a tenth of one
BYTES_PER_STEP = 33  # of the limit, so by default a question may hold 495 MB
STEPS_PER_POSITION = 8
STEPS_TO_KEEP = 40  # a tool that keeps a position has a row for it in several tables
STEPS_PER_CANONICAL = 5
STEPS_BETWEEN_UPDATES = 20_000
# What Python needs beside the positions themselves, in bytes.
PER_ENTRY, PER_CALL, PER_WAITING_MOVE, PER_MEMBER = 130, 270, 190, 56
LARGE_POSITION = 1_000_000
SHARED = {None, "", *range(-5, 257), *map(chr, range(256))}  # Python keeps one copy of each
counter: ContextVar["Budget | None"] = ContextVar("counter", default=None)


class Budget:
    """One question's steps and memory. Inside `with Budget(...)`, all work is counted here."""

    spent = 0
    kept = 0  # bytes that stay until the question is answered
    waiting = 0  # bytes along the line of play being searched, which `recurse` gives back
    _progress: Progress | None = None

    def __init__(self, task: str, limit: int | None = None, memory: int | None = None) -> None:
        self.task, self.limit = task, read_limit(limit) or LIMIT
        self.memory = memory or self.limit * BYTES_PER_STEP
        self._next_update = min(STEPS_BETWEEN_UPDATES, self.limit)

    def __enter__(self) -> Self:
        self._token = counter.set(self)
        return self

    def __exit__(self, *error: object) -> None:
        counter.reset(self._token)
        if self._progress:
            self._progress.wipe()

    def spend(self, steps: int) -> None:
        """Count work done, and raise `TooBig` once it passes the limit."""
        self.spent += steps
        if self.spent > self._next_update:
            if self.spent > self.limit:
                raise self.too_big()
            self._next_update = min(self.spent + STEPS_BETWEEN_UPDATES, self.limit)
            self._progress = self._progress or Progress(self.task, self.limit)
            self._progress.update(self.spent, f"{self.spent / self.limit:.0%} of the work limit")

    def visit(self, position: Position, moves: int) -> int:
        """Count a search's arrival at a position with so many moves, and give its size."""
        size = size_of(position)
        self.spent += STEPS_PER_POSITION + length_hint(position) // 2 + moves * (1 + size // 512)
        self.waiting += PER_CALL + moves * (size + PER_WAITING_MOVE)
        if size > LARGE_POSITION:  # positions that double would fill the memory in one more move
            self.waiting += 100 * size
        if self.spent > self._next_update or self.waiting + self.kept > self.memory:
            self.spend(0)
            self.hold(0)
        return size

    def hold(self, size: int) -> None:
        """Count bytes that are kept, and raise `TooBig` once there is no room for them."""
        self.kept += size
        if self.waiting + self.kept > self.memory:
            raise self.too_big()

    @property
    def is_used_up(self) -> bool:
        return self.spent > self.limit or self.waiting + self.kept > self.memory

    def too_big(self, cure: str = "try a smaller game or a later position") -> TooBig:
        """The refusal, which says how to get an answer."""
        return TooBig(
            f"{self.task} takes more than the limit of {self.limit:,} steps: {cure}, "
            f"or allow more time and memory with limit={self.limit * 10:_}."
        )


def size_of(position: Any, levels: int = 3) -> int:
    """The bytes that a position takes, with its parts to so many levels.

    >>> size_of(21) < 50, size_of(("." * 1000, "X")) > 1000, size_of(((0,) * 100,) * 100) > 80_000
    (True, True, True)
    """
    if type(position) is str or type(position) is int:
        return position.__sizeof__()
    size = getsizeof(position)
    if isinstance(position, tuple):
        for part in filterfalse(SHARED.__contains__, position) if levels else ():
            size += size_of(part, levels - 1)
    elif isinstance(position, frozenset):
        size += PER_MEMBER * len(position)
    elif levels and hasattr(position, "__dict__"):
        parts = [vars(position), *vars(position).values()]
        size += sum(size_of(part, levels - 1) for part in parts)
    return size


def read_limit(limit: Any) -> int | None:
    """The steps that someone allows, or None if they leave that to us."""
    return None if limit is None else whole_number(limit, "limit", least=1)


def current_budget() -> Budget:
    """That of the question that is being answered."""
    budget = counter.get()
    assert budget, "A search must run inside `with Budget(...)`."
    return budget


def spend(steps: int) -> None:
    """Count work towards the question that is being answered, if one is."""
    if budget := counter.get():
        budget.spend(steps)


def counted_moves(game: Game, position: Position) -> dict[Move, Position]:
    """The legal moves, for a search that will keep an answer for this position."""
    budget, moves = current_budget(), legal_moves(game, position)
    budget.hold(budget.visit(position, len(moves)) + PER_ENTRY)
    return moves


def keep(position: Position, moves: dict[Move, Position]) -> None:
    """Count a position that is kept with all its moves."""
    if budget := counter.get():
        budget.spend(STEPS_TO_KEEP + 2 * (1 + len(moves)))
        budget.hold(PER_CALL + (size_of(position) + PER_ENTRY // 2) * (1 + len(moves)))


def refuse_if_huge(game: Game, position: Position, steps_each: float) -> None:
    """Raise `TooBig` at once if so many steps for every position could not fit in the limit."""
    budget = current_budget()
    if (ask_optional(game, "fewest_positions", position) or 1) > budget.limit / steps_each:
        raise budget.too_big()


def answers_within(
    question: Callable[[Position], Any], positions: list[Position], steps: int
) -> tuple[dict[Position, Any], int]:
    """The answers that so many `steps` in all can find, and the steps left over."""
    answers = {}
    # Equal shares first, so that a hard position cannot starve the easy ones after it.
    for share_equally in (True, False):
        waiting = [position for position in positions if position not in answers]
        for done, position in enumerate(waiting):
            share = steps // (len(waiting) - done) if share_equally else steps
            with suppress(TooBig), Budget("Judging the moves", max(share, 1)) as budget:
                answers[position] = question(position)
            steps -= budget.limit if budget.is_used_up else budget.spent
            if steps <= 0:
                return answers, 0
    return answers, steps
