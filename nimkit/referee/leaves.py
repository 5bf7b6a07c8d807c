"""What the leaves that a search has read prove, and which of them alpha-beta would have skipped.

`check_search` and `step_through` both judge by these, so they cannot disagree. A `tree` is a game
whose positions are paths: the moves that lead there from the root.
"""

from collections.abc import Collection
from math import inf
from typing import Any

from nimkit.core.dice import average
from nimkit.core.game import Game
from nimkit.core.turns import Turns, bounds_times
from nimkit.core.validation import final_score

Path = tuple[Any, ...]


def ranks_of(read: Collection[Path]) -> dict[Path, int]:
    """Each node above a leaf that was read, with the number of the first such leaf."""
    ranks: dict[Path, int] = {}
    for rank, leaf in enumerate(read):
        for length in range(len(leaf) + 1):
            ranks.setdefault(leaf[:length], rank)
    return ranks


def proved_by(
    tree: Game, read: Collection[Path], node: Path = (), best: float = inf
) -> tuple[float, float]:
    """The least and the most that a node is worth to its mover, whatever the other leaves hold.

    A search may know that none of them passes the `best` score.
    """
    entered, turns = ranks_of(read), Turns(tree)

    def bounds(at: Path) -> tuple[float, float]:
        if at not in entered:
            return -best, best
        if not (moves := tree.moves(at)):
            return final_score(tree, at), final_score(tree, at)
        below = [bounds_times(turns.sign(at, after), *bounds(after)) for after in moves.values()]
        least, most = zip(*below, strict=True)
        if chances := turns.chances(at, moves):
            return average(chances, least), average(chances, most)
        return max(least), max(most)

    return bounds(node)


def needless(tree: Game, read: list[Path]) -> list[Path]:
    """The leaves that every textbook form of alpha-beta skips, given the order of the moves."""
    allowed = set(textbook_reads(tree, read))
    return [leaf for leaf in read if leaf not in allowed]


def textbook_reads(tree: Game, order: list[Path], past_ties: bool = True) -> list[Path]:
    """The leaves that alpha-beta reads if it meets them in this `order`, and any others later.

    It hands back no value outside its window. With `past_ties` it goes on after a tie wherever
    `order` does, which makes it the laziest form that a textbook prints.
    """
    ranks, read, turns = ranks_of(order), [], Turns(tree)

    def value(at: Path, alpha: float, beta: float) -> float:
        if not (moves := tree.moves(at)):
            read.append(at)
            return final_score(tree, at)
        in_order = sorted(moves.values(), key=lambda each: ranks.get(each, inf))
        if chances := turns.chances(at, moves):
            worths = {after: turns.sign(at, after) * value(after, -inf, inf) for after in in_order}
            return average(chances, [worths[after] for after in moves.values()])
        best = -inf
        for after in in_order:
            if best > beta or (best == beta and not (past_ties and after in ranks)):
                break
            sign = turns.sign(at, after)
            best = max(
                best, alpha, sign * value(after, *bounds_times(sign, max(alpha, best), beta))
            )
        return min(best, beta)

    value((), -inf, inf)
    return read
