"""What the solver can prove of some positions within a budget, with "unknown" for the rest."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from nimkit.core.errors import TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import pays_off
from nimkit.core.solver.deepening import sign_of
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.limits import BRIEF_LIMIT, Budget, answers_within, at_most
from nimkit.core.turns import sign_after
from nimkit.core.validation import legal_moves

MOST_POSITIONS = 20_000  # asked about in one call


class Outcome(NamedTuple):
    """How best play ends. Either may be unknown, and a draw or dice leave no `distance`."""

    value: float | None
    distance: int | None = None
    only_who_wins: bool = False  # the value is then 1 or -1, whatever the score will be
    guess: str = ""  # for an unknown move that looks best: how that was guessed


UNKNOWN = Outcome(None)


def outcome(game: Game, position: Position) -> Outcome:
    """The exact outcome for the player to move, if a few steps find it on any machine.

    >>> from nimkit import TicTacToe
    >>> outcome(TicTacToe(), "XO.......")[:2], outcome(TicTacToe((4, 4, 4)), "." * 64)[:2]
    ((1, 5), (None, None))
    """
    solver = solver_for(game)
    with Budget("Judging the position", BRIEF_LIMIT):
        return _if_exact(proved_outcomes(solver, [position]).get(position, UNKNOWN))


def move_outcomes(game: Game, position: Position) -> dict[Move, Outcome]:
    """The same for each move, for the player who makes it, and counting that move."""
    solver = solver_for(game)
    with Budget("Judging the moves", BRIEF_LIMIT):
        return {move: _if_exact(its) for move, its in proved_moves(solver, position).items()}


def _if_exact(found: Outcome) -> Outcome:
    return UNKNOWN if found.only_who_wins else found


def proved_moves(solver: Solver, position: Position) -> dict[Move, Outcome]:
    """What the current budget can prove of each move."""
    try:
        moves = legal_moves(solver.game, position)
    except TooBig:  # too many even to list
        return {}
    found = proved_outcomes(solver, moves.values())
    return {
        move: for_the_mover(found.get(after, UNKNOWN), sign_after(solver.game, position, after))
        for move, after in moves.items()
    }


def for_the_mover(theirs: Outcome, sign: int) -> Outcome:
    """The outcome of a position, as the outcome of the move that leads to it."""
    distance = None if theirs.distance is None else theirs.distance + 1
    return theirs._replace(value=theirs.value and sign * theirs.value, distance=distance)


def proved_outcomes(solver: Solver, positions: Iterable[Position]) -> dict[Position, Outcome]:
    """First who wins, then by how much, and then how soon."""
    found: dict[Position, Outcome] = {}
    with at_most(0.75):
        asked = list(islice(positions, MOST_POSITIONS))
        # Loops tie positions together, so that one long search settles them all.
        bounds = answers_within(solver.bounds, asked, in_turn=bool(solver.loop))
        for position, (low, high) in bounds.items():
            found[position] = between(low, high)
    if vague := [position for position in found if found[position].only_who_wins]:
        with at_most(0.9 if pays_off(solver.game) else 0.2):  # a plain win has little to add
            found |= {
                at: Outcome(value) for at, value in answers_within(solver.value, vague).items()
            }
    if not solver.turns.has_dice:
        decided = [at for at, its in found.items() if its.value and not its.only_who_wins]
        for position, distance in answers_within(solver.distance, decided).items():
            found[position] = found[position]._replace(distance=distance)
    return found


def between(low: float, high: float) -> Outcome:
    """The outcome that the solver's `bounds` show."""
    if low == high:
        return Outcome(low)
    return Outcome(sign_of(low if low > 0 else high), only_who_wins=True)
