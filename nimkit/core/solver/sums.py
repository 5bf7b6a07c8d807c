"""A sum by the Sprague-Grundy theorem: it plays like Nim, with a heap for each part's value."""

from contextlib import suppress
from functools import reduce
from operator import xor
from typing import Any

from nimkit.core.errors import TooBig
from nimkit.core.game import Move, Position
from nimkit.core.solver.general import Solver
from nimkit.core.solver.grundy import GrundyValues
from nimkit.core.support.limits import QUICK_LIMIT, counted_moves

Positions = tuple[Position, ...]


class SumSolver(Solver):
    """Who wins, and with which moves, from each part alone. Only `distance` needs a search."""

    method = "grundy"

    def __init__(self, game: Any, limit: int | None = None) -> None:
        super().__init__(game, limit)
        shared = {id(part): GrundyValues(part) for part in game.parts}
        self.parts = [shared[id(part)] for part in game.parts]

    def grundy(self, position: Positions) -> int:
        return reduce(xor, map(GrundyValues.of, self.parts, position))

    def value(self, position: Positions) -> float:
        return 1 if self.grundy(position) else -1

    def best_moves(self, position: Positions) -> list[Move]:
        """To win, give one part the value that makes the nim-sum 0. It may be a larger one."""
        total, moves = self.grundy(position), []
        for number, (part, at) in enumerate(zip(self.parts, position, strict=True)):
            its = part.moves_to(at, part.of(at) ^ total) if total else counted_moves(part.game, at)
            moves += [(number, move) for move in its]
        return moves

    def timely_moves(self, position: Positions) -> list[Move]:
        """Grundy values say nothing of speed, so where a search is long any best move will do."""
        with suppress(TooBig), self.working(QUICK_LIMIT):
            return super().timely_moves(position)
        if self.grundy(position):
            return self.best_moves(position)
        for number, (part, at) in enumerate(zip(self.parts, position, strict=True)):
            if moves := part.solver.timely_moves(at):  # a huge heap has too many to list
                return [(number, move) for move in moves]
        return []

    def immediate_wins(self, position: Positions) -> list[Move]:
        if not self.grundy(position):
            return []
        moves = self.best_moves(position)
        pairs = zip(moves, self.positions_after(position, moves), strict=True)
        return [move for move, after in pairs if not any(map(self._can_move, self.parts, after))]

    def positions_after(self, position: Positions, moves: list[Move]) -> list[Positions]:
        return [
            (*position[:number], after, *position[number + 1 :])
            for number, move in moves
            for after in self.parts[number].solver.positions_after(position[number], [move])
        ]

    @staticmethod
    def _can_move(part: GrundyValues, position: Position) -> bool:
        with suppress(TooBig):
            return bool(counted_moves(part.game, position))
        return True
