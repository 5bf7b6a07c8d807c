"""The solver for any game: it knows only `moves` and `score`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from nimkit.games.checks import final_score, legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import LIMIT, STEPS_PER_POSITION, Budget
from nimkit.solvers.size import refuse_if_huge
from nimkit.support.errors import TooBig


class Solver:
    """Exact answers about positions that are already parsed. Faster solvers subclass it."""

    method = "general"
    steps_to_hurry: int | None = None  # the most that a player should spend on a distance

    def __init__(self, game: Game, limit: int | None = None) -> None:
        self.game, self.limit = game, limit
        self._values: dict[Position, float] = {}
        self._distances: dict[Position, int] = {}
        self._steps_kept = 0  # the work that went into the tables, as a measure of their memory
        self._budget: Budget | None = None

    def value(self, position: Position) -> float:
        """The result of best play, for the player to move."""
        if position in self._values:
            return self._values[position]
        with self.working() as budget:
            if not self._values:
                refuse_if_huge(self.game, position, budget, STEPS_PER_POSITION + 1)
            # Many questions must not fill memory: big tables take only small additions.
            room = max(budget.limit, LIMIT)
            if self._steps_kept > room:
                self._forget()
            elif self._steps_kept > room // 4 and budget.limit > room // 4:
                with suppress(TooBig):
                    return self._search(position, Budget(budget.task, room // 8))
                self._forget()
            return self._search(position, budget)

    def best_moves(self, position: Position) -> list[Move]:
        """Every move that keeps the value."""
        return list(self._best(position))

    def distance(self, position: Position) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        if self.value(position) == 0:
            return None
        if position in self._distances:
            return self._distances[position]
        with self.working() as budget:
            return work_backwards(
                self.game,
                position,
                self._distances,
                self._count_up,
                budget,
                follow=lambda each: self._best(each).values(),
            )

    def timely_moves(self, position: Position) -> list[Move]:
        """The best moves that also keep the distance: the fastest wins or the slowest losses."""
        distance, best = self.distance(position), self._best(position)
        if distance is None:
            return list(best)
        with self.working():
            return [move for move, after in best.items() if self.distance(after) == distance - 1]

    def immediate_wins(self, position: Position) -> list[Move]:
        """The moves that end the game in favour of whoever makes them."""
        moves = legal_moves(self.game, position)
        wins = {move: after for move, after in moves.items() if self.value(after) < 0}
        return [move for move, after in wins.items() if not legal_moves(self.game, after)]

    def after(self, position: Position, moves: list[Move]) -> list[Position]:
        """The position that each of these legal moves leads to."""
        legal = legal_moves(self.game, position)
        return [legal[move] for move in moves]

    @contextmanager
    def working(self, steps: int | None = None) -> Iterator[Budget]:
        """All questions within this block share one budget: `steps`, or else the limit."""
        if self._budget:
            yield self._budget
            return
        with Budget(f"Solving {type(self.game).__name__}", steps or self.limit) as budget:
            try:
                self._budget = budget
                yield budget
            finally:
                self._budget = None

    def _search(self, position: Position, budget: Budget) -> float:
        before = budget.spent
        try:
            return work_backwards(self.game, position, self._values, self._back_up, budget)
        finally:
            self._steps_kept += budget.spent - before

    def _forget(self) -> None:
        self._values, self._distances, self._steps_kept = {}, {}, 0

    def _best(self, position: Position) -> dict[Move, Position]:
        value = self.value(position)
        moves = legal_moves(self.game, position)
        return {move: after for move, after in moves.items() if -self.value(after) == value}

    def _back_up(self, position: Position, values: list[float]) -> float:
        # My best move is the one that leaves my opponent the lowest value.
        return -min(values) if values else final_score(self.game, position)

    def _count_up(self, position: Position, distances: list[int]) -> int:
        choose = min if self.value(position) > 0 else max
        return 1 + choose(distances) if distances else 0
