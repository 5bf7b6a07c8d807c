"""Nim: several heaps, and you take as many as you like from one of them."""

from collections.abc import Iterable
from math import prod
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, whole_numbers, yes_or_no
from nimkit.core.game import Game
from nimkit.core.inheritance import same_rules
from nimkit.core.strategy import Strategy
from nimkit.games.nim_solver import Heaps, NimSolver, nim_sum

MOST_LISTED = 2_000_000  # heap sizes in all the positions that one call of `moves` lists


class Nim(Game):
    """Take any number of sticks from one heap. The last stick wins, or loses if `misere`.

    A position is a tuple of heap sizes (3, 4 and 5 at the start, unless you give others), and
    a move is `(heap index, sticks taken)`.

    >>> Nim(1, 2).moves((1, 2))
    {(0, 1): (0, 2), (1, 1): (1, 1), (1, 2): (1, 0)}
    """

    start: Heaps = (3, 4, 5)
    misere = False
    best_score = 1

    def __init__(self, *heaps: int | Iterable[int], misere: bool | None = None) -> None:
        self.misere = yes_or_no(self.misere if misere is None else misere, "misere")
        in_one_list = len(heaps) == 1 and isinstance(heaps[0], Iterable)
        self.start = self.parse(heaps[0] if in_one_list else heaps or self.start)

    def moves(self, position: Heaps) -> dict[tuple[int, int], Heaps]:
        if sum(position) * (len(position) + 2) > MOST_LISTED:
            raise TooBig(
                "These heaps have too many moves to list: use smaller ones, or ask "
                "nk.solve(game) for the value and the winning moves."
            )
        moves = {}
        for heap, size in enumerate(position):
            after = list(position)
            for taken in range(1, size + 1):
                after[heap] = size - taken
                moves[heap, taken] = tuple(after)
        return moves

    def score(self, position: Heaps) -> float:
        return 1 if self.misere else -1

    def parse(self, typed: Any) -> Any:
        try:
            heaps = whole_numbers(typed if isinstance(typed, Iterable) else [typed], "Each heap")
        except NimkitError:
            if not same_rules(self, Nim, "moves"):
                return typed  # new rules may have new kinds of position
            raise
        if not heaps and same_rules(self, Nim, "moves"):
            raise NimkitError("Nim needs at least one heap: give sizes such as (3, 4, 5).")
        return heaps

    def canonical_position(self, position: Heaps) -> Heaps:
        return tuple(sorted(position)) if same_rules(self, Nim) else position

    def rules_in_words(self) -> str:
        ending = "loses" if self.misere else "wins"
        return f"Take any number from one heap. Whoever takes the last stick {ending}."

    def own_opponents(self) -> list[Strategy]:
        return [nim_sum]

    def solver_class(self) -> type:
        return NimSolver

    def fewest_positions(self, position: Heaps) -> int:
        return prod(heap + 1 for heap in position)

    def __repr__(self) -> str:
        if type(self) is not Nim:
            return super().__repr__()
        return f"Nim({', '.join(map(str, self.start))}{', misere=True' if self.misere else ''})"
