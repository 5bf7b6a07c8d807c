"""The strategy that knows nothing."""

from typing import Any

from nimkit.backstage.answers import Move, legal_moves, read_position
from nimkit.backstage.calling import explained_by
from nimkit.core.game import Game
from nimkit.support.lending import lend


@explained_by(lambda game, position, move: "I chose at random.")
def random_move(game: Game, position: Any) -> list[Move]:
    """Like every legal move equally. Whoever runs the game picks one."""
    lend()
    return list(legal_moves(game, read_position(game, position)))
