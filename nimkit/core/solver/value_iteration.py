"""Value iteration: expected values for positions that can come back in a game with dice.

Give every position a value, and work each one out again from those one move on, over and over.
Where a player can wait, the result depends on the first values. So this begins both too low and
too high. The true value always lies between the two, and is known once they meet.
"""

from math import inf
from operator import sub

from nimkit.core.dice import NO_AVERAGE, TOLERANCE
from nimkit.core.errors import NimkitError
from nimkit.core.game import Position
from nimkit.core.solver.node import Bounds, Component
from nimkit.core.support.limits import spend

ROUNDING = 1e-15  # a smaller change than this share of a value is no progress
SWEEPS = 4  # between looks at the bounds, which take as long as a sweep
Row = tuple[bool, list[tuple[int, float]]]  # is it a roll? Then each move's place and weight


def value_iteration(component: Component, known: dict[Position, Bounds]) -> dict[Position, Bounds]:
    """Bounds for each position of a component, from those `known` for its exits.

    >>> from nimkit.core.solver.node import Node
    >>> toss = {"toss": Node(["won", "toss"], [-1, -1], {"heads": 0.5, "tails": 0.5})}
    >>> [round(bound, 9) for bound in value_iteration(toss, {"won": (-1, -1)})["toss"]]
    [0.333333333, 0.333333333]
    """
    largest = float(max((abs(bound) for both in known.values() for bound in both), default=0))
    if largest == inf:
        raise NimkitError(NO_AVERAGE)
    low = [-largest] * len(component) + [float(least) for least, _ in known.values()]
    high = [largest] * len(component) + [float(most) for _, most in known.values()]
    rows = _rows(component, [*component, *known])
    while max(map(sub, high, low)) > TOLERANCE / 10:
        old_low, old_high = low.copy(), high.copy()
        for _ in range(SWEEPS):
            _sweep(rows, low, high)
        if max(*map(sub, low, old_low), *map(sub, old_high, high)) <= ROUNDING * largest:
            break
    return {position: (low[n], high[n]) for n, position in enumerate(component)}


def _sweep(rows: list[Row], low: list[float], high: list[float]) -> None:
    """Work out each position once. When the turn passes, their upper bound is my lower one."""
    spend(len(rows))
    for n, (is_roll, moves) in enumerate(rows):
        least = most = 0.0 if is_roll else -inf
        for after, weight in moves:
            if weight > 0:
                worst, best = weight * low[after], weight * high[after]
            else:
                worst, best = weight * high[after], weight * low[after]
            if is_roll:
                least, most = least + worst, most + best
            else:
                least, most = (worst if worst > least else least), (best if best > most else most)
        low[n], high[n] = least, most


def _rows(component: Component, positions: list[Position]) -> list[Row]:
    """The moves as numbers, which are quicker. A weight is a sign, times any probability."""
    places, rows = {position: n for n, position in enumerate(positions)}, []
    for onward, signs, chances, _ in component.values():
        shares = map(float, chances.values()) if chances else [1.0] * len(onward)
        moves = zip(onward, signs, shares, strict=True)
        rows.append((bool(chances), [(places[to], sign * share) for to, sign, share in moves]))
    return rows
