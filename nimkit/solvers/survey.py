"""Lay out every position that play can reach, for the tools that must visit them all."""

from collections import deque

from nimkit.games.checks import legal_moves
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import Budget, bulk
from nimkit.solvers.size import refuse_if_huge

Survey = dict[Position, dict[Move, Position]]  # the moves from each position
STEPS_PER_POSITION = 40  # the tools keep several tables with a row for each position


def keeping_steps(position: Position, moves: int) -> int:
    """The steps to charge for keeping a position with its moves."""
    return STEPS_PER_POSITION + (2 + bulk(position)) * (1 + moves)


def survey(game: Game, start: Position, budget: Budget) -> Survey:
    """Every position with its moves, nearest to `start` first. A game with a loop is refused.

    >>> from nimkit import Sticks
    >>> survey(Sticks(), 2, Budget("Surveying"))
    {2: {1: 1, 2: 0}, 1: {1: 0}, 0: {}}
    """
    refuse_if_huge(game, start, budget, STEPS_PER_POSITION)
    found: Survey = {}
    copies = {start: start}  # one copy of each position saves memory, and time in look-ups

    # Depth first, as the solver goes, so a loop or an endless game gets the same complaint.
    def follow(position: Position) -> list[Position]:
        legal = legal_moves(game, position).items()
        moves = found[position] = {move: copies.setdefault(after, after) for move, after in legal}
        budget.spend(keeping_steps(position, len(moves)))
        return list(moves.values())

    work_backwards(game, start, {}, lambda position, after: None, budget, follow)
    nearest_first, waiting = {start: found[start]}, deque([start])
    while waiting:
        for after in found[waiting.popleft()].values():
            if after not in nearest_first:
                nearest_first[after] = found[after]
                waiting.append(after)
    return nearest_first


def end_first(moves: Survey) -> Survey:
    """The same positions, those with the fewest moves left in their longest game first.

    >>> list(end_first({3: {1: 2, 3: 0}, 2: {1: 1}, 0: {}, 1: {1: 0}}))
    [0, 1, 2, 3]
    """
    comes_from: dict[Position, list[Position]] = {position: [] for position in moves}
    for position, legal in moves.items():
        for after in legal.values():
            comes_from[after].append(position)
    moves_to_list = {position: len(legal) for position, legal in moves.items()}
    order = [position for position, legal in moves.items() if not legal]
    for position in order:
        for before in comes_from[position]:
            moves_to_list[before] -= 1
            if not moves_to_list[before]:
                order.append(before)
    return {position: moves[position] for position in order}
