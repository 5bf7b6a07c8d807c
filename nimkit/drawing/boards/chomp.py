"""Chomp has the usual grid, with a word about its poison."""

from nimkit.core.game import Position
from nimkit.drawing.boards.base import Look
from nimkit.drawing.boards.choice import built_in_look
from nimkit.drawing.boards.grid import GridLook
from nimkit.drawing.boards.grid_layout import GridLayout
from nimkit.drawing.boards.grid_reading import Cell, Route
from nimkit.games.chomp import Chomp


class ChompLook(GridLook):
    game_class = Chomp

    def refusal(self, cell: Cell, layout: GridLayout, picked: Route) -> str:
        if self.usual and cell == (0, 0):
            return "That is the poison! Choose a square of chocolate."
        return super().refusal(cell, layout, picked)


@built_in_look.register
def _(game: Chomp, position: Position) -> Look:
    return ChompLook(game, position)
