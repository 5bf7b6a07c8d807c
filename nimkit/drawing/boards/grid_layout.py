"""Draw the cells of any grid."""

from collections.abc import Iterable
from math import ceil

from nimkit.drawing.boards.grid_reading import Cell, Rows
from nimkit.drawing.boards.pieces import piece_shapes
from nimkit.drawing.scene import Box, Line, Scene, Shape, Text

MOST_PIECES_PREVIEWED = 30
LAYERS_ACROSS = 4
LONGEST_LINE, FOLD = 15, 10  # a longer board of one row is folded like text


def drawn_size(size: Cell) -> Cell:
    """The rows and columns in which a grid of this size is laid out."""
    rows, columns = size
    return (ceil(columns / FOLD), FOLD) if rows == 1 and columns > LONGEST_LINE else size


class GridLayout:
    """Where the cells lie, each `side` wide. In a `rack` they are holes for discs.

    The rows may be shared among several `layers`, which then stand side by side.
    """

    def __init__(
        self,
        size: Cell,
        side: float,
        *,
        numbered: bool = False,
        discs: bool = False,
        rack: bool = False,
        layers: int = 1,
        chequered: bool = True,
    ) -> None:
        self.side, self.discs, self.rack, self.numbered = side, discs, rack, numbered
        self.rows, self.columns = drawn_size(size) if layers == 1 else (size[0] // layers, size[1])
        self._folded = layers == 1 and (self.rows, self.columns) != size
        self._layers, self._chequered = layers, chequered and not rack
        self._heading = 22 if layers > 1 and side > 30 else 0
        room = max(22, side * 0.36) if numbered else self._heading
        self._edge = side * 0.12 if rack else 2
        self._left, self._top = (
            self._edge + (room if numbered and not rack else 0),
            self._edge + room,
        )
        last = self._layer_corner(min(layers, LAYERS_ACROSS) - 1), self._layer_corner(layers - 1)
        self.width = last[0][0] + self.columns * side + self._edge
        self.height = last[1][1] + self.rows * side + self._edge

    def _layer_corner(self, layer: int) -> tuple[float, float]:
        down, across = divmod(layer, LAYERS_ACROSS)
        high, wide = ((cells + 0.4) * self.side for cells in (self.rows, self.columns))
        return self._left + across * wide, self._top + down * (high + self._heading)

    def corner(self, cell: Cell) -> tuple[float, float]:
        row, column = divmod(cell[1], FOLD) if self._folded else cell
        x, y = self._left, self._top
        if self._layers > 1:
            layer, row = divmod(row, self.rows)
            x, y = self._layer_corner(layer)
        return x + column * self.side, y + row * self.side

    def middle(self, cell: Cell) -> tuple[float, float]:
        x, y = self.corner(cell)
        return x + self.side / 2, y + self.side / 2

    def tile(
        self, cell: Cell, fill: str | None, stroke: str | None = None, size: Cell = (1, 1)
    ) -> Box:
        """The background or the outline of a cell, or of a block of them that starts there."""
        (x, y), gap = self.corner(cell), self.side * (0.07 if self.rack else 0.035)
        high, wide = (self.side * cells - 2 * gap for cells in size)
        thick = max(1, self.side * (0.018 if stroke in ("faint", "soft") else 0.055))
        corner = (self.side - 2 * gap) / (2 if self.rack else 8)
        return Box(x + gap, y + gap, wide, high, fill, stroke, thick, corner)

    def piece(self, cell: Cell, text: str | None) -> list[Shape]:
        return piece_shapes(text or "", *self.middle(cell), self.side, self.discs)

    def draw(self, rows: Rows, tints: dict[Cell, str], alt: str) -> Scene:
        """The cells and their pieces."""
        scene = Scene(self.width, self.height, alt)
        cells = {(r, c): text for r, row in enumerate(rows) for c, text in enumerate(row)}
        cells = {cell: text for cell, text in cells.items() if text is not None}
        if self.side > 20:
            self._lay_tiles(scene, cells, tints)
        else:
            self._rule_lines(scene, cells, tints)
        for cell, text in cells.items():
            scene.add(*self.piece(cell, text))
        size = max(13, min(20, self.side * 0.26))
        for column in range(self.columns if self.numbered else 0):
            y = self._top - self._edge - size * 0.65
            scene.add(Text(self.middle((0, column))[0], y, str(column), size, "soft"))
        for row in range(self.rows if self.numbered and not self.rack else 0):
            y, number = self._top + (row + 0.5) * self.side, row * FOLD if self._folded else row
            scene.add(Text(self._left - 4, y, str(number), size, "soft", anchor="end"))
        for layer in range(self._layers if self._heading else 0):
            x, y = self._layer_corner(layer)
            scene.add(Text(x + self.columns * self.side / 2, y - 11, f"Layer {layer}", 15, "soft"))
        return scene

    def stroke(self, cells: list[Cell], colour: str, dashed: bool = False) -> list[Line]:
        """A line through `cells`, unless it would have to jump between layers or folds."""
        if (
            len({self.corner(cell)[1] if self._folded else cell[0] // self.rows for cell in cells})
            > 1
        ):
            return []
        ends = (*self.middle(cells[0]), *self.middle(cells[-1]))
        return [Line(*ends, colour, max(1.5, self.side * (0.035 if dashed else 0.07)), dashed)]

    def _lay_tiles(self, scene: Scene, cells: Iterable[Cell], tints: dict[Cell, str]) -> None:
        if self.rack:
            top = self._top - self._edge
            scene.add(
                Box(0, top, scene.width, scene.height - top, "faint", corner=self.side * 0.25)
            )
        for cell in cells:
            plain = "band" if sum(cell) % 2 and self._chequered else "paper"
            outline = "faint" if self._chequered or self.rack else "soft"
            scene.add(self.tile(cell, tints.get(cell, plain), outline))

    def _rule_lines(self, scene: Scene, cells: Iterable[Cell], tints: dict[Cell, str]) -> None:
        """A small board takes few shapes, since a tree may have hundreds."""
        scene.add(Box(1, 1, scene.width - 2, scene.height - 2, "band", "soft", 1, 3))
        runs = [
            (*self.corner(cell), length * self.side) for cell, length in self._runs(cells).items()
        ]
        scene.add(*(Box(x, y, width, self.side, "paper", "faint", 0.7) for x, y, width in runs))
        for x, y, width in runs:
            ruled = [x + self.side * n for n in range(1, round(width / self.side))]
            scene.add(*(Line(each, y, each, y + self.side, "faint", 0.7) for each in ruled))
        for cell, colour in tints.items():
            scene.add(Box(*self.corner(cell), self.side, self.side, colour))
        for layer in range(self._layers if self._layers > 1 else 0):
            size = self.columns * self.side, self.rows * self.side
            scene.add(Box(*self._layer_corner(layer), *size, None, "soft", 1))

    def preview(self, changed: dict[Cell, str | None]) -> tuple[Shape, ...]:
        """The cells that a move would change, each with what it would hold."""
        shapes: list[Shape] = [
            self.tile(cell, "paper", "focus", size) for cell, size in self._blocks(changed).items()
        ]
        pieces = [(cell, text) for cell, text in changed.items() if text]
        for cell, text in pieces if len(pieces) <= MOST_PIECES_PREVIEWED else ():
            shapes += self.piece(cell, text)
        return tuple(shapes)

    def _runs(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        """Cells that stand side by side, as the first of them and their number."""
        runs: dict[Cell, int] = {}
        first = following = (-1, -1)
        for cell in cells:
            if cell != following or (self._folded and cell[1] % FOLD == 0):
                first = cell
            following = (cell[0], cell[1] + 1)
            runs[first] = following[1] - first[1]
        return runs

    def _blocks(self, cells: Iterable[Cell]) -> dict[Cell, Cell]:
        """Equal runs that stand one on another, as the top left cell and the size of the block."""
        blocks: dict[Cell, Cell] = {}
        for (row, column), wide in reversed(self._runs(cells).items()):
            below = (row + 1, column)
            joins = below in blocks and blocks[below][1] == wide
            blocks[row, column] = (blocks.pop(below)[0] + 1 if joins else 1, wide)
        return blocks
