"""Iterative deepening: alpha-beta to one move, then to two, for as long as the budget lasts.

The solver follows one line to its end before it tries another, so in a big game it may never
come to a win in one. This looks at all that is near first. It needs no line to end, so it also
suits games that repeat.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf

from nimkit.core.game import Game, Move, Position
from nimkit.core.support.limits import PER_ENTRY, Budget, at_most, current_budget
from nimkit.core.turns import Turns, bounds_times
from nimkit.core.validation import final_score, legal_moves

DEEPEST = 100  # moves, which is well within Python's stack
Evaluate = Callable[[Position], float]


class Deepening:
    """`finished` gives the worth of a game that is over, and `unfinished` of one that is not.

    Each round goes over the ground of the last, so it can `remember` so many positions' moves.
    """

    def __init__(
        self, game: Game, finished: Evaluate, unfinished: Evaluate, remember: int = 0
    ) -> None:
        self._moves, self._turns = lru_cache(remember)(partial(legal_moves, game)), Turns(game)
        self._finished, self._unfinished = finished, unfinished
        self._bounds: dict[tuple[Position, int], tuple[float, float]] = {}
        self._best_move: dict[Position, Move] = {}  # from the last round, to be tried first
        self._cuts: dict[Move, int] = defaultdict(int)  # the history heuristic
        self.depth, self._stopped_short = 0, True

    def next_round(self) -> bool:
        """Look one move further from now on, unless that could show nothing new."""
        if not self._stopped_short or self.depth == DEEPEST:
            return False
        self._bounds.clear()
        self.depth, self._stopped_short = self.depth + 1, False
        return True

    def worth(self, position: Position, after: Position, alpha: float, beta: float) -> float:
        """What a move is worth to whoever makes it. That is exact between alpha and beta."""
        sign = self._turns.sign(position, after)
        return sign * self._search(after, self.depth - 1, *bounds_times(sign, alpha, beta))

    def _search(self, position: Position, depth: int, alpha: float, beta: float) -> float:
        low, high = self._bounds.get((position, depth), (-inf, inf))
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        budget, moves = current_budget(), self._moves(position)
        waiting = budget.waiting
        budget.hold(budget.visit(position, len(moves)) + PER_ENTRY)
        if not moves:
            low = high = value = self._finished(position)
        elif not depth:
            self._stopped_short = True
            low = high = value = self._unfinished(position)
        elif chances := self._turns.chances(position, moves):
            odds = [(moves[move], float(chance)) for move, chance in chances.items() if chance]
            low = high = value = self._average(position, odds, depth)
        else:
            value = self._best(position, moves, depth, alpha, beta)
            low, high = (value if value > alpha else low), (value if value < beta else high)
        self._bounds[position, depth], budget.waiting = (low, high), waiting
        return value

    def _average(self, position: Position, odds: list[tuple[Position, float]], depth: int) -> float:
        worths = [
            self._turns.sign(position, after) * self._search(after, depth - 1, -inf, inf)
            for after, _ in odds
        ]
        if min(worths) == max(worths):  # so that rounding cannot spoil a certain win
            return worths[0]
        return sum(worth * chance for worth, (_, chance) in zip(worths, odds, strict=True))

    def _best(
        self, position: Position, moves: dict[Move, Position], depth: int, alpha: float, beta: float
    ) -> float:
        order, best = sorted(moves, key=self._cuts.__getitem__, reverse=True), -inf
        if not self._turns.alternate:  # an extra turn is often best
            order.sort(key=lambda move: -self._turns.sign(position, moves[move]))
        if position in self._best_move and (first := self._best_move[position]) in moves:
            order.insert(0, order.pop(order.index(first)))
        for move in order:
            after = moves[move]
            sign = self._turns.sign(position, after)
            window = bounds_times(sign, max(alpha, best), beta)
            worth = sign * self._search(after, depth - 1, *window)
            if worth > best:
                best, self._best_move[position] = worth, move
            if best >= beta:
                self._cuts[move] += depth * depth
                break
        return best


class Tactics:
    """The wins and losses that can be forced within a few moves of one position.

    A score smaller than `least` counts as neither.

    >>> from nimkit import Sticks
    >>> from nimkit.core.support.limits import Budget
    >>> with Budget("Looking"):
    ...     tactics = Tactics(Sticks(), 5).deepen_until_settled()
    >>> tactics.wins, tactics.losses
    ({1: 3}, {2: 2, 3: 2})
    """

    def __init__(self, game: Game, position: Position, least: float = 0) -> None:
        def result(end: Position) -> int:
            score = final_score(game, end)
            return sign_of(score) if abs(score) >= least else 0

        self._position, self.moves = position, legal_moves(game, position)
        self._search = Deepening(game, result, lambda unfinished: 0)
        # For each move that is settled, the moves that the game lasts, counting that one.
        self.wins: dict[Move, int] = {}
        self.losses: dict[Move, int] = {}
        self.depth = 0  # no other move wins or loses within so many moves

    @property
    def open_moves(self) -> list[Move]:
        return [move for move in self.moves if move not in self.wins and move not in self.losses]

    @property
    def result(self) -> int | None:
        """1 if the player to move can force a win, and -1 if every move loses."""
        return 1 if self.wins else None if self.open_moves else -1

    def deepen(self) -> bool:
        """Look one move further, and say whether there was anything left to see."""
        was_cut_short = self.depth < self._search.depth
        if not (self.open_moves and (was_cut_short or self._search.next_round())):
            return False
        for move in self.open_moves:
            worth = self._search.worth(self._position, self.moves[move], -1, 1)
            if abs(worth) == 1:
                (self.wins if worth > 0 else self.losses)[move] = self._search.depth
        self.depth = self._search.depth
        return True

    def check_threats(self) -> None:
        """Look for a win in one, and for a threat of one, even if that takes most of the budget."""
        with at_most(0.5):
            self.deepen()
            steps = current_budget().spent
        if self.depth == 1 and not self.wins:
            # With many moves the second round is long. But a threat shows among its first moves,
            # and then the same reply quickly refutes all the others that ignore it.
            with at_most(0.6), Budget("Looking for threats", 3 * steps):
                self.deepen()
            if self.depth == 1 and self.losses:
                with at_most(0.9):
                    self.deepen()

    def deepen_until_settled(self) -> "Tactics":
        """Go on until the `result` is known, or the budget raises `TooBig`."""
        while self.result is None and self.deepen():
            pass
        return self


def sign_of(value: float) -> int:
    return 1 if value > 0 else -1 if value < 0 else 0
