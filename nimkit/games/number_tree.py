"""The textbook's game: a tree with a number at each leaf."""

from collections.abc import Iterable
from typing import Any

from nimkit.core.game import Game, Move, Position
from nimkit.looks import Look
from nimkit.support.errors import NimkitError, TooBig, brief, is_number, whole_numbers
from nimkit.support.scene import Scene

Path = tuple[int, ...]
DEEPEST = 2_000


class NumberTree(Game):
    """A game written as nested lists, whose leaves are payoffs to the player who moves first.

    A position is the tuple of child indices that leads to it, and a move is a child index.

    >>> tree = NumberTree([[3, 12, 8], [2, 4, 6]])
    >>> tree.moves((1,))
    {0: (1, 0), 1: (1, 1), 2: (1, 2)}
    >>> tree.score((1, 2))
    6
    """

    start: Path = ()

    def __init__(self, tree: Any) -> None:
        self._leaves: dict[Path, float] = {}
        self._branches: dict[Path, int] = {}
        waiting: list[tuple[Path, Any]] = [((), tree)]
        while waiting:
            path, node = waiting.pop()
            nested = isinstance(node, Iterable) and not isinstance(node, str | dict | set)
            if is_number(node):
                self._leaves[path] = node
            elif len(path) > DEEPEST:
                raise TooBig(f"The tree is too deep: nest its lists at most {DEEPEST:,} deep.")
            elif nested and (children := list(node)):
                self._branches[path] = len(children)
                waiting += [((*path, index), child) for index, child in enumerate(children)]
            else:
                raise NimkitError(
                    f"The tree holds {brief(node)}: use only numbers and lists that are not "
                    "empty, as in [[3, 12], [2, 4]]."
                )

    def moves(self, position: Path) -> dict[int, Path]:
        return {index: (*position, index) for index in range(self._branches.get(position, 0))}

    def score(self, position: Path) -> float:
        payoff = self._leaves[position]
        return -payoff if len(position) % 2 else payoff

    def parse(self, typed: Any) -> Path:
        path = whole_numbers(typed if isinstance(typed, Iterable) else [typed], "Each child index")
        if path not in self._leaves and path not in self._branches:
            raise NimkitError(
                f"The tree has no node at {brief(path)}: give child indices from the root, "
                "counting from 0."
            )
        return path

    def position_text(self, position: Path) -> str:
        """What is left of the tree, as nested lists."""
        return self._written(position, 3)

    def position_look(self, position: Path) -> Look:
        return TreeLook(self, position)

    def _written(self, path: Path, levels: int) -> str:
        if path in self._leaves:
            return str(self._leaves[path])
        if not levels:
            return "[...]"
        children = ((*path, index) for index in range(self._branches[path]))
        return f"[{', '.join(self._written(each, levels - 1) for each in children)}]"


class TreeLook(Look):
    """As in the textbook, a node of the tree is only its value."""

    payoffs = True

    def move_label(self, move: Move, tight: bool = False) -> str:
        return self.said(move) or f"[{move}]"

    def node(self, before: Position, tight: bool) -> Scene:
        return Scene(0, 0)
