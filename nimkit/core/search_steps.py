"""Retell a search a step at a time, from where it went and what it returned."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from nimkit.core.game import Move, Position


class Arrival(NamedTuple):
    """A search has come to a position, and has these moves to try there."""

    position: Position
    moves: tuple[Move, ...]


Note = Arrival | float  # a number is the value with which it leaves a position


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


def negated(step: Step) -> Step:
    """The same step, with its numbers for the other player."""
    value = None if step.value is None else -step.value
    bound = {"≥": "≤", "≤": "≥"}.get(step.bound, step.bound)
    return step._replace(value=value, bound=bound, alpha=-step.beta, beta=-step.alpha)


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
    untried: list[Move]  # the next one is last
    value: float | None = None
    best: Move = None
    at_least: float = -inf
    at_most: float = -inf

    def step(self, kind: str, bound: str = "", skipped: tuple[Move, ...] = ()) -> Step:
        where = (self.number, self.parent, self.depth, self.move, self.position)
        step = Step(kind, *where, self.value, bound, self.best, self.alpha, self.beta, skipped)
        return negated(step) if self.depth % 2 else step  # to MAX's side


def replay(notes: list[Note], prune: bool, depth: int | None) -> Iterator[Step]:
    """The steps of a search. The last one holds the root's value."""
    line: list[_Node] = []
    numbers = itertools.count()
    for note in notes:
        if isinstance(note, Arrival):
            untried = [*note.moves][::-1]
            node = _Node(next(numbers), None, 0, None, note.position, -inf, inf, untried)
            if line:
                above = line[-1]
                node.parent, node.depth, node.move = above.number, len(line), above.untried.pop()
                node.alpha, node.beta = -above.beta, -above.alpha
            line.append(node)
            if node.untried and node.depth != depth:
                yield node.step("enter")
        else:
            node = line.pop()
            yield from _leave(node, note)
            if line:
                yield from _take_in(line[-1], node, -note, prune)


def _leave(node: _Node, value: float) -> Iterator[Step]:
    if node.value is None:  # no move was tried
        node.value = node.at_least = node.at_most = value
        yield node.step("estimate" if node.untried else "leaf")
        return
    if node.untried:
        node.at_most = inf
        yield node.step("cut", "≥", tuple(reversed(node.untried)))
    if node.value == node.at_least:
        yield node.step("back up", "" if node.value == node.at_most else "≥")
    else:  # only a student's faulty search can leave a value that is no bound at all
        yield node.step("back up", "≤" if node.value == node.at_most else "?")


def _take_in(node: _Node, child: _Node, worth: float, prune: bool) -> Iterator[Step]:
    """What `node` does on hearing what the move to its child is worth."""
    node.at_least = max(node.at_least, -child.at_most)
    node.at_most = max(node.at_most, -child.at_least)
    if node.value is None or worth > node.value:
        node.value, node.best = worth, child.move
        if prune:
            node.alpha = max(node.alpha, worth)
        yield node.step("improve")
