"""The one figure that is made for a single game."""

from typing import Any

from matplotlib.axes import Axes

from nimkit.backstage.answers import read_position
from nimkit.core.game import Game
from nimkit.games.tictactoe.open_lines import board_game
from nimkit.games.tictactoe.threat_picture import threat_grids
from nimkit.plots.canvas import show


def plot_threats(game: Game, position: Any = None, *, ax: Axes | None = None) -> Axes:
    """Draw where X and where O could win at once or fork, if it were their move."""
    board = read_position(game, position)
    return show(threat_grids(board_game(game), board), ax)
