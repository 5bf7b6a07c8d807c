"""A strong player for games too big to solve, which says whether it knew or guessed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from nimkit.games.checks import legal_moves, read_position, whole_number
from nimkit.games.game import Game, Move, Position
from nimkit.pictures.prose import count
from nimkit.solvers.guess import Guess, best_guess
from nimkit.solvers.outcomes import A_SECOND, looks_hopeless
from nimkit.solvers.solution import remembering, solver_for
from nimkit.strategies.perfect import exact_reason, perfect_moves
from nimkit.strategies.reasons import explained_by
from nimkit.support.errors import TooBig


class Decision(NamedTuple):
    """The moves chosen, and the reason for any one of them."""

    moves: list[Move]
    why: Callable[[Move], str]


@explained_by(lambda game, position, move: _decision(game, position, A_SECOND).why(move))
def expert(game: Game, position: Any, *, limit: int = A_SECOND) -> list[Move]:
    """Play like `perfect` where about `limit` steps can, and otherwise look ahead and guess.

    It counts steps and not seconds, so a slower computer plays the same moves.

    >>> from nimkit import TicTacToe
    >>> expert(TicTacToe(), "X........")
    [4]
    >>> expert.why(TicTacToe(), "X........", 4)
    'I solved this exactly: I can force a draw but not a win, and this move keeps the draw.'
    """
    position = read_position(game, position)
    return list(_decision(game, position, whole_number(limit, "limit", least=1)).moves)


def _decision(game: Game, position: Position, steps: int) -> Decision:
    # Remembered, so that the reason costs nothing and is the one that the move was made for.
    with remembering() as memory:
        key = (expert, solver_for(game, steps), position)
        if key not in memory:
            memory[key] = _decide(game, position, steps)
        decision: Decision = memory[key]
        return decision


def _decide(game: Game, position: Position, steps: int) -> Decision:
    solver = solver_for(game, steps)
    to_solve = steps // (20 if looks_hopeless(solver, position) else 2) + 1
    try:
        moves = perfect_moves(solver, position, to_solve)
    except TooBig:
        if not legal_moves(game, position):
            return Decision([], lambda move: "")
        guess = best_guess(game, position, max(steps - to_solve, 1))
        return Decision(guess.moves, lambda move: _why_guessed(guess))
    return Decision(
        moves, lambda move: f"I solved this exactly: I {exact_reason(solver, position, move)}."
    )


def _why_guessed(guess: Guess) -> str:
    if guess.forced:
        return "I found a forced sequence that wins, and this move begins it."
    if not guess.depth:
        return "I could not solve this or look ahead in time, so I guessed."
    return f"I could not solve this, so I looked {count(guess.depth, 'move')} ahead and guessed."
