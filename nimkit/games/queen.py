"""Corner the queen, which is Wythoff's game on a chessboard."""

from collections.abc import Iterable
from typing import Any

from nimkit.core.errors import NimkitError, brief, whole_numbers
from nimkit.core.game import Game
from nimkit.core.inheritance import for_these_rules
from nimkit.core.support.assistance import note_help

Square = tuple[int, int]


class Queen(Game):
    """Move one queen up, left or diagonally. Whoever brings her to the top left corner wins.

    A position is her (row, column), and a move is the square that she goes to.

    >>> list(Queen().moves((1, 1)))
    [(0, 0), (0, 1), (1, 0)]
    """

    row, column = 6, 7
    best_score = 1

    def __init__(self, row: int | None = None, column: int | None = None) -> None:
        # What is left out comes from the class, so a subclass can say `row = 3`, or give a start.
        self.start = getattr(self, "start", (self.row, self.column))
        if (row, column) != (None, None):
            row = self.start[0] if row is None else row
            self.start = self.parse((row, self.start[1] if column is None else column))

    def moves(self, square: Square) -> dict[Square, Square]:
        note_help("games")  # lesson 08 asks for these moves, in the student's own code
        row, column = square
        squares = [(up, column) for up in range(row)] + [(row, left) for left in range(column)]
        squares += [(row - step, column - step) for step in range(1, min(square) + 1)]
        return {each: each for each in sorted(squares)}

    @for_these_rules
    def parse(self, typed: Any) -> tuple[int, ...]:
        square = whole_numbers(typed, "A row or column") if isinstance(typed, Iterable) else ()
        if len(square) != 2 or max(square) >= 40:
            raise NimkitError(f"{brief(typed)} is no square: give a row and a column below 40.")
        return square

    def position_grid(self, square: Square) -> list[list[str]]:
        side = max(*self.start, *square) + 1
        rows = [["."] * side for _ in range(side)]
        rows[0][0] = "★"
        rows[square[0]][square[1]] = "♛"
        return rows

    def rules_in_words(self) -> str:
        return "Move the queen up, left, or diagonally up and left. Whoever reaches the star wins."
