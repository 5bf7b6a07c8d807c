"""The limit on one question, which turns one that is too big into a quick, clear refusal.

Work is counted in steps and memory in bytes. Neither is read from the machine, so a question gets
the same answer on a slow computer as on a fast one. Only where a person waits at a board does a
budget have a clock as well.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import filterfalse
from math import inf
from operator import length_hint
from sys import getsizeof
from time import monotonic
from typing import Any, Self

from nimkit.core.errors import TooBig, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.inheritance import ask_optional
from nimkit.core.support.progress import Progress
from nimkit.core.validation import legal_moves

LIMIT = 15_000_000  # steps; one step is about the work of looking at one move
BRIEF_LIMIT, QUICK_LIMIT = 3_000_000, 200_000  # about a second, and about a tenth of one
BYTES_PER_STEP = 33  # of the limit, so by default a question may hold 495 MB
SMALL_MEMORY = 45_000_000  # bytes, for the solver's table at a board, and as much for a guess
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
    deadline = inf  # on the clock of `monotonic`
    _progress: Progress | None = None

    def __init__(self, task: str, limit: int | None = None, memory: int | None = None) -> None:
        self.task, self.limit = task, read_limit(limit) or LIMIT
        self.memory = memory or self.limit * BYTES_PER_STEP
        self._next_update = min(STEPS_BETWEEN_UPDATES, self.limit)

    def __enter__(self) -> Self:
        outer = counter.get()
        if outer and outer.deadline < inf:  # the person is still waiting
            self.deadline = min(self.deadline, outer.deadline)
            self.memory = min(self.memory, outer.memory)
        if self.deadline < inf:
            self._next_update = 0  # one move may be slow, so look at the clock after each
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
            if self.spent > self.limit or monotonic() > self.deadline:
                raise self.too_big()
            if self.deadline < inf:
                return
            self._next_update = min(self.spent + STEPS_BETWEEN_UPDATES, self.limit)
            self._progress = self._progress or Progress(self.task.rstrip(","), self.limit)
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
        is_full = self.waiting + self.kept > self.memory
        return is_full or self.spent > self.limit or monotonic() > self.deadline

    def too_big(self, cure: str = "try a smaller game or a later position") -> TooBig:
        """The refusal, which says how to get an answer."""
        return TooBig(
            f"{self.task} takes more than the limit of {self.limit:,} steps: {cure}, "
            f"or allow more time and memory with limit={self.limit * 10:_}."
        )


def waiting_budget(task: str, seconds: float, steps: int | None = None) -> Budget:
    """For work that a person waits for. It has so many seconds, and little memory."""
    budget = Budget(task, steps or round(LIMIT * min(max(seconds, 1), 1_000)), SMALL_MEMORY)
    budget.deadline = monotonic() + seconds
    return budget


def someone_waits() -> bool:
    """Is the work under way on a clock?"""
    budget = counter.get()
    return budget is not None and budget.deadline < inf


@contextmanager
def at_most(share: float) -> Iterator[None]:
    """Try the block with this share of the steps and time that are left, and then go on.

    The block is given up if it needs more than that.
    """
    whole, now = current_budget(), monotonic()
    part = Budget(whole.task, max(int((whole.limit - whole.spent) * share), 1), whole.memory)
    part.deadline = now + (whole.deadline - now) * share
    try:
        with suppress(TooBig), part:
            yield
    finally:
        whole.spent += max(part.spent, part.limit) if part.is_used_up else part.spent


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
        with suppress(TypeError):  # unlike a position, they may hold a list or a dict in a tuple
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
    question: Callable[[Position], Any], positions: list[Position], in_turn: bool = False
) -> dict[Position, Any]:
    """The answers that the current budget can find. `in_turn`, each may take all that is left."""
    answers, budget = dict[Position, Any](), current_budget()
    # Equal shares first, so that a hard position cannot starve the easy ones after it.
    for share_equally in (not in_turn, False):
        waiting = [position for position in positions if position not in answers]
        for done, position in enumerate(waiting):
            if budget.is_used_up:
                return answers
            with at_most(1 / (len(waiting) - done) if share_equally else 1):
                answers[position] = question(position)
    return answers
