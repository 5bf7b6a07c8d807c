"""Solve a small game whole. For many questions, that is quicker than pruning for each."""

import random
from contextlib import suppress
from math import inf
from sys import getsizeof
from typing import Any

from nimkit.backstage.answers import AnyGame, Position, final_score, legal_moves, read_position
from nimkit.backstage.assumptions import refuse_dice
from nimkit.backstage.calling import is_built_in
from nimkit.backstage.shortcuts import own
from nimkit.backstage.work import A_GLANCE, BYTES_PER_STEP, STEPS_PER_POSITION
from nimkit.support.errors import TooBig
from nimkit.support.lending import lend

LONGEST_GAME, LARGEST_POSITION = 100, 1_000  # moves; bytes


class SmallGame:
    """A second question suggests many more, so it is then that the game is solved whole."""

    def __init__(self, game: AnyGame, limit: int) -> None:
        self._game, self._limit = game, limit
        self._first: Position = None
        self._values: dict[Position, float] | None = None
        self._our_parse = is_built_in(game.parse)  # which leaves a real position as it is

    def look_up(self, typed: Any) -> float | None:
        """The value of a position, or None if the solver must find it."""
        lend()
        if self._values == {}:
            return None
        if self._values and self._our_parse and type(typed) is str and typed in self._values:
            return self._values[typed]
        position = read_position(self._game, typed)
        if self._first is None:
            self._first = position
        elif self._values is None and position != self._first:
            self._values = every_value(self._game, self._first, self._limit)
        return self._values.get(position) if self._values else None


def every_value(game: AnyGame, root: Position, limit: int) -> dict[Position, float]:
    """The value of every position from `root` on, or {} if the game is too large or has a fault."""
    values: dict[Position, float] = {}
    steps, dice = min(limit, A_GLANCE), random.getstate()

    def settle(position: Position, depth: int) -> float:
        nonlocal steps
        moves, size = game.moves(position), getsizeof(position)
        steps -= STEPS_PER_POSITION + len(moves) * (1 + size // BYTES_PER_STEP)
        if steps < 0 or depth > LONGEST_GAME or size > LARGEST_POSITION:
            raise TooBig
        if type(moves) is not dict:
            moves = legal_moves(game, position)
        best = -inf if moves else final_score(game, position)
        for after in moves.values():
            theirs = values.get(after)
            if theirs is None:
                theirs = settle(after, depth + 1)
            if -theirs > best:
                best = -theirs
        values[position] = best
        return best

    with suppress(Exception):  # the solver explains a fault, if a question leads there
        if (own(game, "fewest_positions", root) or 1) * STEPS_PER_POSITION < steps:
            settle(root, 0)
            refuse_dice(game, values, dice)
            return {} if None in values else values
    return {}
