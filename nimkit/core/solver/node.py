"""A position as the solvers that work backwards see it."""

from collections.abc import Sequence
from typing import NamedTuple

from nimkit.core.dice import Chances
from nimkit.core.game import Position

Bounds = tuple[float, float]  # at least, and at most


class Node(NamedTuple):
    """Where play can go from a position or, if nowhere, its `score`."""

    onward: Sequence[Position] = ()
    signs: Sequence[int] = ()  # -1 for each move that passes the turn, and 1 for any other
    chances: Chances | None = None  # if dice choose
    score: float = 0


Component = dict[Position, Node]


def exits(component: Component) -> list[Position]:
    """The positions outside it that are one move away."""
    onward = dict.fromkeys(after for node in component.values() for after in node.onward)
    return [after for after in onward if after not in component]
