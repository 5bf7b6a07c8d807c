"""Retrograde analysis: label positions that can come back, working from those that are known.

As in lesson 02, a position is won if some move leads to a win for its player, and lost if every
move leads to a loss. What is never labelled is a draw, since neither player can force a win there.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import count

from nimkit.core.game import Position
from nimkit.core.solver.node import Component

Label = tuple[float, int]  # the value, and the moves that best play lasts


def retrograde(component: Component, known: dict[Position, Label]) -> dict[Position, Label]:
    """A label for each position of a component with no roll, from those `known` for its exits.

    >>> from nimkit.core.solver.node import Node
    >>> ring = {"a": Node(["b", "end"], [-1, -1]), "b": Node(["a"], [-1])}
    >>> retrograde(ring, {"end": (-1, 0)}), retrograde(ring, {"end": (1, 0)})
    ({'a': (1, 1), 'b': (-1, 2)}, {'a': (0, 0), 'b': (0, 0)})
    """
    parents = defaultdict(list)
    for position, node in component.items():
        for after, sign in zip(node.onward, node.signs, strict=True):
            parents[after].append((position, sign))
    moves_left = {position: len(node.onward) for position, node in component.items()}

    # The largest scores go first, and among them the shortest games. So the first win that
    # reaches a position is its best, and the last loss is the least bad and the slowest.
    order = count()  # breaks ties, since positions need not be comparable
    queue = [(-abs(v), length, next(order), at, v) for at, (v, length) in known.items() if v]
    heapify(queue)
    labels: dict[Position, Label] = {}
    while queue:
        size, length, _, after, value = heappop(queue)
        for position, sign in parents[after]:
            moves_left[position] -= 1
            worth = sign * value
            if position not in labels and (worth > 0 or moves_left[position] == 0):
                labels[position] = worth, length + 1
                heappush(queue, (size, length + 1, next(order), position, worth))
    return {position: labels.get(position, (0, 0)) for position in component}
