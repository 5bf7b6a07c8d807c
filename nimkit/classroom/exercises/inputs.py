"""The trees and games on which every lesson's functions are tried: seeded, and smallest first."""

from collections.abc import Iterator
from itertools import permutations, product
from random import Random
from typing import Any

from nimkit.core.game import Game, Position
from nimkit.games.chomp import Chomp
from nimkit.games.nim import Nim
from nimkit.games.number_tree import NumberTree
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe.game import TicTacToe

LARGEST = 50  # leaf, in either direction
WIDEST, DEEPEST = 12, 14  # any deeper, and a search that asks twice about each child takes too long
LEAVES = [
    range(1, 10),
    range(-9, 0),
    range(-1, 2),
    range(-LARGEST, LARGEST + 1),
    [quarter / 4 for quarter in range(-7, 8)],
]
Place = tuple[Game, Position]


class Halving(Game):
    """Two moves may lead to one position, and one position lies at many depths."""

    start = 12

    def moves(self, coins: int) -> dict[str, int]:
        return {"take one": coins - 1, "halve": coins // 2} if coins else {}

    def rules_in_words(self) -> str:
        return "Take one coin, or halve the pile, rounding down. Whoever cannot move loses."


class Graph(Game):
    """Scores of any size, in a game where two lines of play can meet."""

    start = "A"

    def __init__(self, nodes: dict[str, Any]) -> None:
        self._nodes = nodes

    def moves(self, node: str) -> dict[int, str]:
        return dict(enumerate(self._nodes[node])) if isinstance(self._nodes[node], str) else {}

    def score(self, node: str) -> Any:
        return self._nodes[node]

    def rules_in_words(self) -> str:
        return (
            "Each letter has the letters that it can move to, or else the score of a finished "
            "game, for the player to move."
        )


def graphs(how_many: int) -> list[Place]:
    """Games of up to 12 positions, each of which leads to some of the next three."""
    random, found = Random(0), []
    for number in range(how_many):
        letters, nodes = "ABCDEFGHIJKL"[: 7 + 6 * number // how_many], dict[str, Any]()
        for at, letter in enumerate(letters):
            later = letters[at + 1 : at + 4]
            if len(later) < 3 or (at > 1 and random.random() < 0.15):
                nodes[letter] = random.randint(-9, 9)
            else:
                nodes[letter] = "".join(random.sample(later, random.choice((2, 3))))
        reached = {"A"}
        for letter in letters:
            reached |= set(Graph(nodes).moves(letter).values()) if letter in reached else set()
        found.append(Graph({letter: nodes[letter] for letter in letters if letter in reached}))
    return _smallest_first([(game, game.start) for game in found])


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


def count_nodes(tree: Any) -> int:
    return 1 + sum(map(count_nodes, tree)) if isinstance(tree, list) else 1


def smaller(tree: Any) -> Iterator[Any]:
    """Each tree that is this one with a part taken out, the boldest changes first."""
    if isinstance(tree, list):
        yield from tree
        yield from (inner for child in tree if isinstance(child, list) for inner in child)
        yield from (tree[:at] + tree[at + 1 :] for at in range(len(tree)) if len(tree) > 1)
        for at, child in enumerate(tree):
            yield from ([*tree[:at], each, *tree[at + 1 :]] for each in smaller(child))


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


def normal_places() -> list[Place]:
    """Positions of games in which whoever cannot move loses."""
    games: list[Game] = [
        Sticks(pile, take) for take in ((1, 2, 3), (1, 3, 4), (2, 5)) for pile in range(10)
    ]
    games += [Nim(1, 1), Nim(1, 2), Nim(0, 3), Nim(2, 3), Nim(1, 2, 3), Nim(WIDEST - 3)]
    games += [Sticks(DEEPEST, [1]), Chomp(2, 3), Sticks(3) + Sticks(4, (1, 2))]
    places = [(game, game.start) for game in games]
    places += [(game, pile) for game in (Sticks(8), Halving()) for pile in range(8)]
    return _smallest_first(places)


def win_or_lose_places() -> list[Place]:
    """Those, and positions of games that end in a draw, or in a win for whoever cannot move."""
    random, board, places = Random(0), TicTacToe(), normal_places()
    places += [(Sticks(pile, misere=True), pile) for pile in range(8)]
    places += [(Nim(2, 2, misere=True), (2, 2)), (board, "XOXXOOOXX"), (board, "XOXXOOOX.")]
    for marks in [4, 5, 6, 7, 8] * 8:
        position = board.start
        for _ in range(marks):
            position = random.choice([*board.moves(position).values()] or [position])
        places.append((board, position))
    return _smallest_first(places)


def places() -> list[Place]:
    """Those, and games with any numbers for scores."""
    scored = [(NumberTree(tree), ()) for tree in trees()]
    return _smallest_first([*win_or_lose_places(), *scored, *graphs(30)])


def _smallest_first(places: list[Place]) -> list[Place]:
    def nodes(game: Game, position: Position) -> int:
        return 1 + sum(nodes(game, after) for after in game.moves(position).values())

    return sorted(places, key=lambda place: nodes(*place))
