"""What the leaves that a search has read prove, and which of them alpha-beta would have skipped.

`check_search` and `step_through` both judge by these, so they cannot disagree. A `tree` is a game
whose positions are paths: the moves that lead there from the root.
"""

from collections.abc import Collection
from math import inf
from typing import Any

from nimkit.core.game import Game

Path = tuple[Any, ...]


def ranks_of(read: Collection[Path]) -> dict[Path, int]:
    """Each node above a leaf that was read, with the number of the first such leaf."""
    ranks: dict[Path, int] = {}
    for rank, leaf in enumerate(read):
        for length in range(len(leaf) + 1):
            ranks.setdefault(leaf[:length], rank)
    return ranks


def proved_by(tree: Game, read: Collection[Path], node: Path = ()) -> tuple[float, float]:
    """The least and the most that a node is worth to its mover, whatever the other leaves hold."""
    entered = ranks_of(read)

    def bounds(at: Path) -> tuple[float, float]:
        if at not in entered:
            return -inf, inf
        if not (moves := tree.moves(at)):
            return tree.score(at), tree.score(at)
        below = [bounds(after) for after in moves.values()]
        return max(-most for _, most in below), max(-least for least, _ in below)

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
    ranks, read = ranks_of(order), []

    def value(at: Path, alpha: float, beta: float) -> float:
        if not (moves := tree.moves(at)):
            read.append(at)
            return tree.score(at)
        best = -inf
        for after in sorted(moves.values(), key=lambda each: ranks.get(each, inf)):
            if best > beta or (best == beta and not (past_ties and after in ranks)):
                break
            best = max(best, alpha, -value(after, -beta, -max(alpha, best)))
        return min(best, beta)

    value((), -inf, inf)
    return read
