"""The winning strategy for the stick game."""

from typing import Any

from nimkit.backstage.answers import read_position
from nimkit.backstage.calling import explained_by
from nimkit.core.game import Game
from nimkit.support.arguments import whole_number
from nimkit.support.lending import lend


def _why_mod4(game: Game, sticks: int, move: int) -> str:
    fours, left_over = divmod(sticks, 4)
    if left_over:
        return f"{sticks} = {fours}×4 + {left_over}, so I take {move}."
    return f"{sticks} = {fours}×4 with none left over, so I take {move} and hope."


@explained_by(_why_mod4)
def mod4(game: Game, position: Any) -> int:
    """Take the remainder when the pile is divided by 4, or 1 if there is none.

    >>> from nimkit import Sticks
    >>> mod4(Sticks(), 14), mod4(Sticks(), 12)
    (2, 1)
    """
    lend()
    return whole_number(read_position(game, position), "For mod4 a position") % 4 or 1
