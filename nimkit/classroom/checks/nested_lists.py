"""The checks of lesson 05's first steps in recursion, on nested lists."""

from typing import Any

from nimkit.backstage.calling import Function
from nimkit.classroom.functions import check_function
from nimkit.referee.feedback import Feedback

TREES = [
    7,
    [4, 9, 2],
    [[4, 7], [9, 2]],
    [3, [12, 5], [8, [1, 20]]],
    [[-4, -7], [-9, -2]],
    [[[4, 7], [9, 2]], [[1, 5], [8, 3]]],
    [[[[0, 6], 2], [11, -3]], [5, [[15, 4], 8], 13]],
]


def largest_leaf(function: Function) -> Feedback:
    """The largest number anywhere in a tree."""

    def right(tree: Any) -> Any:
        return max(map(right, tree)) if isinstance(tree, list) else tree

    return check_function(function, right, TREES)


def backed_up(function: Function) -> Feedback:
    """A tree's value for MAX, whoever is to move."""

    def right(tree: Any, max_to_move: bool) -> Any:
        if not isinstance(tree, list):
            return tree
        return (max if max_to_move else min)(right(child, not max_to_move) for child in tree)

    return check_function(
        function, right, [(tree, turn) for tree in TREES for turn in (True, False)]
    )
