"""The checks of lesson 05's first steps in recursion, on nested lists."""

from typing import Any

from nimkit.backstage.calling import Function
from nimkit.classroom.functions import check_function
from nimkit.classroom.stock import trees
from nimkit.referee.feedback import Feedback


def _whole_trees() -> list[Any]:
    """The exercises promise whole numbers, so `isinstance(tree, int)` is a fair test for a leaf."""
    return [tree for tree in trees() if "." not in str(tree)]


def largest_leaf(function: Function) -> Feedback:
    """The largest number anywhere in a tree."""

    def right(tree: Any) -> Any:
        return max(map(right, tree)) if isinstance(tree, list) else tree

    return check_function(function, right, _whole_trees())


def backed_up(function: Function) -> Feedback:
    """A tree's value for MAX, whoever is to move."""

    def right(tree: Any, max_to_move: bool) -> Any:
        if not isinstance(tree, list):
            return tree
        return (max if max_to_move else min)(right(child, not max_to_move) for child in tree)

    return check_function(
        function, right, [(tree, turn) for tree in _whole_trees() for turn in (True, False)]
    )
