"""Quick verdicts for hints: what a second's work can prove, and "unknown" for the rest."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from nimkit.games.checks import legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.games.tictactoe import TicTacToe
from nimkit.solvers.boards import BoardSolver
from nimkit.solvers.budget import LIMIT, STEPS_PER_POSITION
from nimkit.solvers.general import Solver
from nimkit.solvers.needs import overlap, read_needs
from nimkit.solvers.size import fewest_positions
from nimkit.solvers.solution import solver_for
from nimkit.support.errors import TooBig

A_SECOND = 2_500_000  # steps
A_GLANCE = 200_000
MOST_POSITIONS = 20_000  # asked about in one call
# The most cells in play that the solvers can usually finish within the limit.
CELLS_WITH_THREATS = 27
CELLS_WITHOUT = 13
CELLS_WITH_FEW_MOVES = 19  # as when marks must fall to the bottom of a column


class Outcome(NamedTuple):
    """How best play ends. `value` is None if unknown; `distance` if a draw or out of reach."""

    value: float | None
    distance: int | None


UNKNOWN = Outcome(None, None)


def outcome(game: Game, position: Position) -> Outcome:
    """The outcome for the player to move.

    >>> outcome(TicTacToe(), "XO......."), outcome(TicTacToe((4, 4, 4)), "." * 64)
    (Outcome(value=1, distance=5), Outcome(value=None, distance=None))
    """
    return _outcomes(game, position, [position])[position]


def move_outcomes(game: Game, position: Position) -> dict[Move, Outcome]:
    """The outcome of each move for the player who makes it, counting that move."""
    try:
        moves = legal_moves(game, position)
    except TooBig:  # too many even to list
        return {}
    mine = {
        after: Outcome(value and -value, None if distance is None else distance + 1)
        for after, (value, distance) in _outcomes(game, position, moves.values()).items()
    }
    return {move: mine.get(after, UNKNOWN) for move, after in moves.items()}


def out_of_reach(game: Game, position: Position) -> bool:
    """An instant guess that perfect play from here would hit the work limit."""
    solver = solver_for(game)
    if not looks_hopeless(solver, position):
        return False
    with suppress(TooBig), solver.working(A_GLANCE):  # a big board may have an easy proof
        solver.timely_moves(position)
        return False
    return True


def looks_hopeless(solver: Solver, position: Position) -> bool:
    """Is this position so large that only an easy proof could be within the limit?"""
    game = solver.game
    if isinstance(solver, BoardSolver):
        mine, theirs = read_needs(solver.game, position)
        return overlap(mine + theirs)[0].bit_count() > CELLS_WITH_THREATS
    if isinstance(game, TicTacToe):
        moves, empty = len(legal_moves(game, position)), str(position).count(".")
        return moves > CELLS_WITHOUT or empty > CELLS_WITH_FEW_MOVES
    exhaustive = solver.method == "general"
    return exhaustive and fewest_positions(game, position) * STEPS_PER_POSITION > LIMIT


def ask_each(
    solver: Solver, question: Callable[[Position], Any], positions: list[Position], steps: int
) -> tuple[dict[Position, Any], int]:
    """The answers that so many `steps` in all can find, and the steps left over."""
    answers = {}
    # Equal shares first, so that a hard position cannot starve the easy ones after it.
    for share_equally in (True, False):
        waiting = [position for position in positions if position not in answers]
        for done, position in enumerate(waiting):
            share = steps // (len(waiting) - done) if share_equally else steps
            with suppress(TooBig), solver.working(max(share, 1)) as budget:
                answers[position] = question(position)
            steps -= min(budget.spent, budget.limit)
            if steps <= 0:
                return answers, 0
    return answers, steps


def _outcomes(game: Game, root: Position, positions: Iterable[Position]) -> dict[Position, Outcome]:
    solver, asked = solver_for(game), list(islice(positions, MOST_POSITIONS))
    steps = A_GLANCE if looks_hopeless(solver, root) else A_SECOND
    values, left = ask_each(solver, solver.value, asked, steps)
    decided = [position for position, value in values.items() if value]
    steps = min(max(left, A_GLANCE // 2), solver.steps_to_hurry or A_SECOND)
    distances, _ = ask_each(solver, solver.distance, decided, steps)
    return {each: Outcome(values.get(each), distances.get(each)) for each in asked}
