"""Equivalent positions, such as a board and its mirror, as `canonical_position` claims them."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, Self

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.inheritance import applies, same_rules
from nimkit.core.support.limits import STEPS_PER_CANONICAL, spend
from nimkit.core.turns import Turns
from nimkit.core.validation import check_position, final_score, legal_moves

CHECKED_AT_FIRST, THEN_EVERY, LONGEST_CHECK = 200, 100, 40


def has_symmetry(game: Game) -> bool:
    """Does the game say which positions are equivalent, under the rules that it has now?"""
    return not same_rules(game, Game, "canonical_position") and applies(game, "canonical_position")


def canonical(game: Game, position: Position) -> Position:
    """`game.canonical_position(position)`, checked."""
    stand_in = game.canonical_position(position)
    check_position(stand_in, f"The result of {type(game).__name__}.canonical_position")
    return stand_in


def canonical_for(game: Game) -> Callable[[Position], Position]:
    """`canonical` for one game. Without a symmetry, each position stands for itself."""
    return partial(canonical, game) if has_symmetry(game) else lambda position: position


def distinct_moves(game: Game, position: Position, moves: dict[Move, Position]) -> dict[Move, int]:
    """The first move of each kind, with the number of equivalent moves that it stands for."""
    turns, kind_of = Turns(game), canonical_for(game)
    if turns.chances(position, moves):  # each outcome keeps its own probability
        return dict.fromkeys(moves, 1)
    kinds: dict[object, list[Move]] = {}
    for move, after in moves.items():
        kinds.setdefault((kind_of(after), turns.sign(position, after)), []).append(move)
    return {same[0]: len(same) for same in kinds.values()}


class Symmetry:
    """A canonical position need not be playable, so the first one met stands for its kind."""

    def __init__(self, game: Game) -> None:
        self._game, self._merges, self._chance = game, 0, random.Random(0)
        self._turns = Turns(game)
        self.first: dict[Position, Position] = {}

    def representative(self, position: Position) -> Position:
        """The position to search in place of this one. A sample of the pairs is checked."""
        spend(STEPS_PER_CANONICAL)
        first = self.first.setdefault(canonical(self._game, position), position)
        if first != position:
            self._merges += 1
            checked = self._merges <= CHECKED_AT_FIRST or self._merges % THEN_EVERY == 0
            if checked and not self._play_alike(first, position):
                raise NimkitError(f"{brief(first)} and {brief(position)} are not equivalent.")
        return first

    def _play_alike(self, one: Position, other: Position) -> bool:
        """Play on from both, with equivalent moves. Are the choices and the result the same?"""
        game = self._game
        for _ in range(LONGEST_CHECK):
            (mine, my_dice), (theirs, their_dice) = self._choices(one), self._choices(other)
            if not mine or (mine.keys(), my_dice) != (theirs.keys(), their_dice):
                return not (mine or theirs) and final_score(game, one) == final_score(game, other)
            kind = self._chance.choice(list(mine))
            one, other = mine[kind], theirs[kind]
        return True

    def _choices(self, position: Position) -> tuple[dict[Any, Position], dict[Any, Any]]:
        """A position after each kind of move, and at a roll the probability of each kind."""
        moves, onward, dice = legal_moves(self._game, position), {}, dict[Any, Any]()
        chances = self._turns.chances(position, moves)
        for move, after in moves.items():
            kind = canonical(self._game, after), self._turns.sign(position, after)
            onward[kind] = after
            if chances:
                dice[kind] = dice.get(kind, 0) + chances[move]
        return onward, dice


class Contradiction(NimkitError):
    """No move keeps a position's value, so something that the solver was told is false."""

    @classmethod
    def at(cls, game: Game, position: Position) -> Self:
        name, seen = type(game).__name__, f"no move from {brief(position)} keeps its value"
        if has_symmetry(game):
            return cls(
                f"{name}.canonical_position gives one result for positions that are not "
                f"equivalent, since {seen}: mend that method, or remove it."
            )
        return cls(f"In {name}, {seen}: check its solver_class, its best_score and its moves.")
