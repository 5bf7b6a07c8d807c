"""The strategy that asks the solver."""

from contextlib import suppress
from functools import partial
from typing import Any

from nimkit.core.dice import same_value
from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import solver_for
from nimkit.core.strategy import NOT_MY_MOVE, explained_by
from nimkit.core.support.limits import QUICK_LIMIT, answers_within, read_limit, size_of, spend
from nimkit.core.support.prose import number_words
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import legal_moves, read_position


def exact_reason(solver: Solver, position: Position, move: Move) -> str:
    """What is true of a best move, as the sentence that a board shows after it."""
    with solver.working():
        value = solver.value(position)
        if value > 0 and move in solver.immediate_wins(position):
            return "I win with this move."
    if solver.turns.has_dice:
        worth = number_words(value, signed=True)
        return f"This move's expected value is {worth}, and no other's is higher."
    if value > 0:
        return "I can force a win, and this move keeps it."
    if value == 0:
        return "I can force a draw but not a win, and this move keeps the draw."
    return "I lose against best play, whichever move I make."


def _why(game: Game, position: Any, move: Move) -> str:
    position, solver = read_position(game, position), solver_for(game)
    with solver.working(), suppress(KeyError):  # which an illegal move raises
        [after] = solver.positions_after(position, [move])
        worth = solver.turns.sign(position, after) * solver.value(after)
        if same_value(game, worth, solver.value(position)):
            return exact_reason(solver, position, move)
    return NOT_MY_MOVE


@explained_by(_why)
def perfect(game: Game, position: Any, *, limit: int | None = None) -> list[Move]:
    """Of the moves that keep the value: the fastest wins, every draw, or the slowest losses.

    Among equally slow losses it leaves the opponent the fewest immediate wins, so it blocks.
    Where all that would pass the limit, it gives some of the moves that keep the value.
    With dice it gives every move that has the highest expected value.

    >>> from nimkit import TicTacToe
    >>> perfect(TicTacToe(), "XXO/OX./O..")  # cells 7 and 8 each complete a line for X
    [7, 8]
    """
    position = read_position(game, position)
    with caching():
        solver = solver_for(game, read_limit(limit))
        solver.ask(solver.value, position)
        return perfect_moves(solver, position)


def perfect_moves(solver: Solver, position: Position, steps: int = 0) -> list[Move]:
    """What `perfect` plays, or `TooBig` if so many `steps` cannot find a best move."""
    with solver.working(steps):
        if solver.turns.has_dice:
            return solver.best_moves(position)
        value = solver.value(position)
    steps = steps or solver.limit

    # Finding the value may be easy where judging every move is not. Then any best move will do.
    try:
        with solver.working(min(steps, solver.distance_limit) if value else steps):
            moves = solver.timely_moves(position)
    except TooBig:
        moves = _some_best_moves(solver, position, value, steps)

    if value < 0 and len(moves) > 1:
        with suppress(TooBig), solver.working(steps):
            spend(len(moves) * size_of(position) // 32)  # large positions are slow to make
            left = solver.positions_after(position, moves)
            gifts = [len(solver.immediate_wins(after)) for after in left]
            fewest = min(gifts)
            return [move for move, count in zip(moves, gifts, strict=True) if count == fewest]
    return moves


def _some_best_moves(solver: Solver, position: Position, value: float, steps: int) -> list[Move]:
    """Moves that keep the value, and win at once if any can."""
    if value >= 0:  # the search for the value has already found one, so a few steps are enough
        legal, few_steps = legal_moves(solver.game, position), min(steps, QUICK_LIMIT)
        with solver.working(few_steps):
            theirs = answers_within(solver.value, list(legal.values()))
        sign = partial(solver.turns.sign, position)
        if moves := [m for m, after in legal.items() if theirs.get(after) == sign(after) * value]:
            with solver.working(steps):
                at_once = solver.immediate_wins(position)
            return [move for move in moves if move in at_once] or moves
    with solver.working(steps):
        return solver.best_moves(position)
