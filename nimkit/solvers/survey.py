"""Lay out every position that play can reach, for the tools that must visit them all."""

from collections import deque
from sys import getsizeof

from nimkit.games.checks import legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import Budget
from nimkit.solvers.size import refuse_if_huge

Survey = dict[Position, dict[Move, Position]]  # the moves from each position
STEPS_PER_POSITION = 40  # the tools keep several tables with a row for each position


def survey(game: Game, start: Position, budget: Budget) -> Survey:
    """Every position with its moves, nearest to `start` first. A game with a loop is refused.

    >>> from nimkit import Sticks
    >>> survey(Sticks(), 2, Budget("Surveying"))
    {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}
    """
    refuse_if_huge(game, start, budget, STEPS_PER_POSITION)
    found: Survey = {}

    # Depth first, as the solver goes, so a loop or an endless game gets the same complaint.
    def follow(position: Position) -> list[Position]:
        moves = found[position] = legal_moves(game, position)
        size = 1 + getsizeof(position) // 200
        budget.spend(STEPS_PER_POSITION + 3 * len(moves) * size)
        return list(moves.values())

    work_backwards(game, start, {}, lambda position, after: None, budget, follow)
    nearest_first, waiting = {start: found[start]}, deque([start])
    while waiting:
        for after in found[waiting.popleft()].values():
            if after not in nearest_first:
                nearest_first[after] = found[after]
                waiting.append(after)
    return nearest_first
