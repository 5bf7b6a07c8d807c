"""One run of minimax or alpha-beta: read its arguments, count its work, and note what it does."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import inf
from typing import Any

from nimkit.core.dice import showable
from nimkit.core.errors import NimkitError, brief, is_number, whole_number, yes_or_no
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.searches.steps import Arrival, Note, Step, replay
from nimkit.core.solver.loops import refusing_loops
from nimkit.core.strategy import bind, name_of
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import STEPS_PER_POSITION, Budget, refuse_if_huge
from nimkit.core.support.prose import number_words
from nimkit.core.support.recursion import Recursion, recurse
from nimkit.core.support.tool_cache import caching
from nimkit.core.symmetry import distinct_moves
from nimkit.core.turns import Turns
from nimkit.core.validation import exact, final_score, find_move, legal_moves, read_position

STEPS_PER_NODE = 14
NO_LOOPS = "so this search would never end: give it a depth, or use nk.solve(game) instead"
NOTES_KEPT = 20_000  # a longer search is run again if anyone asks for its steps


class Search:
    """What a search found, and how much work it took."""

    def __init__(self, log: "SearchLog", value: float, may_be_best: list[Move]) -> None:
        self.log = log
        self.value = showable(value)  # for the player to move
        self.visited = log.visited  # nodes entered, the root included
        self.estimate = log.estimated  # did it stop at a depth limit anywhere?
        self._may_be_best = may_be_best
        self.move = next(iter(self._may_be_best), None)  # the first best one, if there is any

    @cached_property
    def best_moves(self) -> list[Move]:
        """Every move that is as good as `move`. A cut leaves that open, so this searches on."""
        first, others = self._may_be_best[:1], self._may_be_best[1:]
        return first + [move for move in others if self.log.worth(move) == self.value]

    @cached_property
    def steps(self) -> list[Step]:
        """All that the search did, in order."""
        return list(replay(self.log.game, self.log.all_notes(), self.log.prune, self.log.depth))

    def __repr__(self) -> str:
        name = "Alpha-beta" if self.log.prune else "Minimax"
        caution = f" (an estimate, from depth {self.log.depth})" if self.estimate else ""
        move = f", move {self.move!r}" if self._may_be_best else ""
        value = f"value {self.value}"
        if self.log.turns.has_dice:
            value = f"expected value {number_words(self.value)}"
        told = f"{name}: {value}{caution}{move}, nodes visited {self.visited:,}"
        return f"{told}\n{self.log.doubt}".strip()


class SearchLog:
    """A search asks this in place of the game, so that it can be counted and retold."""

    cut_ties = True

    def __init__(
        self,
        game: Game,
        position: Any,
        depth: Any,
        evaluate: Any,
        order: Any,
        symmetry: Any,
        limit: int | None,
    ) -> None:
        note_help()
        self.game, self.root = game, read_position(game, position)
        self.doubt, self.turns = check_rules(game), Turns(game)
        self.depth = None if depth is None else whole_number(depth, "depth")
        self._guess, self._wishes = _read_evaluate(game, evaluate), _read_order(game, order)
        self.symmetry = yes_or_no(symmetry, "symmetry")
        self.budget = Budget(f"Searching {type(game).__name__}", limit)
        self.visited, self.estimated = 0, False
        self._replies: list[float] = []  # the value after each move that was tried at the root
        self._notes: list[Note] = []
        self._room, self._level = float(NOTES_KEPT), 0

    def from_the_root(self, value: Callable[..., Recursion[float]], *window: float) -> Search:
        """Call `value` on the root. If it takes a `window`, the search is alpha-beta."""
        self._value, self._window, self.prune = value, window, bool(window)
        if self.depth is None and not self.prune and not self.symmetry:
            with self.budget:
                refuse_if_huge(self.game, self.root, STEPS_PER_NODE)
        found = self._run(self.root, 0)
        self._room = 0
        tried = zip(self.root_moves, self._replies, strict=False)
        best = [move for move, theirs in tried if self._sign(move) * theirs == found]
        return Search(self, found, [] if self.turns.chances(self.root, self.root_moves) else best)

    def moves(self, position: Position) -> dict[Move, Position]:
        """The moves to try, in order."""
        moves = legal_moves(self.game, position)
        self.budget.spend(STEPS_PER_NODE - STEPS_PER_POSITION)
        self.budget.visit(position, len(moves))
        if moves and self._level != self.depth:
            moves = self.in_order(position, moves)
        if not self._level:
            self.root_moves = moves
        self.visited += 1
        if len(self._notes) < self._room:
            self._notes.append(Arrival(position, tuple(moves)))
        return moves

    def score(self, position: Position) -> float:
        return final_score(self.game, position)

    def evaluate(self, position: Position) -> float:
        """The guess at the depth limit."""
        self.estimated = True
        guess = self._guess(position)
        return exact(guess) if self.turns.has_dice else guess

    def in_order(self, position: Position, moves: dict[Move, Position]) -> dict[Move, Position]:
        """Those of `moves` that this search would try, as it would try them."""
        if self.turns.has_dice and self.turns.chances(position, moves):
            return moves  # every outcome counts
        if self._wishes:
            first = [key for move in self._wishes(position) for key in find_move(moves, move)]
            moves = {move: moves[move] for move in [*first, *moves]}
        if self.symmetry:
            moves = {move: moves[move] for move in distinct_moves(self.game, position, moves)}
        return moves

    def worth(self, move: Move) -> float:
        """The exact value of one of the root's moves, to this depth."""
        return self._sign(move) * self._run(self.root_moves[move], 1)

    def _sign(self, move: Move) -> int:
        return self.turns.sign(self.root, self.root_moves[move])

    def all_notes(self) -> list[Note]:
        """The arrival at each node, and the value with which the search left it."""
        if len(self._notes) >= NOTES_KEPT:
            self._notes, self._room, self.budget.spent = [], inf, 0
            self._run(self.root, 0)
            self._room = 0
        return self._notes

    def _run(self, position: Position, level: int) -> float:
        self.budget.waiting = 0  # an earlier run may have been stopped
        self._level, limited = level - 1, self.depth is not None
        depth = inf if self.depth is None else self.depth - level
        with self.budget, caching(), refusing_loops(self.game, NO_LOOPS):
            arguments = position, depth, *self._window
            return recurse(self.game, self._noted, *arguments, may_repeat=limited)

    def _noted(self, *arguments: Any) -> Recursion[float]:
        self._level += 1
        value = yield from self._value(*arguments)
        self._level -= 1
        if not self._level:
            self._replies.append(value)
        if len(self._notes) < self._room:
            self._notes.append(value)
        return value


def _read_evaluate(game: Game, evaluate: Any) -> Callable[[Position], float]:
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


def _read_order(game: Game, order: Any) -> Callable[[Position], list[Move]] | None:
    if callable(order):
        ask = bind(game, order, "order")
        return lambda position: _listed(ask(position))
    always = [] if order is None else _listed(order)
    return (lambda position: always) if always else None


def _listed(order: Any) -> list[Move]:
    if isinstance(order, str) or not isinstance(order, Iterable):
        raise NimkitError(
            f"order must give a list of the moves to try first, such as [4, 0], not {brief(order)}."
        )
    return list(order)
