"""The solver for any game: it knows only `moves` and `score`."""

from nimkit.games.checks import final_score, legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import Budget


class Solver:
    """Exact answers about positions that are already parsed. Faster solvers subclass it."""

    method = "general"

    def __init__(self, game: Game, limit: int | None = None) -> None:
        self.game, self.limit = game, limit
        self._values: dict[Position, float] = {}
        self._distances: dict[Position, int] = {}

    def value(self, position: Position) -> float:
        """The result of best play, for the player to move."""
        if position in self._values:
            return self._values[position]
        with self._budget() as budget:
            return work_backwards(self.game, position, self._values, self._back_up, budget)

    def best_moves(self, position: Position) -> list[Move]:
        """Every move that keeps the value."""
        value = self.value(position)
        moves = legal_moves(self.game, position)
        return [move for move, after in moves.items() if -self.value(after) == value]

    def distance(self, position: Position) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        if self.value(position) == 0:
            return None
        with self._budget() as budget:
            return work_backwards(
                self.game, position, self._distances, self._count_up, budget, self._best_positions
            )

    def _back_up(self, position: Position, values: list[float]) -> float:
        # My best move is the one that leaves my opponent the lowest value.
        return -min(values) if values else final_score(self.game, position)

    def _count_up(self, position: Position, distances: list[int]) -> int:
        choose = min if self.value(position) > 0 else max
        return 1 + choose(distances) if distances else 0

    def _best_positions(self, position: Position) -> list[Position]:
        value = self.value(position)
        moves = legal_moves(self.game, position)
        return [after for after in moves.values() if -self.value(after) == value]

    def _budget(self) -> Budget:
        return Budget(f"Solving {type(self.game).__name__}", self.limit)
