"""What each move leads to, as far as that can be proved while a person waits."""

from nimkit.core.dice import chances_at, has_dice
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.deepening import Tactics
from nimkit.core.solver.general import Solver
from nimkit.core.solver.outcomes import Outcome, proved_moves
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.limits import at_most, waiting_budget
from nimkit.core.support.tool_cache import cached, caching
from nimkit.strategies.guessing import guess_move

SECONDS = 1.5


def hints_at(game: Game, position: Position) -> dict[Move, Outcome]:
    """The outcome of each move for whoever makes it. One unknown move may be marked as a guess.

    >>> from nimkit import ConnectFour, Match
    >>> three_in_a_row = Match(ConnectFour(), moves=[2, 2, 3, 3, 4])
    >>> hints_at(three_in_a_row.game, three_in_a_row.position)[1][:2]
    (-1, 2)
    """
    with caching():
        solver = solver_for(game)
        return cached((hints_at, solver, position), lambda: _work_out(solver, position))


def _work_out(solver: Solver, position: Position) -> dict[Move, Outcome]:
    game = solver.game
    with waiting_budget("Judging the moves", SECONDS):
        # That is all that a small game needs. Working backwards cannot be done in instalments.
        with at_most(0.7 if solver.loop else 0.05):
            found = proved_moves(solver, position)
        if all(_is_complete(game, each) for each in found.values()):
            return found
        tactics = Tactics(game, position)
        tactics.check_threats()
        with at_most(0.25):
            while tactics.deepen():
                pass
        with at_most(0.7):
            found = proved_moves(solver, position)
        for result, settled in (1, tactics.wins), (-1, tactics.losses):
            for move, length in settled.items():
                known = Outcome(result, None, True) if found[move].value is None else found[move]
                found[move] = known if has_dice(game) else known._replace(distance=length)

        hopeful = [move for move, its in found.items() if its.value is None or its.value >= 0]
        is_open = any(its.value is None for its in found.values())
        is_won = any((its.value or 0) > 0 for its in found.values())
        if is_open and not is_won and len(hopeful) > 1 and not chances_at(game, position):
            guess = guess_move(solver, position, hopeful)
            if found[guess.move].value is None and guess.how:
                found[guess.move] = Outcome(None, guess=guess.how)
    return found


def _is_complete(game: Game, found: Outcome) -> bool:
    return found.value is not None and bool(found.distance or not found.value or has_dice(game))
