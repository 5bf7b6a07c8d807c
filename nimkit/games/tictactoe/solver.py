"""Tic-tac-toe on bigger boards and cubes, by asking who can force a line and how soon."""

from nimkit.core.game import Move
from nimkit.core.solver.general import Solver
from nimkit.core.strategy import Guess
from nimkit.core.support.limits import at_most
from nimkit.core.support.prose import count
from nimkit.games.tictactoe.lines import LineGame, threat_lines
from nimkit.games.tictactoe.parsing import OTHER
from nimkit.games.tictactoe.proof import Proof
from nimkit.games.tictactoe.threat_search import ThreatSearch


class TicTacToeSolver(Solver):
    """Answers for any board where making a line wins."""

    method = "threats"
    distance_limit = 1_000_000  # proving that no win is faster can be the hardest part
    game: LineGame

    def __init__(self, game: LineGame, limit: int | None = None) -> None:
        super().__init__(game, limit)
        self._proof = Proof(game)

    def value(self, position: str) -> float:
        if self._is_over(position):
            return self.game.score(position)
        me = self.game.turn(position)
        return 1 if self._wins(position, me) else -1 if self._wins(position, OTHER[me]) else 0

    def best_moves(self, position: str) -> list[Move]:
        me, moves = self.game.turn(position), self.game.moves(position)
        value = self.value(position)
        if value > 0:
            return [cell for cell, after in moves.items() if self._wins(after, me)]
        if value == 0:
            return [cell for cell, after in moves.items() if not self._wins(after, OTHER[me])]
        return list(moves)

    def distance(self, position: str) -> int | None:
        me = self.game.turn(position)
        value = self.value(position)
        if value == 0:
            return None
        marks = 0
        while not self._wins(position, me if value > 0 else OTHER[me], marks):
            marks += 1
        return 2 * marks - (value > 0)

    def timely_moves(self, position: str) -> list[Move]:
        me, moves = self.game.turn(position), self.game.moves(position).items()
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

    def best_guess(self, board: str) -> Guess:
        """The move that looks best, where nothing exact is in reach."""
        with at_most(0.25):
            if (cell := ThreatSearch(self.game, board).winning_chain()) is not None:
                return Guess(cell, "I found a chain of threats", forced=True)
        with at_most(1):
            for cell, depth in ThreatSearch(self.game, board).iterative_deepening():
                guess = Guess(cell, f"I looked {count(depth, 'move')} ahead at the likeliest cells")
        return guess

    def _wins(self, board: str, mark: str, marks: int | None = None) -> bool:
        """Can `mark` force a win, with at most so many more `marks`?"""
        if self._is_over(board):
            return mark != self.game.turn(board) and self.game.score(board) < 0
        return self._proof.wins(board, mark, len(board) if marks is None else marks)

    def _is_over(self, board: str) -> bool:
        return "." not in board or self.game.score(board) < 0
