"""The one counter of work, which turns a question that is too big into a quick, clear refusal."""

from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from operator import length_hint
from sys import getsizeof
from typing import Any, Self

from nimkit.backstage.answers import AnyGame, Move, Position, legal_moves
from nimkit.backstage.shortcuts import own
from nimkit.support.errors import TooBig, whole_number
from nimkit.support.lending import lend
from nimkit.support.progress import Progress

LIMIT = 15_000_000  # steps; one step is about the work of looking at one move
A_SECOND, A_GLANCE = 2_500_000, 200_000
STEPS_PER_POSITION = 8  # remembering a position costs memory, which the limit must cover too
STEPS_TO_KEEP = 40  # a tool that keeps a position has a row for it in several tables
STEPS_TO_WAIT, STEPS_PER_WAITING_MOVE = 9, 5
STEPS_PER_CANONICAL = 5
BYTES_PER_STEP = 32
STEPS_BETWEEN_UPDATES = 20_000
counter: ContextVar["Work | None"] = ContextVar("counter", default=None)


class Work:
    """The steps of one question. Inside `with Work(...)`, all that is spent is counted here."""

    spent = 0
    deepest, _waiting = 0, 0  # the longest line of play so far, and the steps for its memory
    per_position, _per_move = 0, 0  # what a visit costs; the second is 0 while a sample is due
    _size, _is_deeper = 0.0, True
    _progress: Progress | None = None

    def __init__(self, task: str, limit: int | None = None) -> None:
        lend()  # every search begins here
        self.task, self.limit = task, read_limit(limit) or LIMIT
        self._next_look = min(STEPS_BETWEEN_UPDATES, self.limit)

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
        if self.spent > self._next_look:
            if self.spent > self.limit:
                raise self.too_big()
            self._next_look = min(self.spent + STEPS_BETWEEN_UPDATES, self.limit)
            self._per_move = 0
            self._progress = self._progress or Progress(self.task, self.limit)
            self._progress.update(self.spent, f"{self.spent / self.limit:.0%} of the work limit")

    def visit(self, position: Position, moves: dict[Move, Position]) -> dict[Move, Position]:
        """Count a position that a search will remember, and pass its moves on."""
        if not self._per_move:
            self._measure(position, len(moves))
        self.spend(self.per_position + len(moves) * self._per_move)
        return moves

    def _measure(self, position: Position, moves: int) -> None:
        """Price a visit by an average of samples, since positions may grow or shrink in play."""
        size = bulk(position)
        self._size = 0.75 * self._size + 0.25 * size if self.per_position else size
        self.per_position = STEPS_PER_POSITION + round(self._size) + length_hint(position) // 2
        self._per_move = 1 + round(self._size) // 16
        if self._is_deeper:
            # Along the longest line of play, every search waits in memory with its moves.
            # That memory is freed as the tables fill, so it is counted apart from them.
            self._waiting += STEPS_TO_WAIT + STEPS_PER_WAITING_MOVE * moves
            self._waiting += size * max(1 + moves, 5)
            self._is_deeper = False
            if self._waiting > self.limit:
                self.spend(self._waiting)

    def go_deeper(self) -> None:
        """Play has lasted longer than before."""
        self.deepest, self._is_deeper, self._per_move = self.deepest + 1, True, 0

    def too_big(self, cure: str = "try a smaller game or a later position") -> TooBig:
        """The refusal, which says how to get an answer."""
        return TooBig(
            f"{self.task} takes more than the limit of {self.limit:,} steps: {cure}, "
            f"or allow more time and memory with limit={self.limit * 10:_}."
        )


def read_limit(limit: Any) -> int | None:
    """The steps that someone allows, or None if they leave that to us."""
    return None if limit is None else whole_number(limit, "limit", least=1)


def current_work() -> Work:
    """The counter of the question that is being answered."""
    work = counter.get()
    assert work, "A search must run inside `with Work(...)`."
    return work


def spend(steps: int) -> None:
    """Count work towards the question that is being answered, if one is."""
    if work := counter.get():
        work.spend(steps)


def counted_moves(game: AnyGame, position: Position) -> dict[Move, Position]:
    """The legal moves, counted towards the question that is being answered."""
    return current_work().visit(position, legal_moves(game, position))


def keep(position: Position, moves: dict[Move, Position]) -> None:
    """Count the memory for keeping a position with all its moves."""
    spend(STEPS_TO_KEEP + (2 + bulk(position)) * (1 + len(moves)))


def refuse_if_huge(game: AnyGame, position: Position, steps_each: int) -> None:
    """Raise `TooBig` at once if so many steps for every position could not fit in the limit."""
    if (own(game, "fewest_positions", position) or 1) * steps_each > current_work().limit:
        raise current_work().too_big()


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
            with suppress(TooBig), Work("Judging the moves", max(share, 1)) as work:
                answers[position] = question(position)
            steps -= min(work.spent, work.limit)
            if steps <= 0:
                return answers, 0
    return answers, steps


def bulk(position: object) -> int:
    """The steps to charge for the memory that a position takes: none for a small number.

    >>> bulk(21), bulk("." * 1000) > 30, bulk(((0,) * 100,) * 100) > 2000
    (0, True, True)
    """
    if type(position) is int or type(position) is str:
        return getsizeof(position) // BYTES_PER_STEP
    size, parts = 0, [position]
    for part in parts:
        size += getsizeof(part)
        inside = part if isinstance(part, (tuple, frozenset)) else ()
        if part is position and hasattr(part, "__dict__"):
            inside = tuple(vars(part).values())
        # Python keeps one copy of each small number and each letter.
        parts += [each for each in inside if not _is_shared(each)]
    return size // BYTES_PER_STEP


def _is_shared(part: object) -> bool:
    return (type(part) is int and -5 <= part <= 256) or (type(part) is str and len(part) < 2)
