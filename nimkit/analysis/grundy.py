"""Grundy values: the size of the Nim heap that a position is worth."""

from typing import Any

from nimkit.analysis.backwards import work_backwards
from nimkit.backstage.answers import final_score, read_position
from nimkit.backstage.work import Work
from nimkit.core.game import Game, Position
from nimkit.core.solution import fastest_solver
from nimkit.support.errors import NimkitError, brief


def grundy(game: Game, position: Any = None, *, limit: int | None = None) -> int:
    """The smallest number that is not the Grundy value of a position one move on.

    It is 0 exactly where the player to move loses. Whoever cannot move must lose the game.

    >>> from nimkit import Sticks
    >>> [grundy(Sticks(take=(1, 3, 4)), pile) for pile in range(8)]
    [0, 1, 0, 1, 2, 3, 2, 0]
    """
    position = read_position(game, position)

    def settle(reached: Position, after: list[int]) -> int:
        if not after:
            insist_on_a_loss(game, reached)
        return mex(after)

    with Work(f"Finding a Grundy value of {type(game).__name__}", limit):
        if quicker := getattr(fastest_solver(game), "grundy", None):
            return int(quicker(position))
        return work_backwards(game, position, settle)[position]


def insist_on_a_loss(game: Game, finished: Position) -> None:
    """Refuse a game that does not end as the theory needs."""
    if (score := final_score(game, finished)) >= 0:
        raise NimkitError(
            "Grundy values need a game where whoever cannot move loses, but "
            f"{brief(finished)} is {'a win' if score else 'a draw'} for that player: "
            "use nk.solve(game) instead."
        )


def mex(numbers: list[int]) -> int:
    """The smallest whole number that is missing.

    >>> mex([0, 1, 3]), mex([])
    (2, 0)
    """
    present, missing = set(numbers), 0
    while missing in present:
        missing += 1
    return missing
