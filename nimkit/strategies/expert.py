"""A strong player for games too big to solve, which says whether it knew or guessed."""

from contextlib import suppress
from functools import partial
from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.errors import Loop, TooBig, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.searches.minimax import alphabeta
from nimkit.core.solver.outcomes import looks_hopeless
from nimkit.core.solver.solution import solver_for
from nimkit.core.strategy import Guess, explained_by
from nimkit.core.support.limits import HINT_LIMIT
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import cached
from nimkit.core.validation import legal_moves, read_position
from nimkit.strategies.perfect import exact_reason, perfect_moves

DEEPEST_LOOK = 100


def _why(game: Game, position: Position, move: Move) -> str:
    decision = _decision(game, position, HINT_LIMIT)
    if not isinstance(decision, Guess):
        return (
            f"I solved this exactly: {exact_reason(solver_for(game, HINT_LIMIT), position, move)}"
        )
    if decision.forced:
        return "I found a forced sequence that wins, and this move begins it."
    if not decision.depth:
        return "I could not solve this or look ahead in time, so I guessed."
    return f"I could not solve this, so I looked {count(decision.depth, 'move')} ahead and guessed."


@explained_by(_why)
def expert(game: Game, position: Any, *, limit: int = HINT_LIMIT) -> list[Move]:
    """Play like `perfect` where about `limit` steps can, and otherwise look ahead and guess.

    It counts steps and not seconds, so a slower computer plays the same moves.

    >>> from nimkit import TicTacToe
    >>> expert(TicTacToe(), "X........")
    [4]
    >>> expert.why(TicTacToe(), "X........", 4)
    'I solved this exactly: I can force a draw but not a win, and this move keeps the draw.'
    """
    position = read_position(game, position)
    decision = _decision(game, position, whole_number(limit, "limit", least=1))
    return list(decision.moves if isinstance(decision, Guess) else decision)


def _decision(game: Game, position: Position, steps: int) -> list[Move] | Guess:
    solver = solver_for(game, steps)

    def decide() -> list[Move] | Guess:
        to_solve = steps // (20 if looks_hopeless(solver, position) else 2) + 1
        with suppress(TooBig, Loop):
            return perfect_moves(solver, position, to_solve)
        if not legal_moves(game, position):
            return []
        guess = getattr(solver, "best_guess", partial(look_further, game))
        return guess(position, max(steps - to_solve, 1))

    # Remembered, so that the reason costs nothing and is the one that the move was made for.
    return cached((expert, solver, position), decide)


def look_further(game: Game, position: Position, steps: int) -> Guess:
    """Alpha-beta, one move deeper each time, which takes an unfinished game for a draw."""
    guess = Guess(list(legal_moves(game, position)), 0)
    with suppress(TooBig):
        for depth in range(1, DEEPEST_LOOK):
            search = alphabeta(game, position, depth=depth, limit=max(steps, 1))
            certain = not has_dice(game)  # an average proves neither a win nor a loss
            if certain and search.value < 0 and depth > 1:
                break  # all is lost, and the moves that we had hold out longest
            guess = Guess(search.best_moves, depth, certain and search.value > 0)
            steps -= search.log.budget.spent
            if guess.forced or len(search.log.root_moves) == 1:
                break
    return guess
