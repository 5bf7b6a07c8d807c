"""Quick verdicts for hints: what a second's work can prove, and "unknown" for the rest."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from nimkit.core.dice import has_dice
from nimkit.core.errors import Loop, TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.inheritance import ask_optional
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.limits import (
    HINT_LIMIT,
    LIMIT,
    QUICK_LIMIT,
    STEPS_PER_POSITION,
    answers_within,
)
from nimkit.core.turns import sign_after
from nimkit.core.validation import legal_moves

MOST_POSITIONS = 20_000  # asked about in one call


class Outcome(NamedTuple):
    """How best play ends. Either may be unknown, and a draw or dice leave no `distance`."""

    value: float | None
    distance: int | None


UNKNOWN = Outcome(None, None)


def outcome(game: Game, position: Position) -> Outcome:
    """The outcome for the player to move.

    >>> from nimkit import TicTacToe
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
        after: Outcome(
            value and sign_after(game, position, after) * value,
            None if distance is None else distance + 1,
        )
        for after, (value, distance) in _outcomes(game, position, moves.values()).items()
    }
    return {move: mine.get(after, UNKNOWN) for move, after in moves.items()}


def out_of_reach(game: Game, position: Position) -> bool:
    """An instant guess that perfect play from here would hit the work limit."""
    solver = solver_for(game)
    if not looks_hopeless(solver, position):
        return False
    with suppress(TooBig, Loop), solver.working(QUICK_LIMIT):  # it may have an easy proof
        solver.timely_moves(position)
        return False
    return True


def looks_hopeless(solver: Solver, position: Position) -> bool:
    """Is this position so large that only an easy proof could be within the limit?"""
    if ask_optional(solver.game, "looks_too_big", position):
        return True
    positions = ask_optional(solver.game, "fewest_positions", position) or 1
    return solver.method == "general" and positions * STEPS_PER_POSITION > LIMIT


def _outcomes(game: Game, root: Position, positions: Iterable[Position]) -> dict[Position, Outcome]:
    solver, asked = solver_for(game), list(islice(positions, MOST_POSITIONS))
    steps = QUICK_LIMIT if looks_hopeless(solver, root) else HINT_LIMIT
    values, left = answers_within(solver.value, asked, steps)
    decided = [position for position, value in values.items() if value and not has_dice(game)]
    steps = min(max(left, QUICK_LIMIT // 2), solver.distance_limit)
    distances, _ = answers_within(solver.distance, decided, steps)
    return {each: Outcome(values.get(each), distances.get(each)) for each in asked}
