"""The strategy that asks the solver."""

from typing import Any

from nimkit.games.checks import read_position
from nimkit.games.game import Game, Move
from nimkit.solvers.solution import solver_for


def perfect(game: Game, position: Any) -> list[Move]:
    """Every move that keeps the value."""
    return solver_for(game).best_moves(read_position(game, position))
