"""The solver for any game: alpha-beta, as in searches.py, with three additions.

1. A table keeps what is known of each position, since many lines of play lead to the same one.
   A search that is cut short proves only "at least" or "at most", so the table holds both bounds.
2. Before trying any move, it looks them all up in the table. Often that is enough. It looks again
   whenever a long search has taught the table a lot.
3. It tries first the moves that have lately caused cuts, because an early cut saves the most.
   And when a reply has refuted a move, it tries that reply itself, which often blocks it.

The `Caretaker` passes questions on to the game. It counts the work, explains a game that goes
round in a loop, and has equivalent positions share one entry in the table.
"""

import sys
from collections import defaultdict
from functools import cached_property
from math import inf

from nimkit.backstage.answers import final_score, legal_moves
from nimkit.backstage.assumptions import score_range
from nimkit.backstage.caretaker import Caretaker
from nimkit.backstage.recursion import Recursion
from nimkit.backstage.work import LIMIT, Work
from nimkit.core.game import Game, Move, Position

Bounds = tuple[float, float]  # at least, and at most
Moves = dict[Move, Position]
FADING = 0.9  # how much of its old merit a move keeps each time that it is tried
LEVELS = 64  # a move has a merit at each level of the search, and deeper levels share these


class Solver:
    """Exact answers about a game's positions. A game with a quicker way has a subclass."""

    method = "general"
    distance_limit = sys.maxsize  # the most steps that a player should spend on a distance

    def __init__(self, game: Game, limit: int | None = None, symmetry: bool = True) -> None:
        self.game, self.limit, self._symmetry = game, limit or LIMIT, symmetry
        self._values: dict[Position, Bounds] = {}
        self._distances: dict[Position, Bounds] = {}
        self._merits: dict[int, dict[Move, float]] = defaultdict(dict)
        self._last_cut: dict[int, Move] = {}  # the move that has just caused one, at each level

    @cached_property  # made when first needed, which for a subclass may be never
    def _caretaker(self) -> Caretaker:
        return Caretaker(self.game, [self._values, self._distances], self._symmetry)

    @cached_property
    def _unknown(self) -> Bounds:
        """If `score` returns only -1, 0 and 1, nothing beats a win. Where unsure, this is ±inf."""
        return score_range(self.game)

    def working(self, steps: int | None = None) -> Work:
        """Ask questions inside `with solver.working():`. Together they may take so many steps."""
        return Work(f"Solving {type(self.game).__name__}", steps or self.limit)

    def value(self, position: Position) -> float:
        """The result of best play, for the player to move."""
        low, high = self._values.get(position, self._unknown)
        return low if low == high else self._caretaker.run(self._value, position, -inf, inf, 0)

    def _value(self, position: Position, alpha: float, beta: float, level: int) -> Recursion[float]:
        """The value, if it lies between alpha and beta; otherwise a bound that shows as much."""
        low, high = self._values.get(position, self._unknown)
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high
        if position in self._values:  # searched before: one exact search saves many partial ones
            alpha, beta = low, high
        alpha, beta = max(alpha, low), min(beta, high)

        untried = self._caretaker.moves(position)
        if not untried:
            best = final_score(self.game, position)
            self._values[position] = best, best
            return best

        merits, below, reply = self._merits[level], (level + 1) % LEVELS, None
        best, untried = self._look_up(untried, low, alpha, beta, level)  # I am sure of `low`
        while untried and best < beta:
            move = reply if reply in untried else next(iter(untried))
            after, size_before = untried.pop(move), len(self._values)
            untried = untried or {}  # an emptied dict keeps its memory, and a long game has many
            # A move loses merit until it cuts, so a long line of play tries many kinds of move.
            merits[move] = merits.get(move, 0) - 1
            theirs = yield after, -beta, -max(alpha, best), below
            best = max(best, -theirs)
            if best >= beta:
                merits[move] += 2
                self._last_cut[level] = move
            elif len(self._values) - size_before > len(untried):  # more new entries than moves left
                best, untried = self._look_up(untried, best, alpha, beta, level)
            merits[move] *= FADING
            reply = self._last_cut.pop(below, None)

        if best >= beta:  # after a cut, a move that was not tried may be better still
            self._values[position] = best, high
        elif best <= alpha:  # the opponent's searches were cut, so they may have better replies
            self._values[position] = low, best
        else:
            self._values[position] = best, best
        return best

    def _look_up(
        self, moves: Moves, best: float, alpha: float, beta: float, level: int
    ) -> tuple[float, Moves]:
        """Raise `best` as a search of the moves in the table would, and sort the rest by merit."""
        table, unknown, untried = self._values, self._unknown, []
        their_alpha, their_beta, theirs = -beta, -alpha, -best
        for move, after in moves.items():
            low, high = table.get(after, unknown)  # for the opponent, who moves next there
            if high <= their_alpha:  # a cut, with no search at all
                return -high, {}
            if low != high and low < their_beta:  # only a search can tell if it matters
                untried.append(move)
            elif low < theirs:
                theirs = low
        # What was good at my last turn is often good still, so that counts for half.
        now, a_turn_ago = self._merits[level], self._merits[level - 2]
        untried.sort(key=lambda move: now.get(move, 0) + a_turn_ago.get(move, 0) / 2, reverse=True)
        return -theirs, {move: moves[move] for move in untried}

    def best_moves(self, position: Position) -> list[Move]:
        """Every move that keeps the value."""
        value, moves = self.value(position), legal_moves(self.game, position)
        return [move for move, after in moves.items() if -self.value(after) == value]

    def distance(self, position: Position) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        value = self.value(position)
        return int(self._caretaker.run(self._distance, position, value, -1, inf)) if value else None

    def _distance(
        self, position: Position, value: float, least: float, most: float
    ) -> Recursion[float]:
        """Alpha-beta again, among the best moves. It is exact strictly between the two limits."""
        low, high = self._distances.get(position, (0, inf))
        if low == high or low >= most:
            return low
        if high <= least:
            return high
        moves = self._caretaker.moves(position)
        if not moves:
            self._distances[position] = 0, 0
            return 0
        if most <= 1:  # at least one move remains, and that is all we need to know
            return 1

        best = inf if value > 0 else 0
        for after in moves.values():
            if -self.value(after) != value:
                continue
            if value > 0:  # the winner wants the shortest game
                best = min(best, 1 + (yield after, -value, least - 1, min(most, best) - 1))
            else:  # and the loser the longest
                best = max(best, 1 + (yield after, -value, max(least, best) - 1, most - 1))
            if (value > 0 and best <= least) or (value < 0 and best >= most):
                break
        at_least = best if best > least else low  # outside the limits, `best` is only a bound
        self._distances[position] = at_least, (best if best < most else high)
        return best

    def timely_moves(self, position: Position) -> list[Move]:
        """The best moves that also keep the distance: the fastest wins or the slowest losses."""
        distance, best = self.distance(position), self.best_moves(position)
        if distance is None:
            return best
        lengths = map(self.distance, self.positions_after(position, best))
        return [move for move, length in zip(best, lengths, strict=True) if length == distance - 1]

    def immediate_wins(self, position: Position) -> list[Move]:
        """The moves that end the game in favour of whoever makes them."""
        return [
            move
            for move, after in legal_moves(self.game, position).items()
            if self._values.get(after, self._unknown)[0] < 0  # or else the table rules it out
            and not self._caretaker.moves(after)
            and final_score(self.game, after) < 0
        ]

    def positions_after(self, position: Position, moves: list[Move]) -> list[Position]:
        """The position that each of these legal moves leads to."""
        legal = legal_moves(self.game, position)
        return [legal[move] for move in moves]
