"""The Swiss system: in each round, entries with like scores meet, and no pair meets twice."""

from collections.abc import Mapping
from fractions import Fraction

from nimkit.referee.tournaments.scorecard import Pair


def swiss_round(names: list[str], points: Mapping[str, Fraction], met: list[Pair]) -> list[Pair]:
    """One round's pairs. If the number is odd, the lowest of those who have played most sits out.

    >>> swiss_round(list("abcd"), {"a": 1, "b": 0, "c": 0, "d": 1}, [("a", "b"), ("c", "d")])
    [('a', 'd'), ('b', 'c')]
    """
    waiting = sorted(names, key=lambda name: -points.get(name, 0))
    if len(waiting) % 2:
        waiting.remove(max(reversed(waiting), key=lambda name: sum(name in pair for pair in met)))
    old = set(map(frozenset, met))

    def is_new(one: str, other: str) -> bool:
        return frozenset((one, other)) not in old

    pairs: list[Pair] = []
    while waiting:
        one = waiting.pop(0)
        if others := [each for each in waiting if is_new(one, each)]:
            waiting.remove(others[0])
            pairs.append((one, others[0]))
            continue
        # It has met all who are left, so it and one of them exchange partners with another pair.
        exchanges = [
            (pair, other, [(first, one), (second, other)])
            for pair in reversed(pairs)
            for other in waiting
            for first, second in (pair, pair[::-1])
            if is_new(first, one) and is_new(second, other)
        ]
        for pair, other, new in exchanges[:1]:
            pairs.remove(pair)
            waiting.remove(other)
            pairs += new
    return pairs
