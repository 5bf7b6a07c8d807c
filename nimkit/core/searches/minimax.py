"""`minimax` and `alphabeta`: the textbook searches.

A `SearchLog` passes their questions on to the game, and puts the moves in the order asked for.
It notes each question, so it can retell the search and name the best move at the root.
"""

from collections.abc import Callable
from math import inf
from typing import Any

from nimkit.core.dice import average
from nimkit.core.errors import yes_or_no
from nimkit.core.game import Game, Position
from nimkit.core.searches.log import Search, SearchLog
from nimkit.core.support.recursion import Recursion
from nimkit.core.turns import bounds_times


def minimax(
    game: Game,
    position: Any = None,
    *,
    depth: int | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    symmetry: bool = False,
    limit: int | None = None,
) -> Search:
    """Try every move, every reply, and so on. Gives `.value`, `.move`, `.visited` and `.steps`.

    With `depth` it looks only that many moves ahead, and there asks `evaluate(position)` (by
    default 0) to guess the value for the player to move. `order` is a list of moves to try
    first, or a function of the position that gives one. `symmetry=True` tries just one of any
    moves that are equivalent. Where dice choose it takes the average, which is expectimax.

    >>> from nimkit import NumberTree  # a list is a choice, and a number is a final score
    >>> minimax(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    Minimax: value 3, move 0, nodes visited 13
    """
    log = SearchLog(game, position, depth, evaluate, order, symmetry, limit)
    turns = log.turns

    def value(position: Position, depth: float) -> Recursion[float]:
        moves = log.moves(position)
        if not moves:
            return log.score(position)
        if depth == 0:
            return log.evaluate(position)
        worths = []
        for after in moves.values():
            theirs = yield after, depth - 1  # value(after, depth - 1), safe at any depth
            worths.append(turns.sign(position, after) * theirs)  # usually -theirs
        chances = turns.chances(position, moves)
        return average(chances, worths) if chances else max(worths)

    return log.from_the_root(value)


def alphabeta(
    game: Game,
    position: Any = None,
    *,
    depth: int | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    symmetry: bool = False,
    cut_ties: bool = True,
    limit: int | None = None,
) -> Search:
    """The same answer as `minimax`, from the same arguments, skipping moves that cannot matter.

    By choosing otherwise earlier in the game, I can already get `alpha`, and my opponent can
    already hold me to `beta`. So only a value between the two needs to be exact. With
    `cut_ties=False` it cuts only once alpha has passed beta.

    >>> from nimkit import NumberTree
    >>> alphabeta(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    Alpha-beta: value 3, move 0, nodes visited 11
    """
    log = SearchLog(game, position, depth, evaluate, order, symmetry, limit)
    turns, log.cut_ties = log.turns, yes_or_no(cut_ties, "cut_ties")

    def value(position: Position, depth: float, alpha: float, beta: float) -> Recursion[float]:
        moves = log.moves(position)
        if not moves:
            return log.score(position)
        if depth == 0:
            return log.evaluate(position)
        if chances := turns.chances(position, moves):
            worths = []
            for after in moves.values():  # an average needs exact values, so the window opens
                worths.append(turns.sign(position, after) * (yield after, depth - 1, -inf, inf))
            return average(chances, worths)
        best = -inf
        for after in moves.values():
            sign = turns.sign(position, after)
            their_alpha, their_beta = bounds_times(sign, alpha, beta)  # -beta and -alpha
            theirs = yield after, depth - 1, their_alpha, their_beta  # value(after, ...)
            best = max(best, sign * theirs)
            alpha = max(alpha, best)
            if alpha >= beta and (cut_ties or alpha > beta):
                break  # a cut: my opponent will never let play come here
        return best

    return log.from_the_root(value, -inf, inf)
