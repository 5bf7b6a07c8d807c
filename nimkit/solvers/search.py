"""`minimax` and `alphabeta`: the textbook searches, with a count of their work."""

import random
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from nimkit.games.calling import bind, name_of
from nimkit.games.checks import find_move, is_number, read_position, whole_number
from nimkit.games.game import Game, Move, Position
from nimkit.solvers.budget import Budget
from nimkit.solvers.dice import refuse_dice
from nimkit.solvers.size import refuse_if_huge
from nimkit.solvers.solution import remembering
from nimkit.solvers.walk import STEPS_PER_NODE, Plan, Step, walk
from nimkit.support.errors import NimkitError, brief

STEPS_KEPT = 20_000  # a longer search is run again if anyone asks for its steps


class Search:
    """What a search found, and how much work it took."""

    value: float  # for the player to move
    move: Move  # the first best one; None if the game is over
    visited = 0  # nodes entered, the root included
    estimate = False  # did it stop at a depth limit anywhere?

    def __init__(self, plan: Plan, limit: int | None = None) -> None:
        self._plan, self._limit = plan, limit
        self._kept: list[Step] = []
        dice = random.getstate()
        with self._budget() as budget, remembering():
            if plan.depth is None and not plan.prune:
                refuse_if_huge(plan.game, plan.root, budget, STEPS_PER_NODE)
            for step in walk(plan, budget):
                self.visited = max(self.visited, step.node + 1)
                self.estimate = self.estimate or step.kind == "estimate"
                if len(self._kept) < STEPS_KEPT:
                    self._kept.append(step)
        refuse_dice(plan.game, dict.fromkeys(each.position for each in self._kept), dice)
        assert step.value is not None
        self.value, self.move = step.value, step.best

    @cached_property
    def steps(self) -> list[Step]:
        """All that the search did, in order."""
        if len(self._kept) < STEPS_KEPT:
            return self._kept
        with self._budget() as budget, remembering():
            return list(walk(self._plan, budget))

    def _budget(self) -> Budget:
        return Budget(f"Searching {type(self._plan.game).__name__}", self._limit)

    def __repr__(self) -> str:
        name = "Alpha-beta" if self._plan.prune else "Minimax"
        caution = f" (an estimate, from depth {self._plan.depth})" if self.estimate else ""
        move = "" if self.visited == 1 else f", move {self.move!r}"
        return f"{name}: value {self.value}{caution}{move}, nodes visited {self.visited:,}"


def minimax(
    game: Game,
    position: Any = None,
    *,
    depth: int | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    limit: int | None = None,
) -> Search:
    """Try every move, every reply, and so on. Gives `.value`, `.move`, `.visited` and `.steps`.

    With `depth` it looks only that many moves ahead, and there asks `evaluate(position)` (by
    default 0) to guess the value for the player to move. `order` is a list of moves to try
    first, or a function of the position that gives one.

    >>> from nimkit import NumberTree
    >>> minimax(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    Minimax: value 3, move 0, nodes visited 13
    """
    return Search(plan_search(game, position, False, depth, evaluate, order), limit)


def alphabeta(
    game: Game,
    position: Any = None,
    *,
    depth: int | None = None,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    limit: int | None = None,
) -> Search:
    """The same answer as `minimax`, from the same arguments, skipping moves that cannot matter.

    >>> from nimkit import NumberTree
    >>> alphabeta(NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))
    Alpha-beta: value 3, move 0, nodes visited 11
    """
    return Search(plan_search(game, position, True, depth, evaluate, order), limit)


def plan_search(
    game: Game, position: Any, prune: bool, depth: Any, evaluate: Any = None, order: Any = None
) -> Plan:
    """Check the arguments of a search."""
    root = read_position(game, position)
    depth = None if depth is None else whole_number(depth, "depth")
    return Plan(game, root, prune, depth, _guesser(game, evaluate), _sorter(game, order))


def _guesser(game: Game, evaluate: Any) -> Callable[[Position], float]:
    if evaluate is None:
        return lambda position: 0
    ask = bind(game, evaluate, "evaluate function")

    def guess(position: Position) -> Any:
        if not is_number(value := ask(position)):
            raise NimkitError(
                f"{name_of(evaluate)} gave {brief(value)} for {brief(position)}: it must return "
                "a number, higher when things are better for the player to move."
            )
        return value

    return guess


def _sorter(game: Game, order: Any) -> Callable[[Position, dict[Move, Position]], list[Move]]:
    if order is None:
        return lambda position, moves: list(moves)
    ask = bind(game, order, "order") if callable(order) else None
    always = [] if ask else _listed(order)

    def sort(position: Position, moves: dict[Move, Position]) -> list[Move]:
        wished = _listed(ask(position)) if ask else always
        first = [key for move in wished for key in find_move(moves, move)]
        return list(dict.fromkeys([*first, *moves]))

    return sort


def _listed(order: Any) -> list[Move]:
    if isinstance(order, str) or not isinstance(order, Iterable):
        raise NimkitError(
            f"order must give a list of the moves to try first, such as [4, 0], not {brief(order)}."
        )
    return list(order)
