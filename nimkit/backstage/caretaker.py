"""Stand between the solver and a game: count the work, mind the memory, and trust nothing."""

import random
from collections.abc import Callable
from itertools import islice
from typing import Any

from nimkit.backstage.answers import AnyGame, Move, Position, canonical, final_score, legal_moves
from nimkit.backstage.assumptions import may_roll_dice, refuse_dice
from nimkit.backstage.recursion import Recursion, recurse
from nimkit.backstage.shortcuts import holds, own
from nimkit.backstage.work import LIMIT, STEPS_PER_CANONICAL, current_work, spend
from nimkit.support.errors import NimkitError, TooBig, brief

HOPELESS = 10  # positions for each step allowed; no pruning is worth trying on more
CHECKED_AT_FIRST, THEN_EVERY, LONGEST_CHECK = 200, 100, 40


class Caretaker:
    """Runs one solver's searches. Its `tables` hold only what has been proved, at every moment."""

    def __init__(self, game: AnyGame, tables: list[dict[Position, Any]], symmetry: bool) -> None:
        self._game, self._tables = game, tables
        self._twins = Twins(game) if symmetry and holds(game, "canonical_position") else None
        self._may_roll, self._running = may_roll_dice(game), False

    def moves(self, position: Position) -> dict[Move, Position]:
        """The game's moves, counted. To save time, `recurse` checks them only after an error."""
        work, moves = current_work(), self._game.moves(position)
        # No one question can fill this room, but many questions must not fill the memory.
        if (held := len(self._tables[0]) * work.per_position) > LIMIT and held > work.limit:
            self._forget(keep=len(self._tables[0]) // 4)
        if type(moves) is not dict:
            moves = legal_moves(self._game, position)
        return work.visit(position, moves)

    def run(self, search: Callable[..., Recursion[float]], position: Position, *more: Any) -> float:
        """`search(position, *more)`."""
        if self._running:
            return self._recurse(search, position, more)
        table = self._tables[0]
        if not (known := len(table)):
            positions, work = own(self._game, "fewest_positions", position) or 1, current_work()
            if positions > HOPELESS * work.limit:
                raise work.too_big()
        dice = random.getstate() if self._may_roll else None
        try:
            self._running = True
            answer = self._recurse(search, position, more)
        except Exception as error:
            if not self._twins or isinstance(error, TooBig):
                raise
            # The fault may lie in canonical_position, which we can do without.
            self._twins, self._running = None, False
            self._forget(keep=0)
            return self.run(search, position, *more)
        finally:
            self._running = False
        if dice and (not known or random.getstate() != dice):
            try:
                refuse_dice(self._game, reversed(table), dice)
            except NimkitError:
                self._forget(keep=0)
                raise
        return answer

    def _recurse(
        self, search: Callable[..., Recursion[float]], position: Position, more: tuple[Any, ...]
    ) -> float:
        if not (twins := self._twins):
            return recurse(self._game, search, position, *more)
        return recurse(self._game, lambda at, *rest: search(twins.of(at), *rest), position, *more)

    def _forget(self, keep: int) -> None:
        """Keep only the newest entries of each table."""
        for table in [*self._tables, self._twins.first if self._twins else {}]:
            newest = list(islice(reversed(table.items()), keep))
            table.clear()
            table.update(reversed(newest))


class Twins:
    """A canonical position need not be playable, so the first one met stands for its kind."""

    def __init__(self, game: AnyGame) -> None:
        self._game, self._merges, self._chance = game, 0, random.Random(0)
        self.first: dict[Position, Position] = {}

    def of(self, position: Position) -> Position:
        """The position to search in place of this one. A sample of the pairs is checked."""
        spend(STEPS_PER_CANONICAL)
        twin = self.first.setdefault(canonical(self._game, position), position)
        if twin != position:
            self._merges += 1
            checked = self._merges <= CHECKED_AT_FIRST or self._merges % THEN_EVERY == 0
            if checked and not self._play_alike(twin, position):
                raise NimkitError(f"{brief(twin)} and {brief(position)} are not equivalent.")
        return twin

    def _play_alike(self, one: Position, other: Position) -> bool:
        """Play on from both, with equivalent moves. Are the choices and the result the same?"""
        game = self._game
        for _ in range(LONGEST_CHECK):
            mine, theirs = (
                {canonical(game, after): after for after in legal_moves(game, each).values()}
                for each in (one, other)
            )
            if not mine or mine.keys() != theirs.keys():
                return not (mine or theirs) and final_score(game, one) == final_score(game, other)
            kind = self._chance.choice(list(mine))
            one, other = mine[kind], theirs[kind]
        return True
