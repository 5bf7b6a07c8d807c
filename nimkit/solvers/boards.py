"""Tic-tac-toe on bigger boards and cubes, by asking who can force a line and how soon."""

from nimkit.games.game import Move, keeps_rules, overrides
from nimkit.games.threats import threat_lines
from nimkit.games.tictactoe import OTHER, TicTacToe
from nimkit.solvers.general import Solver
from nimkit.solvers.proof import Proof


def has_threats(game: TicTacToe) -> bool:
    """Does making a line win, on boards that play can reach? The search counts on both."""
    unchanged = keeps_rules(game, TicTacToe) and not overrides(game, TicTacToe, "parse")
    return unchanged and not game.misere


class BoardSolver(Solver):
    """Answers for any board where making a line wins."""

    method = "threats"
    steps_to_hurry = 1_000_000  # proving that no win is faster can be the hardest part
    game: TicTacToe

    def __init__(self, game: TicTacToe, limit: int | None = None) -> None:
        super().__init__(game, limit)
        self._proof = Proof(game)

    def value(self, position: str) -> float:
        if self._is_over(position):
            return self.game.score(position)
        me = self.game.turn(position)
        with self.working():
            return 1 if self._wins(position, me) else -1 if self._wins(position, OTHER[me]) else 0

    def best_moves(self, position: str) -> list[Move]:
        me, moves = self.game.turn(position), self.game.moves(position)
        with self.working():
            value = self.value(position)
            if value > 0:
                return [cell for cell, after in moves.items() if self._wins(after, me)]
            if value == 0:
                return [cell for cell, after in moves.items() if not self._wins(after, OTHER[me])]
        return list(moves)

    def distance(self, position: str) -> int | None:
        me = self.game.turn(position)
        with self.working():
            value = self.value(position)
            if value == 0:
                return None
            marks = 0
            while not self._wins(position, me if value > 0 else OTHER[me], marks):
                marks += 1
        return 2 * marks - (value > 0)

    def timely_moves(self, position: str) -> list[Move]:
        me, moves = self.game.turn(position), self.game.moves(position).items()
        with self.working():
            distance = self.distance(position)
            if distance is None:
                return self.best_moves(position)
            marks = (distance - 1) // 2  # one fewer than the winner needs from here
            if distance % 2:
                return [cell for cell, after in moves if self._wins(after, me, marks)]
            return [cell for cell, after in moves if not self._wins(after, OTHER[me], marks)]

    def immediate_wins(self, position: str) -> list[Move]:
        if self._is_over(position):
            return []
        return sorted(threat_lines(self.game, position, self.game.turn(position)))

    def _wins(self, board: str, mark: str, marks: int | None = None) -> bool:
        """Can `mark` force a win, with at most so many more `marks`?"""
        if self._is_over(board):
            return mark != self.game.turn(board) and self.game.score(board) < 0
        with self.working() as budget:
            return self._proof.wins(board, mark, len(board) if marks is None else marks, budget)

    def _is_over(self, board: str) -> bool:
        return "." not in board or self.game.score(board) < 0
