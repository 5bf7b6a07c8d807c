"""The trees on which searches are tried: seeded, and smallest first."""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import Any

from nimkit.games.number_tree import Chance

LARGEST = 50  # leaf, in either direction
WIDEST, DEEPEST = 12, 14  # any deeper, and a search that asks twice about each child takes too long
LEAVES = [
    range(1, 10),
    range(-9, 0),
    range(-1, 2),
    range(-LARGEST, LARGEST + 1),
    [quarter / 4 for quarter in range(-7, 8)],
]
# Each adds up to a power of two, so that a student's floats are exact too.
WEIGHTS: dict[int, list[tuple[int, ...]]] = {
    1: [(1,), (2,)],
    2: [(1, 3), (3, 1), (1, 1), (7, 1)],
    3: [(1, 2, 1), (1, 2, 5)],
    4: [(1, 1, 1, 1), (4, 2, 1, 1)],
}


def trees(every_order_to: int = 3) -> list[Any]:
    """Nested lists: every shape and order of so many leaves, then random, wide and deep ones."""
    found: list[Any] = [7, -4, 0, 0.5]
    for size in range(2, every_order_to + 1):
        fillings: list[tuple[float, ...]] = [*permutations((2, 4, 6, 8, 9)[:size])]
        fillings += product((-7, -3, 0, 0.5), repeat=size) if size < 4 else ()
        for shape in _shapes(size, widest=size if size < 5 else 2):
            found += [_filled(shape, iter(leaves)) for leaves in fillings]
    random = Random(0)
    found += [_random_tree(random, 2 + n % 4, LEAVES[n % len(LEAVES)]) for n in range(140)]
    for extreme in (LARGEST, -LARGEST):
        found += [[extreme, extreme], [extreme - extreme // 10, extreme], [[extreme, extreme], 1]]
        for width in (4, 7, WIDEST):
            for at in range(width):  # the one leaf that matters, at each place in a row
                row = [extreme if each == at else each for each in range(width)]
                found += [row if extreme > 0 else [row]]
    for depth in range(3, DEEPEST + 1):
        found += [_deep_tree(depth, 3, sides=False), _deep_tree(depth, -5, sides=True)]
    return sorted(found, key=count_nodes)


def dice_trees() -> list[Any]:
    """The same trees with some of their choices left to dice, at any level.

    Leaves and weights are whole numbers, as in lesson 11, since `Fraction(a, b)` takes no float.
    """
    random = Random(0)

    def with_dice(tree: Any) -> Any:
        if not isinstance(tree, list):
            return tree if isinstance(tree, int) else round(4 * tree)
        below = list(map(with_dice, tree))
        if len(tree) not in WEIGHTS or random.random() < 0.6:
            return below
        return Chance(zip(random.choice(WEIGHTS[len(tree)]), below, strict=True))

    return [with_dice(tree) for tree in trees(every_order_to=4) for _ in range(2)]


def subtrees(tree: Any) -> list[Any]:
    if isinstance(tree, Chance):
        return [subtree for _, subtree in tree.outcomes]
    return tree if isinstance(tree, list) else []


def with_subtrees(tree: Any, below: list[Any]) -> Any:
    """A node like this one, with other children."""
    if isinstance(tree, Chance):
        return Chance(zip((weight for weight, _ in tree.outcomes), below, strict=True))
    return below


def count_nodes(tree: Any) -> int:
    return 1 + sum(map(count_nodes, subtrees(tree)))


def smaller(tree: Any) -> Iterator[Any]:
    """Each tree that is this one with a part taken out, the boldest changes first."""
    below = subtrees(tree)
    yield from below
    yield from (inner for child in below for inner in subtrees(child))
    if isinstance(tree, list):
        yield from (tree[:at] + tree[at + 1 :] for at in range(len(tree)) if len(tree) > 1)
    for at, child in enumerate(below):
        for each in smaller(child):
            yield with_subtrees(tree, [*below[:at], each, *below[at + 1 :]])


def _shapes(leaves: int, widest: int) -> list[Any]:
    """Every tree with so many leaves, in which each choice is among 2 to `widest` moves."""
    if leaves == 1:
        return [None]
    found: list[Any] = []
    for children in range(2, widest + 1):
        for sizes in product(range(1, leaves), repeat=children):
            if sum(sizes) == leaves:
                found += map(list, product(*(_shapes(size, widest) for size in sizes)))
    return found


def _filled(shape: Any, leaves: Iterator[float]) -> Any:
    return next(leaves) if shape is None else [_filled(each, leaves) for each in shape]


def _random_tree(random: Random, depth: int, leaves: Any, level: int = 0) -> Any:
    if level == depth or (level and random.random() < 0.25):
        return random.choice(leaves)
    width = random.choice((1, 2, 2, 3, 4) if level else (2, 3))
    return [_random_tree(random, depth, leaves, level + 1) for _ in range(width)]


def _deep_tree(depth: int, leaf: int, sides: bool) -> Any:
    """A tree whose value is its deepest leaf. With `sides`, each player also has a poor move."""
    tree: Any = leaf
    for level in reversed(range(depth)):
        tree = [9 if level % 2 else -9, tree] if sides else [tree]
    return tree
