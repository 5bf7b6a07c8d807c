"""Minimax and alpha-beta as one walk through the tree, told a step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from math import inf
from operator import length_hint
from typing import NamedTuple

from nimkit.games.checks import final_score, legal_moves, loop_error
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.budget import Budget
from nimkit.solvers.survey import keeping_steps

STEPS_PER_NODE = 14


class Step(NamedTuple):
    """One thing that a search did. Values are for MAX, the player to move at the root.

    | kind       | what happened at `node`                                        |
    | "enter"    | the search arrived, and has moves to try                       |
    | "leaf"     | it arrived at a finished game, worth `value`                   |
    | "estimate" | it arrived at the depth limit, and guessed `value`             |
    | "improve"  | the move `best`, worth `value`, is the best here so far        |
    | "cut"      | alpha has met beta, so the moves in `skipped` are never tried  |
    | "back up"  | the search leaves with `value`, which the move `best` gives    |
    """

    kind: str
    node: int  # nodes are numbered as they are entered, from 0
    parent: int | None
    depth: int  # even for MAX, odd for MIN
    move: Move  # the move that leads here
    position: Position
    value: float | None
    bound: str  # "≥" or "≤" where a cut leaves `value` only a bound on the true one
    best: Move
    alpha: float
    beta: float
    skipped: tuple[Move, ...]


@dataclass(frozen=True)
class Plan:
    """What to search, and how. The functions take a position alone."""

    game: Game
    root: Position
    prune: bool
    depth: int | None
    evaluate: Callable[[Position], float]
    order: Callable[[Position, dict[Move, Position]], list[Move]]


@dataclass(slots=True)
class _Node:
    """A node on the line being searched. Its numbers are for the player to move there."""

    number: int
    parent: int | None
    depth: int
    move: Move
    position: Position
    alpha: float
    beta: float
    untried: list[tuple[Move, Position]] = field(default_factory=list)  # the next one is last
    value: float | None = None
    best: Move = None
    at_least: float = -inf
    at_most: float = -inf

    def step(self, kind: str, bound: str = "", skipped: tuple[Move, ...] = ()) -> Step:
        value, alpha, beta = self.value, self.alpha, self.beta
        if self.depth % 2:  # MIN is to move, so turn everything round to MAX's side
            value, alpha, beta = None if value is None else -value, -beta, -alpha
            bound = {"≥": "≤", "≤": "≥", "": ""}[bound]
        where = (self.number, self.parent, self.depth, self.move, self.position)
        return Step(kind, *where, value, bound, self.best, alpha, beta, skipped)


def walk(plan: Plan, budget: Budget) -> Iterator[Step]:
    """The steps of the search. The last one holds the root's value."""
    line: dict[object, _Node] = {}  # no recursion, so no depth overflows the stack
    node, entered = _Node(0, None, 0, None, plan.root, -inf, inf), 1
    while True:
        yield _arrive(plan, node, budget)
        while not node.untried:
            if not line:
                return
            child, (_, node) = node, line.popitem()
            yield from _take_in(node, child, plan.prune)
        # With a depth limit a position may safely come round again.
        key = node.position if plan.depth is None else node.number
        if key in line:
            raise loop_error(plan.game, line, key)
        line[key] = node
        move, after = node.untried.pop()
        node = _Node(entered, node.number, node.depth + 1, move, after, -node.beta, -node.alpha)
        entered += 1


def _arrive(plan: Plan, node: _Node, budget: Budget) -> Step:
    moves = legal_moves(plan.game, node.position)
    # A long line of play is in memory all at once, with the moves that wait along it.
    held = keeping_steps(node.position, len(moves)) if node.depth > 50 else 0
    budget.spend(STEPS_PER_NODE + len(moves) + length_hint(node.position) // 2 + held)
    if moves and node.depth != plan.depth:
        node.untried = [(move, moves[move]) for move in reversed(plan.order(node.position, moves))]
        return node.step("enter")
    worth = plan.evaluate(node.position) if moves else final_score(plan.game, node.position)
    node.value = node.at_least = node.at_most = worth
    return node.step("estimate" if moves else "leaf")


def _take_in(node: _Node, child: _Node, prune: bool) -> Iterator[Step]:
    """What `node` does on hearing the value of its child."""
    assert child.value is not None
    node.at_least = max(node.at_least, -child.at_most)
    node.at_most = max(node.at_most, -child.at_least)
    if node.value is None or -child.value > node.value:
        node.value, node.best = -child.value, child.move
        if prune:
            node.alpha = max(node.alpha, node.value)
        yield node.step("improve")
    if prune and node.untried and node.alpha >= node.beta:
        skipped = tuple(move for move, _ in reversed(node.untried))
        node.untried, node.at_most = [], inf
        yield node.step("cut", "≥", skipped)
    if not node.untried:
        exact = node.at_least == node.at_most
        yield node.step("back up", "" if exact else "≥" if node.value == node.at_least else "≤")
