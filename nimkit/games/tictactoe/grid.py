"""Draw a board. A cube is drawn as its layers, side by side."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING

from nimkit.support.scene import Box, Line, Scene, Text, circle

if TYPE_CHECKING:
    from nimkit.games.tictactoe.board_game import TicTacToe

LAYERS_ACROSS = 4


class Grid:
    """Where the cells of a board lie, each `cell` pixels wide."""

    def __init__(self, game: TicTacToe, cell: float) -> None:
        self.game, self.cell = game, cell
        *_, self.rows, self.columns = game.shape
        self.layers = prod(game.shape[:-2])
        self.across = min(self.layers, LAYERS_ACROSS)
        self.heading = 22 if self.layers > 1 and cell > 30 else 0
        self.gap = cell * 0.4
        self.width = self.across * (self.columns * cell + self.gap) - self.gap + 4
        self.height = self.corner(prod(game.shape) - 1)[1] + cell + 2

    def corner(self, number: int) -> tuple[float, float]:
        """The top left corner of a cell."""
        layer, within = divmod(number, self.rows * self.columns)
        row, column = divmod(within, self.columns)
        x = layer % self.across * (self.columns * self.cell + self.gap)
        y = layer // self.across * (self.rows * self.cell + self.gap + self.heading)
        return 2 + x + column * self.cell, 2 + y + self.heading + row * self.cell

    def middle(self, number: int) -> tuple[float, float]:
        """The centre of a cell."""
        x, y = self.corner(number)
        return x + self.cell / 2, y + self.cell / 2

    def tint(self, number: int, colour: str) -> Box:
        """A cell's background."""
        (x, y), inset = self.corner(number), self.cell * 0.04
        side = self.cell - 2 * inset
        return Box(x + inset, y + inset, side, side, colour, corner=self.cell * 0.08)

    def stroke(self, cells: tuple[int, ...], colour: str, dashed: bool = False) -> list[Line]:
        """A line through `cells`, unless it would have to jump between layers."""
        if len({cell // (self.rows * self.columns) for cell in cells}) > 1:
            return []
        ends = (*self.middle(cells[0]), *self.middle(cells[-1]))
        return [Line(*ends, colour, max(1.5, self.cell * (0.035 if dashed else 0.06)), dashed)]

    def draw(self, board: str, tints: dict[int, str]) -> Scene:
        """The grid and its marks, with any finished line struck through."""
        scene = Scene(self.width, self.height, f"Board: {', '.join(board_rows(self.game, board))}")
        won = [line for mark in "XO" for line in self.game.full_lines(board, mark)]
        tints = tints | {cell: "win-tint" for line in won for cell in line}
        for layer in range(self.layers):
            self._rule(scene, layer)
        scene.add(*(self.tint(number, colour) for number, colour in tints.items()))
        reach, thick = self.cell * 0.25, max(1.7, self.cell * 0.095)
        for mark, number in sorted((mark, number) for number, mark in enumerate(board)):
            x, y = self.middle(number)
            if mark == "X":
                scene.add(Line(x - reach, y - reach, x + reach, y + reach, "x", thick))
                scene.add(Line(x - reach, y + reach, x + reach, y - reach, "x", thick))
            elif mark == "O":
                scene.add(circle(x, y, reach * 1.1, None, "o", thick))
        scene.add(*(stroke for line in won for stroke in self.stroke(line, "ink")))
        return scene

    def _rule(self, scene: Scene, layer: int) -> None:
        x, y = self.corner(layer * self.rows * self.columns)
        width, height = self.columns * self.cell, self.rows * self.cell
        thick = 2 if self.cell > 30 else 1
        scene.add(Box(x, y, width, height, "paper", "soft", thick, self.cell * 0.12))
        for column in range(1, self.columns):
            at = x + column * self.cell
            scene.add(Line(at, y + thick, at, y + height - thick, "faint", thick))
        for row in range(1, self.rows):
            at = y + row * self.cell
            scene.add(Line(x + thick, at, x + width - thick, at, "faint", thick))
        if self.heading:
            scene.add(Text(x + width / 2, y - 12, f"Layer {layer}", 15, "soft"))


def board_rows(game: TicTacToe, board: str) -> list[str]:
    """The rows of a board, layer after layer."""
    columns = game.shape[-1]
    return [board[first : first + columns] for first in range(0, len(board), columns)]
