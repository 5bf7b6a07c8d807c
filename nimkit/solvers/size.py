"""Tell at a glance that a game has too many positions to visit them all."""

from math import comb, prod

from nimkit.games.game import Game, Position, keeps_rules
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import OTHER, TicTacToe
from nimkit.solvers.budget import Budget


def refuse_if_huge(game: Game, position: Position, budget: Budget, steps_each: int) -> None:
    """Raise `TooBig` at once if visiting every position could not fit in the budget."""
    if fewest_positions(game, position) * steps_each > budget.limit:
        raise budget.too_big()


def fewest_positions(game: Game, position: Position) -> int:
    """A number of positions that play from `position` certainly reaches; 1 if we cannot tell.

    >>> fewest_positions(Nim(), (3, 4, 5))
    120
    """
    if isinstance(game, Sticks) and keeps_rules(game, Sticks):
        return int(position) // game.take[0] + 1
    if isinstance(game, Nim) and keeps_rules(game, Nim):
        return prod(int(heap) + 1 for heap in position)
    if isinstance(game, TicTacToe) and keeps_rules(game, TicTacToe) and game.moves(position):
        mover, empty = game.turn(position), position.count(".")
        mine, theirs = (_marks_needed(game, position, mark) for mark in (mover, OTHER[mover]))
        # Until someone can have a line, the marks can stand anywhere.
        free_moves = min(2 * mine - 1, 2 * theirs, empty)
        return sum(comb(empty, made) * comb(made, made // 2) for made in range(free_moves + 1))
    return 1


def _marks_needed(game: TicTacToe, board: str, mark: str) -> int:
    still_open = [marks for marks in game.read_lines(board) if marks and OTHER[mark] not in marks]
    return min((marks.count(".") for marks in still_open), default=len(board))
