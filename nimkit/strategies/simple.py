"""The two strategies that fit on one line."""

from typing import Any

from nimkit.games.checks import legal_moves, read_position, whole_number
from nimkit.games.game import Game, Move
from nimkit.games.lending import lend
from nimkit.strategies.reasons import explained_by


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


@explained_by(lambda game, position, move: "I chose at random.")
def random_move(game: Game, position: Any) -> list[Move]:
    """Like every legal move equally. Whoever runs the game picks one."""
    lend()
    return list(legal_moves(game, read_position(game, position)))
