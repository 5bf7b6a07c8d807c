"""The strategy that asks the solver."""

from typing import Any

from nimkit.games.checks import legal_moves, read_position, whole_number
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.budget import LIMIT, bulk
from nimkit.solvers.general import Solver
from nimkit.solvers.outcomes import A_GLANCE, ask_each
from nimkit.solvers.solution import solver_for
from nimkit.strategies.reasons import explained_by
from nimkit.support.errors import TooBig


def exact_reason(solver: Solver, position: Position, move: Move) -> str:
    """What is true of a best move, as the rest of a sentence that begins with "I"."""
    value = solver.value(position)
    if value > 0:
        at_once = move in solver.immediate_wins(position)
        return "win with this move" if at_once else "can force a win, and this move keeps it"
    if value == 0:
        return "can force a draw but not a win, and this move keeps the draw"
    return "lose against best play, whichever move I make"


def _why(game: Game, position: Position, move: Move) -> str:
    return f"I {exact_reason(solver_for(game), position, move)}."


@explained_by(_why)
def perfect(game: Game, position: Any, *, limit: int | None = None) -> list[Move]:
    """The fastest wins, or else every draw, or else the slowest losses.

    Among equally slow losses it leaves the opponent the fewest immediate wins, so it blocks.

    >>> from nimkit import TicTacToe
    >>> perfect(TicTacToe(), "XXOOX.O.."), perfect(TicTacToe(), "XO.X.....")
    ([7, 8], [6])
    """
    position = read_position(game, position)
    limit = None if limit is None else whole_number(limit, "limit", least=1)
    return perfect_moves(solver_for(game, limit), position, limit or LIMIT)


def perfect_moves(solver: Solver, position: Position, steps: int) -> list[Move]:
    """What `perfect` plays, or `TooBig` if so many `steps` cannot find a best move."""
    with solver.working(steps):
        value = solver.value(position)
        if value == 0:
            return solver.best_moves(position)
    try:
        with solver.working(min(steps, solver.steps_to_hurry or steps)):
            moves = solver.timely_moves(position)
    except TooBig:
        moves = _without_distance(solver, position, value, steps)
    if value > 0 or len(moves) < 2:
        return moves
    with solver.working(steps) as budget:
        budget.spend(len(moves) * bulk(position))
        gifts = [len(solver.immediate_wins(after)) for after in solver.after(position, moves)]
    fewest = min(gifts)
    return [move for move, count in zip(moves, gifts, strict=True) if count == fewest]


def _without_distance(solver: Solver, position: Position, value: float, steps: int) -> list[Move]:
    """Moves that keep the value, and win at once if any can."""
    if value > 0:
        # One win is enough, and the proof of the value has already found one.
        legal = legal_moves(solver.game, position)
        theirs, _ = ask_each(solver, solver.value, list(legal.values()), min(steps, A_GLANCE))
        if wins := [move for move, after in legal.items() if theirs.get(after) == -value]:
            at_once = solver.immediate_wins(position)
            return [move for move in wins if move in at_once] or wins
    with solver.working(steps):
        return solver.best_moves(position)
