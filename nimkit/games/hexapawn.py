"""Hexapawn. It uses nothing that a game of your own cannot, so copy from it freely."""

import re
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number
from nimkit.core.game import Game
from nimkit.core.inheritance import for_these_rules

Pawns = tuple[str, str]  # the board, and the mark that moves next
PawnMove = tuple[tuple[int, int], tuple[int, int]]


class Hexapawn(Game):
    """Pawns step forwards and capture diagonally. Reach the far row, or leave no move, to win.

    A position is the board, top row first, with the mark to move. X starts, and moves up.
    A move is ((row, column), (row, column)), from and to.

    >>> Hexapawn().moves(("OOO.X.X.X", "O"))[(0, 0), (1, 1)]
    ('.OO.O.X.X', 'X')
    """

    rows, columns = 3, 3
    best_score = 1

    def __init__(self, rows: int | None = None, columns: int | None = None) -> None:
        # What is left out comes from the class, so a subclass can simply say `rows = 4`.
        self.rows = whole_number(self.rows if rows is None else rows, "rows", 3)
        self.columns = whole_number(self.columns if columns is None else columns, "columns", 1)
        if max(self.rows, self.columns) > 20:
            raise TooBig("That board is too big: choose at most 20 rows and 20 columns.")
        board = "".join(mark * self.columns for mark in f"O{'.' * (self.rows - 2)}X")
        self.start = getattr(self, "start", (board, "X"))  # a subclass may have one

    def turn(self, position: Pawns) -> str:
        """The mark that moves next."""
        return position[1]

    def moves(self, position: Pawns) -> dict[PawnMove, Pawns]:
        (board, mine), moves = position, {}
        if "X" in board[: self.columns] or "O" in board[-self.columns :]:
            return {}
        theirs, forwards = ("O", -1) if mine == "X" else ("X", 1)
        for cell in [cell for cell, mark in enumerate(board) if mark == mine]:
            row, column = divmod(cell, self.columns)
            for aside, needed in (-1, theirs), (0, "."), (1, theirs):
                target = cell + forwards * self.columns + aside
                if 0 <= column + aside < self.columns and board[target] == needed:
                    after = list(board)
                    after[cell], after[target] = ".", mine
                    moves[(row, column), (row + forwards, column + aside)] = "".join(after), theirs
        return moves

    @for_these_rules
    def parse(self, typed: Any) -> Pawns:
        letters = re.sub(r"[\s/|,'\[\]()]", "", str(typed).upper()).replace("0", "O")
        board, mark = letters[:-1], letters[-1:]
        if len(board) != self.rows * self.columns or board.strip("XO.") or mark not in ("X", "O"):
            raise NimkitError(
                f"{brief(typed)} is not a position of this game: give the board and the mark to "
                f"move, as in {self.start}."
            )
        if mark in (board[: self.columns] if mark == "X" else board[-self.columns :]):
            raise NimkitError(f"{mark} has reached the far row, so give the other mark to move.")
        return board, mark

    def canonical_position(self, position: Pawns) -> Pawns:
        mirror = "".join(row[::-1] for row in self._rows(position[0]))
        return min(position[0], mirror), position[1]

    def position_grid(self, position: Pawns) -> list[str]:
        return self._rows(position[0])

    def _rows(self, board: str) -> list[str]:
        return [board[cell : cell + self.columns] for cell in range(0, len(board), self.columns)]

    def position_text(self, position: Pawns) -> str:
        return "\n".join(self._rows(position[0]))

    def rules_in_words(self) -> str:
        return (
            "X moves up and O down: one step forwards, or diagonally to capture. "
            "Reach the far row, or leave your opponent no move, to win."
        )
