"""A tic-tac-toe board. A cube is drawn as its layers, side by side."""

from math import prod

from nimkit.games.threats import fork_lines, threat_lines
from nimkit.games.tictactoe import TicTacToe
from nimkit.pictures.prose import listing
from nimkit.pictures.scene import Box, Line, Scene, Spot, Text, circle
from nimkit.pictures.words import board_rows, result_word
from nimkit.solvers.outcomes import Outcome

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


def small_grid(game: TicTacToe, board: str, fresh: int | None) -> Scene:
    """A board for a tree or a strip, with the `fresh` cell highlighted."""
    cell = max(10, min(18, 60 / max(game.shape)))
    return Grid(game, cell).draw(board, {} if fresh is None else {fresh: "fresh"})


def large_grid(game: TicTacToe, board: str, fresh: int | None, hints: dict[int, Outcome]) -> Scene:
    """A board to play on. Every cell is a spot, and an empty one shows its number or a hint."""
    cube = len(game.shape) == 3
    cell = max(34, min(60 if cube else 110, 340 / max(game.shape[-2:]) * (0.56 if cube else 1)))
    grid = Grid(game, cell)
    tints = {
        n: f"{result_word(hint.value)}-tint" for n, hint in hints.items() if hint.value is not None
    }
    scene = grid.draw(board, tints | ({} if fresh is None else {fresh: "fresh"}))
    for number, mark in enumerate(board):
        (x, y), (middle_x, middle_y) = grid.corner(number), grid.middle(number)
        label = f"Cell {number}, {'empty' if mark == '.' else mark}"
        scene.add(Spot(x, y, cell, cell, number, label))
        if mark == ".":
            size = max(10, cell * 0.14)
            scene.add(
                Text(x + size * 0.45, y + size * 0.9, str(number), size, "soft", False, "start")
            )
        if hint := hints.get(number):
            known = hint.value is not None
            word, colour = (
                (result_word(hint.value), result_word(hint.value))
                if known
                else ("unknown" if cell > 60 else "?", "soft")
            )
            size = max(11, cell * (0.22 if known else 0.17))
            scene.add(Text(middle_x, middle_y + cell * 0.03, word, size, colour, True))
            if hint.distance:
                below = middle_y + cell * 0.3
                scene.add(Text(middle_x, below, f"in {hint.distance}", size * 0.8, colour))
    return scene


def threat_grids(game: TicTacToe, board: str) -> Scene:
    """Where each mark would win at once or fork, with the lines that make it so."""
    pair = {mark: _threat_grid(game, board, mark) for mark in "XO"}
    wide = pair["X"].width + 40
    alt = f"Board: {', '.join(board_rows(game, board))}. {pair['X'].alt} {pair['O'].alt}"
    scene = Scene(2 * wide, pair["X"].height + 34, alt)
    for at, (mark, picture) in enumerate(pair.items()):
        scene.add(Text(wide * (at + 0.5), 14, f"If {mark} were to move", 17, mark.lower(), True))
        scene.place(picture, wide * at + 20, 32)
    scene.add_caption(
        "Win: completes a line. Fork: makes two threats at once, along the dotted lines."
    )
    return scene


def _threat_grid(game: TicTacToe, board: str, mark: str) -> Scene:
    grid = Grid(game, max(40, min(80, 260 / max(game.shape))))
    wins = threat_lines(game, board, mark)
    forks = {
        cell: lines for cell, lines in fork_lines(game, board, mark).items() if cell not in wins
    }
    scene = grid.draw(board, {})
    for line in [*wins.values(), *(line for lines in forks.values() for line in lines)]:
        scene.add(*grid.stroke(line, mark.lower(), dashed=line not in wins.values()))
    for cell in [*wins, *forks]:
        (x, y), word = grid.middle(cell), "win" if cell in wins else "fork"
        width, height = grid.cell * 0.8, grid.cell * 0.42
        fill = "win-tint" if cell in wins else "fresh"
        scene.add(Box(x - width / 2, y - height / 2, width, height, fill, mark.lower(), 1.5, 8))
        scene.add(Text(x, y, word, grid.cell * 0.25, "ink", True))
    facts = [
        f"{verb} at {listing(sorted(cells))}"
        for verb, cells in (("win", wins), ("fork", forks))
        if cells
    ]
    scene.alt = (
        f"{mark} could {' and '.join(facts)}." if facts else f"{mark} has no threat or fork."
    )
    return scene
