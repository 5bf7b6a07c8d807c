"""Retell a search a step at a time, from where it went and what it returned."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import NamedTuple

from nimkit.core.dice import Chances, average
from nimkit.core.game import Game, Move, Position
from nimkit.core.turns import Turns, bounds_times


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

    At a chance node nothing improves and no move is best, and the average is backed up.
    """

    kind: str
    node: int  # nodes are numbered as they are entered, from 0
    parent: int | None
    depth: int  # moves from the root
    move: Move  # the move that leads here
    position: Position
    value: float | None
    bound: str  # "≥" or "≤" where a cut leaves `value` only a bound on the true one
    best: Move
    alpha: float
    beta: float
    skipped: tuple[Move, ...]
    mover: str  # "MAX", "MIN" or "CHANCE"
    probability: Fraction | None  # of `move`, if dice chose it


def negated(step: Step) -> Step:
    """The same step, with its numbers for the other player."""
    value = None if step.value is None else -step.value
    bound = {"≥": "≤", "≤": "≥"}.get(step.bound, step.bound)
    return step._replace(value=value, bound=bound, alpha=-step.beta, beta=-step.alpha)


@dataclass(slots=True)
class _Node:
    """A node on the line being searched. Its numbers are for the player to move there."""

    number: int
    position: Position
    untried: list[Move]  # the next one is last
    chances: Chances | None
    parent: "_Node | None" = None
    depth: int = 0
    move: Move = None
    sign: int = 1  # which turns its numbers into its parent's
    is_min: bool = False
    alpha: float = -inf
    beta: float = inf
    value: float | None = None
    best: Move = None
    at_least: float = -inf
    at_most: float = -inf
    outcomes: dict[Move, tuple[float, float]] = field(default_factory=dict)  # bounds on each

    def step(self, kind: str, bound: str = "", skipped: tuple[Move, ...] = ()) -> Step:
        above = self.parent
        where = (self.number, above.number if above else None, self.depth, self.move, self.position)
        numbers = (self.value, bound, self.best, self.alpha, self.beta)
        mover = "CHANCE" if self.chances else "MIN" if self.is_min else "MAX"
        probability = above.chances[self.move] if above and above.chances else None
        step = Step(kind, *where, *numbers, skipped, mover, probability)
        return negated(step) if self.is_min else step  # to MAX's side


def replay(game: Game, notes: list[Note], prune: bool, depth: int | None) -> Iterator[Step]:
    """The steps of a search. The last one holds the root's value."""
    line: list[_Node] = []
    numbers, turns = itertools.count(), Turns(game)
    for note in notes:
        if isinstance(note, Arrival):
            node = _Node(next(numbers), note.position, [*note.moves][::-1], turns.chances(*note))
            if line:
                _add_child(node, line[-1], turns.sign(line[-1].position, node.position))
            line.append(node)
            if node.untried and node.depth != depth:
                yield node.step("enter")
        else:
            node = line.pop()
            yield from _leave(node, note)
            if line:
                yield from _back_up_to(line[-1], node, node.sign * note, prune)


def _add_child(node: _Node, above: _Node, sign: int) -> None:
    """Make `node` the next child of the one `above`. No window passes a chance node."""
    node.parent, node.depth, node.move = above, above.depth + 1, above.untried.pop()
    node.sign, node.is_min = sign, above.is_min != (sign < 0)
    if not node.chances:
        node.alpha, node.beta = bounds_times(sign, above.alpha, above.beta)


def _leave(node: _Node, value: float) -> Iterator[Step]:
    if node.chances and node.outcomes:
        known = [node.outcomes.get(move, (-inf, inf)) for move in node.chances]
        node.value = value
        node.at_least = average(node.chances, [least for least, _ in known])
        node.at_most = average(node.chances, [most for _, most in known])
        if node.untried:
            yield node.step("cut", "?", tuple(reversed(node.untried)))
    elif node.value is None:  # no move was tried
        node.value = node.at_least = node.at_most = value
        yield node.step("estimate" if node.untried else "leaf")
        return
    elif node.untried:
        node.at_most = inf
        yield node.step("cut", "≥", tuple(reversed(node.untried)))
    if node.value == node.at_least:
        yield node.step("back up", "" if node.value == node.at_most else "≥")
    else:  # only a student's faulty search can leave a value that is no bound at all
        yield node.step("back up", "≤" if node.value == node.at_most else "?")


def _back_up_to(node: _Node, child: _Node, worth: float, prune: bool) -> Iterator[Step]:
    """What `node` does on hearing what the move to its child is worth."""
    least, most = bounds_times(child.sign, child.at_least, child.at_most)
    if node.chances:
        node.outcomes[child.move] = least, most
        return
    node.at_least, node.at_most = max(node.at_least, least), max(node.at_most, most)
    if node.value is None or worth > node.value:
        node.value, node.best = worth, child.move
        if prune:
            node.alpha = max(node.alpha, worth)
        yield node.step("improve")
