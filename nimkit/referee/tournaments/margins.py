"""How far luck may have moved an entry's score, and who cannot be told apart."""

from collections.abc import Sequence
from math import sqrt

Z = 1.96  # a margin holds the true score about 19 times in 20
Interval = tuple[float, float]


def margin(points: float, games: int) -> float:
    """Agresti and Coull's margin for a share of the points. Even a clean sweep has one.

    It takes each game for a win or a loss, so it errs on the wide side where there are draws.

    >>> round(margin(0.5, 100), 2), round(margin(1, 4), 2)
    (0.1, 0.61)
    """
    games_and_more = games + Z**2
    centre = (points * games + Z**2 / 2) / games_and_more
    spread = Z * sqrt(centre * (1 - centre) / games_and_more)
    return spread + abs(centre - points) + 1 / (4 * games)  # a few games move in large steps


def overlapping(intervals: Sequence[Interval]) -> list[list[int]]:
    """The largest groups in which every two intervals overlap, the highest first.

    >>> overlapping([(7, 9), (6, 8), (4, 6.5), (0, 1)])
    [[0, 1], [1, 2]]
    """
    groups: list[list[int]] = []
    for point in sorted({low for low, _ in intervals}, reverse=True):
        group = [at for at, (low, high) in enumerate(intervals) if low <= point <= high]
        if len(group) > 1 and not any(set(group) <= set(other) for other in groups):
            groups.append(group)
    return groups
