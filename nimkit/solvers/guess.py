"""Choose a move where nothing exact is in reach, in a fixed number of steps."""

from contextlib import suppress
from math import inf
from typing import NamedTuple

from nimkit.games.checks import final_score, legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.games.tictactoe import TicTacToe
from nimkit.solvers.boards import has_threats
from nimkit.solvers.budget import Budget, bulk, visit_steps
from nimkit.solvers.chains import Scout
from nimkit.support.errors import TooBig

DEEPEST = 100  # well within Python's stack


class Guess(NamedTuple):
    """Some moves, and how far ahead they were seen to be best."""

    moves: list[Move]
    depth: int
    forced: bool = False  # they are proved to win, whatever the opponent does


def best_guess(game: Game, position: Position, steps: int) -> Guess:
    """The moves that look best at an unfinished position."""
    if isinstance(game, TicTacToe) and has_threats(game):
        return _on_a_board(game, position, steps)
    return _in_any_game(game, position, steps)


def _on_a_board(game: TicTacToe, board: str, steps: int) -> Guess:
    with suppress(TooBig), Budget("Looking for threats", steps // 4 + 1) as budget:
        if (cell := Scout(game, board, budget).winning_chain()) is not None:
            return Guess([cell], 0, forced=True)
    with suppress(TooBig), Budget("Looking ahead", max(steps - budget.spent, 1)) as budget:
        for cell, depth in Scout(game, board, budget).better_and_better():
            guess = Guess([cell], depth)
    return guess


def _in_any_game(game: Game, start: Position, steps: int) -> Guess:
    budget = Budget("Looking ahead", steps)
    per_position, per_move = visit_steps(start, bulk(start))

    def look(position: Position, depth: int, alpha: float, beta: float) -> float:
        """Alpha-beta that counts an unfinished game at the horizon as a draw."""
        moves = legal_moves(game, position)
        budget.spend(per_position + len(moves) * per_move)
        if not moves or not depth:
            return 0 if moves else final_score(game, position)
        for after in moves.values():
            alpha = max(alpha, -look(after, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    legal = legal_moves(game, start)
    guess = Guess(list(legal), 0)
    with suppress(TooBig), budget:
        for depth in range(1, DEEPEST):
            worth = {move: -look(after, depth - 1, -inf, inf) for move, after in legal.items()}
            best = max(worth.values())
            if best < 0 and depth > 1:
                break  # all is lost, and the moves that we had hold out longest
            guess = Guess([move for move in legal if worth[move] == best], depth, best > 0)
            if guess.forced:
                break
    return guess
