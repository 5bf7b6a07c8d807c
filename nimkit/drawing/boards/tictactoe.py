"""A tic-tac-toe board is a grid whose cells go by number, and which may have several layers."""

from collections.abc import Iterable
from functools import cached_property
from math import prod
from typing import Any

from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import is_ours
from nimkit.drawing.boards.base import Look, Play
from nimkit.drawing.boards.choice import built_in_look
from nimkit.drawing.boards.grid import GridLook, Style
from nimkit.drawing.boards.grid_layout import GridLayout
from nimkit.drawing.boards.grid_reading import Cell, Clicks, Route, Rows
from nimkit.drawing.boards.pieces import ROOM_FOR_A_WORD
from nimkit.drawing.scene import Scene, Text
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.lines import board_rows


class TicTacToeLook(GridLook):
    """A board of X, O and dots. Under the `usual` rules, a move is the cell that it marks."""

    game_class = TicTacToe
    style = Style()

    @cached_property
    def rows(self) -> Rows:
        return [tuple(mark.strip(".") for mark in row) for row in self.text_rows()]

    @cached_property
    def clicks(self) -> Clicks:
        # With gravity, say, a move may be a column. Then every move gets a button.
        boards = [] if self.usual else [self.game.start, self.position]
        are_cells = all(_moves_are_cells(self.game, board) for board in boards)
        return Clicks(self.game, self.position, self.rows, self.legal if are_cells else ())

    def at(self, position: Position) -> GridLook:
        return (TicTacToeLook if self.game.is_plain(position) else GridLook)(self.game, position)

    def words(self) -> str:
        return "/".join(self.text_rows())

    def text_rows(self) -> list[str]:
        return board_rows(self.game, self.position)

    def usual_phrase(self, move: Move) -> tuple[str, str]:
        return ("play", f"cell {move}") if type(move) is int else super().usual_phrase(move)

    def move_name(self, move: Move) -> str:
        return self.said(move) or (f"Cell {move}" if type(move) is int else str(move))

    def cell_name(self, cell: Cell) -> str:
        return f"Cell {cell[0] * self.game.shape[-1] + cell[1]}"

    def refusal(self, cell: Cell, layout: GridLayout, picked: Route) -> str:
        if self.legal and not self.clicks.routes:
            return "Choose a move with the buttons below the board."
        if not self.rows[cell[0]][cell[1]]:
            return super().refusal(cell, layout, picked)
        return f"You can't place there: {self.cell_name(cell).lower()} is not free."

    def contract(self, kind: str = "") -> str:
        return super().contract(
            f"one string of {len(self.position)} letters, row by row, with . for an empty cell"
        )

    def why_illegal(self, move: Any) -> str:
        board, shape = self.position, self.game.shape
        if type(move) is int and 0 <= move < len(board) and board[move] != ".":
            return f"but cell {move} is occupied by {board[move]}"
        if isinstance(move, tuple) and len(move) == 2 == len(shape):
            return f"a row and a column, but a move is one cell number, {shape[-1]} * row + column"
        return ""

    def swapped(self) -> Game | None:
        game = self.game  # only a plain, empty board can be made anew
        if not is_ours(game) or self.position != game.start:
            return None
        return TicTacToe(game.size, game.k, first_mark=self.marks[1], misere=game.misere)

    def cells(self, numbers: Iterable[int]) -> list[Cell]:
        return [divmod(number, self.game.shape[-1]) for number in numbers]

    def finished_lines(self) -> list[list[Cell]]:
        lines = [line for mark in "XO" for line in self.game.full_lines(self.position, mark)]
        return list(map(self.cells, lines))

    def sized(self, side: float) -> GridLayout:
        """The layout of this board, with cells so many pixels wide."""
        size, layers = (len(self.rows), self.game.shape[-1]), prod(self.game.shape[:-2])
        return GridLayout(size, side, layers=layers, chequered=False)

    def layout(self, size: Cell, large: bool) -> GridLayout:
        shape = self.game.shape
        if not large:
            return self.sized(max(10, min(18, 60 / max(shape))))
        most, room = (60, 190) if len(shape) == 3 else (110, 340)
        return self.sized(max(34, min(most, room / max(shape[-2:]))))

    def draw(self, layout: GridLayout, tints: dict[Cell, str]) -> Scene:
        # A line through several layers cannot be struck through, so its cells are tinted too.
        won = {cell: "win-tint" for line in self.finished_lines() for cell in line}
        return super().draw(layout, tints | won)

    def large(self, play: Play) -> Scene:
        """An empty cell shows its number, unless a hint needs the room."""
        scene, layout = super().large(play), self.layout((0, 0), large=True)
        if play.hints and layout.side < ROOM_FOR_A_WORD:
            return scene
        size = max(10, layout.side * 0.14)
        for number, cell in enumerate(self.cells(range(len(self.position)))):
            if self.position[number] == ".":
                x, y = (edge + layout.side * 0.04 for edge in layout.corner(cell))
                place = x + size * 0.4, y + size * 0.8
                scene.add(Text(*place, str(number), size, "soft", anchor="start"))
        return scene


def _moves_are_cells(game: TicTacToe, board: Position) -> bool:
    """Does each move mark the cell of its number, and no other?"""

    def marked(after: Position) -> list[int]:
        pairs = zip(board, after, strict=True) if game.is_plain(after) else ()
        return [cell for cell, (was, now) in enumerate(pairs) if was != now != "."]

    moves = game.moves(board).items() if game.is_plain(board) else ()
    return all(marked(after) == [move] for move, after in moves)


@built_in_look.register
def _(game: TicTacToe, position: Position) -> Look | None:
    return TicTacToeLook(game, position) if game.is_plain(position) else None
