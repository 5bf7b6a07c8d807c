"""A spot check that a game's rules give the same answer each time that they are asked."""

import random
from collections.abc import Iterable
from copy import deepcopy
from itertools import cycle, islice

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Position
from nimkit.core.strategy import is_built_in
from nimkit.core.support.limits import spend

FEW_QUESTIONS, MANY_QUESTIONS = 30, 2_000


def may_be_random(game: Game) -> bool:
    """Our own rules never do."""
    return not (is_built_in(game.moves) and is_built_in(game.score))


def refuse_randomness(game: Game, positions: Iterable[Position], random_state: object) -> None:
    """Ask again about `positions`, which a search has just visited, and compare the answers.

    Using `random` is no fault, for a game may shuffle its moves. It only makes us ask more.
    """
    if not may_be_random(game):
        return
    questions = FEW_QUESTIONS if random.getstate() == random_state else MANY_QUESTIONS
    for position in islice(cycle(positions), questions):
        spend(0)  # a person may be waiting, and these moves may be slow
        first, second = (game.moves(position) or game.score(position) for _ in range(2))
        # Objects with no == of their own always differ, and so prove nothing.
        if first != second and deepcopy(first) == first:
            raise NimkitError(
                f"At {brief(position)}, {type(game).__name__} gave {brief(first)} and then "
                f"{brief(second)}, but moves and score must depend on the position alone: for "
                "dice, let moves list every outcome of the roll, and add `turn` and "
                "`def chances(self, position):`, which returns {face: 1 for face in range(1, 7)} "
                "at a roll and None elsewhere."
            )
