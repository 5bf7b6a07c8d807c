"""Grundy values: the size of the Nim heap that a position is worth."""

from typing import Any

from nimkit.games.checks import final_score, read_position
from nimkit.games.game import Game, Position, keeps_rules
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import STEPS_PER_POSITION, Budget
from nimkit.solvers.nim import heap_sum
from nimkit.solvers.period import Pattern, mex
from nimkit.solvers.size import refuse_if_huge
from nimkit.solvers.sticks import has_patterns
from nimkit.support.errors import NimkitError, brief


def grundy(game: Game, position: Any = None, *, limit: int | None = None) -> int:
    """The smallest number that is not the Grundy value of a position one move on.

    It is 0 exactly where the player to move loses. Whoever cannot move must lose the game.

    >>> [grundy(Sticks(take=(1, 3, 4)), pile) for pile in range(8)]
    [0, 1, 0, 1, 2, 3, 2, 0]
    """
    position = read_position(game, position)
    budget = Budget(f"Finding a Grundy value of {type(game).__name__}", limit)

    def settle(reached: Position, after: list[int]) -> int:
        if not after and (score := final_score(game, reached)) >= 0:
            raise NimkitError(
                "Grundy values need a game where whoever cannot move loses, but "
                f"{brief(reached)} is {'a win' if score else 'a draw'} for that player: "
                "use nk.solve(game) instead."
            )
        return mex(after)

    with budget:
        if isinstance(game, Nim) and keeps_rules(game, Nim):
            settle((0,) * len(position), [])  # refuses misère play
            return heap_sum(position)
        if isinstance(game, Sticks) and keeps_rules(game, Sticks):
            settle(0, [])
            if has_patterns(game):
                return Pattern(game, mex).at(position, budget)
            refuse_if_huge(game, position, budget, STEPS_PER_POSITION)
        return work_backwards(game, position, {}, settle, budget)
