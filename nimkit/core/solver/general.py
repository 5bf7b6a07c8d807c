"""The solver for any game: alpha-beta, as in searches/minimax.py, with three additions.

1. A transposition table keeps what is known of each position, since many lines of play lead to the
   same one. A search that is cut short proves only "at least" or "at most", so it holds both.
2. Before trying any move, it looks them all up in the table. Often that is enough. It looks again
   whenever a long search has added much to the table.
3. It tries first the moves that have lately caused cuts (the history heuristic), because an early
   cut saves the most. And when a reply has refuted a move, it tries that reply itself.

A search that comes back to a position stops at once, so the table holds nothing that rests on a
loop. The answer is then found by working backwards from the endings, in values.py.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any

from nimkit.core.dice import average, same_value
from nimkit.core.errors import NimkitError, TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import best_score, checked_score, lost_shortcut, pays_off
from nimkit.core.solver.deepening import Tactics
from nimkit.core.solver.game_values import GameValues
from nimkit.core.solver.loops import find_loop
from nimkit.core.solver.node import Bounds
from nimkit.core.solver.runner import Searching, SearchRunner
from nimkit.core.support.limits import (
    BRIEF_LIMIT,
    BYTES_PER_STEP,
    LIMIT,
    QUICK_LIMIT,
    Budget,
    counted_moves,
)
from nimkit.core.support.recursion import Answer, Loop, Recursion
from nimkit.core.symmetry import Contradiction
from nimkit.core.turns import Turns, bounds_times
from nimkit.core.validation import final_score, legal_moves

Moves = dict[Move, Position]
Pairs = Iterable[tuple[Move, Position]]
NO_MOVES: Any = ()
FADING = 0.9  # how much of its old merit a move keeps each time that it is tried
LEVELS = 64  # a move has a merit at each level of the search, and deeper levels share these


class Solver:
    """Exact answers about a game's positions. A game with a quicker way has a subclass."""

    method = "general"
    distance_limit = sys.maxsize  # the most steps that a player should spend on a distance

    def __init__(self, game: Game, limit: int | None = None, symmetry: bool = True) -> None:
        self.game, self.limit, self._given_limit = game, limit or LIMIT, limit
        self._values: dict[Position, Bounds] = {}  # the transposition table
        self._distances: dict[Position, Bounds] = {}
        self._merits: dict[int, dict[Move, float]] = defaultdict(dict)
        self._last_cut: dict[int, Move] = {}  # the move that has just caused one, at each level
        self.turns = Turns(game)
        self._reach = inf  # the widest that alpha and beta may be in this search
        self._runner = SearchRunner(game, [self._values, self._distances], symmetry)
        self._backwards = GameValues(game)
        self._loop_met: Sequence[Position] = ()

    @cached_property
    def _unknown(self) -> Bounds:
        """All that is known of a position before any search: it is within the `best_score`."""
        return -best_score(self.game), best_score(self.game)

    @property
    def loop(self) -> Sequence[Position]:
        """A loop in the game, if a brief look or any search so far has met one."""
        return self._loop_seen or self._loop_met

    @cached_property
    def _loop_seen(self) -> Sequence[Position]:
        return find_loop(self.game)

    @cached_property
    def _task(self) -> str:
        return f"Solving {type(self.game).__name__}{lost_shortcut(self.game)}"

    def working(self, steps: int | None = None) -> Budget:
        """Ask questions inside `with solver.working():`. Together they may take so many steps."""
        return Budget(self._task, steps or self._given_limit)

    def ask(self, question: Callable[[Position], Answer], position: Position) -> Answer:
        """`question(position)`, within the limit that a user's question has."""
        if type(self).value is Solver.value and not self._given_limit:
            self._look_for_a_short_win(position)
        with self.working() as first:
            low, high = self.bounds(position)
            if high - low < inf:
                return question(position)
        # With no `best_score`, every larger win must be ruled out. That has a limit of its own,
        # which is short if who wins was plain at once and the game shows no larger score.
        is_plain = 1 in (low, -high) and not pays_off(self.game)
        steps = min(max(30 * first.spent, BRIEF_LIMIT), 3 * LIMIT) if is_plain else 3 * LIMIT
        with Budget(first.task, self._given_limit or steps, first.memory) as budget:
            try:
                budget.spend(first.spent)
                return question(position)
            except TooBig:
                if 1 not in (low, -high):
                    raise
                raise budget.too_big(
                    f"the player to move {'wins' if low > 0 else 'loses'}, but the score is not "
                    "known, so add `best_score = 1` to the class if no score can pass 1"
                ) from None

    def _look_for_a_short_win(self, position: Position) -> None:
        """Unless the search is quick, put in the table any win that is only a few moves off."""
        if self.turns.has_dice:
            return
        with suppress(TooBig), Budget(self.working().task, 5 * QUICK_LIMIT, LIMIT * BYTES_PER_STEP):
            self.bounds(position)
            return
        self._merits.clear()  # those of a search that was cut short would mislead the next
        with suppress(TooBig), self.working(QUICK_LIMIT // 4):
            tactics = Tactics(self.game, position, least=1).deepen_until_settled()
            if tactics.result:
                self._values[position] = bounds_times(tactics.result, 1, self._unknown[1])

    def value(self, position: Position) -> float:
        """The result of best play, for the player to move."""
        low, high = self._who_wins(position)
        if low == high:
            return low
        self._reach = inf
        value = self._unless_it_repeats(self._search, position, -inf, inf, 0)
        return self._backwards.value(position) if value is None else value

    def _unless_it_repeats(
        self, search: Searching, position: Position, *more: float
    ) -> float | None:
        """What the search finds, or None if the position has to be solved backwards."""
        if position in self._backwards.bounds:
            return None
        try:
            return self._runner.run(search, position, *more)
        except Loop as met:
            self._loop_met = met.positions
            return None

    def bounds(self, position: Position) -> Bounds:
        """The least and the most that the value can be. They are close enough to say who wins."""
        if self.turns.has_dice or type(self).value is not Solver.value:
            value = self.value(position)
            return value, value
        return self._who_wins(position)

    def _who_wins(self, position: Position) -> Bounds:
        """This is quicker to find than by how much, and in most games it is all there is."""
        low, high = self._values.get(position, self._unknown)
        if low == high or self.turns.has_dice:  # an average needs exact values
            return low, high
        self._reach = 1.0
        if (value := self._unless_it_repeats(self._search, position, -1, 1, 0)) is None:
            value = self._backwards.value(position)
            return value, value
        return (value if value > -1 else low), (value if value < 1 else high)

    def _search(
        self, position: Position, alpha: float, beta: float, level: int
    ) -> Recursion[float]:
        """The value, if it lies between alpha and beta; otherwise a bound that shows as much."""
        table = self._values
        low, high = known = table.get(position, self._unknown)
        if known is not self._unknown:
            if low == high or low >= beta:
                return low
            if high <= alpha:
                return high
            alpha, beta = -self._reach, self._reach  # one wide search saves many narrow ones
        alpha, beta = (low if low > alpha else alpha), (high if high < beta else beta)

        if not (moves := self._runner.moves(position)):
            best = checked_score(self.game, position, self._unknown[1])
            table[position] = best, best
            return best

        turns, below = self.turns, (level + 1) % LEVELS
        if turns.has_dice and (chances := turns.chances(position, moves)):
            worths = []
            for after in moves.values():
                worths.append(turns.sign(position, after) * (yield after, -inf, inf, below))
            best = average(chances, worths)
            table[position] = best, best
            return best

        merits, reply = self._merits[level], None
        best, untried = self._look_up(position, moves.items(), low, alpha, beta, level)
        while untried:
            move = untried.pop(untried.index(reply) if reply in untried else -1)
            after, entries = moves[move], len(table)
            if not untried:
                moves = untried = NO_MOVES  # a long game has many searches waiting in memory
            # A move loses merit until it cuts, so a long line of play tries many kinds of move.
            merits[move] = merits.get(move, 0) - 1
            sign = turns.sign(position, after)
            worth = sign * (yield after, *bounds_times(sign, max(alpha, best), beta), below)
            reply = self._last_cut.pop(below, None)
            if worth > best:
                best = worth
            if best >= beta:
                merits[move], self._last_cut[level] = (merits[move] + 2) * FADING, move
                break
            merits[move] *= FADING
            if untried and len(table) - entries > len(untried):
                rest = zip(untried[::-1], map(moves.get, untried[::-1]), strict=True)
                best, untried = self._look_up(position, rest, best, alpha, beta, level)

        # After a cut, an untried move may be better. At or below alpha, so may the opponent's.
        table[position] = (best if best > alpha else low), (best if best < beta else high)
        return best

    def _look_up(
        self, position: Position, moves: Pairs, best: float, alpha: float, beta: float, level: int
    ) -> tuple[float, list[Move]]:
        """Raise `best` by the moves that the table settles. List the rest, the likeliest last."""
        table, flips, untried = self._values, self.turns.alternate, []
        for move, after in moves:
            if known := table.get(after):
                low, high = known
                if flips or self.turns.sign(position, after) < 0:
                    low, high = -high, -low
                if low >= beta:  # a cut, with no search at all
                    return low, []
                if low == high or high <= alpha:
                    best = high if high > best else best
                    continue
            untried.append(move)
        if len(untried) > 1:
            # What was good at my last turn is often good still, so that counts for half.
            now, a_turn_ago = self._merits[level], self._merits[level - 2]
            untried.reverse()
            untried.sort(key=lambda move: now.get(move, 0) + a_turn_ago.get(move, 0) / 2)
        return best, untried

    def best_moves(self, position: Position) -> list[Move]:
        """Every move that keeps the value. At a roll there is none to choose."""
        moves = legal_moves(self.game, position)
        if self.turns.chances(position, moves):
            return []
        return list(self._keeping(position, moves, self.value(position)))

    def _keeping(self, position: Position, moves: Moves, value: float) -> Iterator[Move]:
        found = not moves
        for move, after in moves.items():
            theirs = self.turns.sign(position, after) * value
            low, high = self.bounds(after)
            exact = self.value(after) if low < high and low <= theirs <= high else low
            if same_value(self.game, exact, theirs):
                found = True
                yield move
        if not found:
            raise Contradiction.at(self.game, position)

    def distance(self, position: Position) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        if self.turns.has_dice:
            raise NimkitError(
                f"In {type(self.game).__name__} the dice decide how long a game lasts, so it has "
                "no distance: ask for .value() or .best_moves() instead."
            )
        if not (value := self.value(position)):
            return None
        length = self._unless_it_repeats(self._distance, position, value, -1, inf)
        return self._backwards.distance(position) if length is None else int(length)

    def _distance(
        self, position: Position, value: float, least: float, most: float
    ) -> Recursion[float]:
        """Alpha-beta again, among the best moves. It is exact strictly between the two limits."""
        low, high = self._distances.get(position, (0, inf))
        if low == high or low >= most:
            return low
        if high <= least:
            return high
        if not (moves := self._runner.moves(position)):
            self._distances[position] = 0, 0
            return 0
        if most <= 1:  # at least one move remains, and that is all we need to know
            return 1

        best = inf if value > 0 else 0
        for move in self._keeping(position, moves, value):
            after = moves[move]
            theirs = self.turns.sign(position, after) * value
            if value > 0:  # the winner wants the shortest game
                best = min(best, 1 + (yield after, theirs, least - 1, min(most, best) - 1))
            else:  # and the loser the longest
                best = max(best, 1 + (yield after, theirs, max(least, best) - 1, most - 1))
            if (value > 0 and best <= least) or (value < 0 and best >= most):
                break
        self._distances[position] = (best if best > least else low), (best if best < most else high)
        return best

    def timely_moves(self, position: Position) -> list[Move]:
        """The best moves that also keep the distance: the fastest wins or the slowest losses."""
        if self._loop_met and not self.turns.has_dice:  # judging the rest may take a long survey
            wins, value = self.immediate_wins(position), self.value(position)
            ends = zip(wins, self.positions_after(position, wins), strict=True)
            if at_once := [move for move, end in ends if abs(final_score(self.game, end)) == value]:
                return at_once
        distance = None if self.turns.has_dice else self.distance(position)
        best = self.best_moves(position)
        if distance is None:
            return best
        lengths = map(self.distance, self.positions_after(position, best))
        return [move for move, length in zip(best, lengths, strict=True) if length == distance - 1]

    def immediate_wins(self, position: Position) -> list[Move]:
        """The moves that end the game in favour of whoever makes them."""
        wins = []
        for move, after in legal_moves(self.game, position).items():
            sign = self.turns.sign(position, after)
            may_win = bounds_times(sign, *self._values.get(after, self._unknown))[1] > 0
            if (
                may_win
                and not counted_moves(self.game, after)
                and sign * final_score(self.game, after) > 0
            ):
                wins.append(move)
        return wins

    def positions_after(self, position: Position, moves: list[Move]) -> list[Position]:
        """The position that each of these legal moves leads to."""
        legal = legal_moves(self.game, position)
        return [legal[move] for move in moves]
