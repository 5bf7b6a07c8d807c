"""Run the solver's searches: count their work, and bound their tables."""

from collections.abc import Callable
from itertools import islice
from math import inf
from typing import Any

from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.support.limits import (
    PER_ENTRY,
    SMALL_MEMORY,
    current_budget,
    refuse_if_huge,
)
from nimkit.core.support.recursion import Recursion, recurse
from nimkit.core.symmetry import Contradiction, Symmetry, has_symmetry
from nimkit.core.validation import legal_moves

HOPELESS = 10  # positions for each step allowed; no pruning is worth trying on more
Searching = Callable[..., Recursion[float]]


class SearchRunner:
    """It may drop entries from the `tables` at any moment, so they hold only what is proved."""

    def __init__(self, game: Game, tables: list[dict[Position, Any]], symmetry: bool) -> None:
        self._game, self._tables, self._running = game, tables, False
        self.symmetry = Symmetry(game) if symmetry and has_symmetry(game) else None
        self._budget: Any = None  # of the latest question
        self._memory = SMALL_MEMORY  # for the tables: the most that any question has allowed
        self._visits = self._visited_bytes = 0

    def run(self, search: Searching, position: Position, *more: Any) -> float:
        """`search(position, *more)`. If a symmetry fails, it starts again without symmetries."""
        if self._running:
            return self._recurse(search, position, more)
        budget, table = current_budget(), self._tables[0]
        self._memory = max(self._memory, budget.memory)
        is_new_question = budget is not self._budget and budget.deadline == inf
        if is_new_question and 2 * self._bytes() > self._memory:
            self._forget(keep=0)  # earlier questions must leave room for this one
        self._budget = budget
        if not table:
            check_rules(self._game)
            refuse_if_huge(self._game, position, 1 / HOPELESS)
        try:
            self._running = True
            return self._recurse(search, position, more)
        except Exception as error:
            if not self.symmetry or isinstance(error, TooBig | Contradiction):
                raise
            self.symmetry, self._running = None, False
            self._forget(keep=0)
            return self.run(search, position, *more)
        finally:
            self._running = False

    def moves(self, position: Position) -> dict[Move, Position]:
        """The game's moves, counted. To save time, `recurse` checks them only after an error."""
        moves, budget = self._game.moves(position), self._budget
        if type(moves) is not dict:
            moves = legal_moves(self._game, position)
        self._visited_bytes += budget.visit(position, len(moves))
        self._visits += 1
        if not self._visits % 32 and self._bytes() + budget.waiting > self._memory:
            self._forget(keep=len(self._tables[0]) // 4)
        return moves

    def _bytes(self) -> int:
        """About what the tables take."""
        kinds = len(self.symmetry.first) if self.symmetry else 0  # each holds two positions
        entries = sum(map(len, self._tables)) + 2 * kinds
        return entries * (self._visited_bytes // (self._visits or 1) + PER_ENTRY)

    def _recurse(self, search: Searching, position: Position, more: tuple[Any, ...]) -> float:
        if not (symmetry := self.symmetry):
            return recurse(self._game, search, position, *more)

        def search_its_kind(position: Position, *rest: Any) -> Recursion[float]:
            return search(symmetry.representative(position), *rest)

        return recurse(self._game, search_its_kind, position, *more)

    def _forget(self, keep: int) -> None:
        """Keep only the newest entries of each table."""
        for table in [*self._tables, self.symmetry.first if self.symmetry else {}]:
            newest = list(islice(reversed(table.items()), keep))
            table.clear()
            table.update(reversed(newest))
