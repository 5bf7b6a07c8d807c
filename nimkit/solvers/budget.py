"""The work limit, which turns a question that is too big into a quick, clear refusal."""

from operator import length_hint
from sys import getsizeof
from typing import Self

from nimkit.games.checks import whole_number
from nimkit.games.lending import lend
from nimkit.solvers.progress import Progress
from nimkit.support.errors import TooBig

LIMIT = 15_000_000  # steps; one step is about the work of looking at one move
STEPS_PER_POSITION = 8  # keeping a position costs memory, which the limit must cover too
BYTES_PER_STEP = 32
STEPS_BETWEEN_UPDATES = 20_000


class Budget:
    """The steps left for one question. Use in a `with` block and call `spend`."""

    def __init__(self, task: str, limit: int | None = None) -> None:
        lend()  # every search begins here
        self.task = task
        self.limit = LIMIT if limit is None else whole_number(limit, "limit", least=1)
        self.spent = 0
        self._next_look = min(STEPS_BETWEEN_UPDATES, self.limit)
        self._progress = Progress(task, self.limit)

    def __enter__(self) -> Self:
        self._progress.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self._progress.__exit__()

    def spend(self, steps: int) -> None:
        """Count work done, and raise `TooBig` once it passes the limit."""
        self.spent += steps
        if self.spent > self._next_look:
            if self.spent > self.limit:
                raise self.too_big()
            self._next_look = min(self.spent + STEPS_BETWEEN_UPDATES, self.limit)
            self._progress.update(self.spent, f"{self.spent / self.limit:.0%} of the work limit")

    def too_big(self, cure: str = "try a smaller game or a later position") -> TooBig:
        """The refusal, which says how to get an answer."""
        return TooBig(
            f"{self.task} takes more than the limit of {self.limit:,} steps: {cure}, "
            f"or allow more time and memory with limit={self.limit * 10:_}."
        )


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


def visit_steps(position: object, size: int) -> tuple[int, int]:
    """The steps to visit a position whose `bulk` is `size`, and to list each of its moves."""
    reading = length_hint(position) // 2  # the rules must look at every cell of a board
    return STEPS_PER_POSITION + 2 * size + reading, 1 + size // 8


def _is_shared(part: object) -> bool:
    return (type(part) is int and -5 <= part <= 256) or (type(part) is str and len(part) < 2)
