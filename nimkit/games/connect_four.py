"""Connect Four. It uses nothing that a game of your own cannot, so copy from it freely."""

import re
from collections.abc import Callable
from functools import lru_cache
from operator import itemgetter
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number
from nimkit.core.game import Game
from nimkit.core.inheritance import for_these_rules, same_rules
from nimkit.core.support.assistance import note_help
from nimkit.games.tictactoe.lines import straight_lines


class ConnectFour(Game):
    """Drop discs into columns in turn. X starts, and the first with `k` in a row wins.

    A position is a string of X, O and dots, top row first, and a move is a column from 0.

    >>> ConnectFour(2, 3, k=3).moves("...X..")
    {0: 'O..X..', 1: '...XO.', 2: '...X.O'}
    """

    rows, columns, k = 6, 7, 4
    best_score, can_draw = 1, True
    entry_pace = 0.3  # the most seconds a move that a student's file may average in a tournament

    def __init__(
        self, rows: int | None = None, columns: int | None = None, k: int | None = None
    ) -> None:
        # What is left out comes from the class, so a subclass can simply say `k = 3`.
        self.rows = whole_number(self.rows if rows is None else rows, "rows", 1)
        self.columns = whole_number(self.columns if columns is None else columns, "columns", 1)
        self.k = whole_number(self.k if k is None else k, "k, the number in a row,", 1)
        if (longest := max(self.rows, self.columns)) > 20:
            raise TooBig("That board is too big: choose at most 20 rows and 20 columns.")
        if self.k > longest:
            raise NimkitError(f"No line here is {self.k} cells long: use k={longest} or less.")
        empty = "." * (self.rows * self.columns)
        self.start = getattr(self, "start", empty)  # a subclass may have one

    @property
    def lines(self) -> tuple[tuple[int, ...], ...]:
        """The cells of every `k` in a row, as indices into a position."""
        return straight_lines((self.rows, self.columns), self.k)

    def turn(self, board: str) -> str:
        """The mark that moves next."""
        return "X" if board.count("X") == board.count("O") else "O"

    @property
    def _alternates(self) -> bool:
        return same_rules(self, ConnectFour, "turn")  # counting marks may mislead in a subclass

    def has_line(self, board: str, mark: str) -> bool:
        """This decides who wins. For the usual `lines` there is a quicker way than one by one."""
        if type(self).lines is not ConnectFour.lines:
            return any(all(board[cell] == mark for cell in line) for line in self.lines)
        return bool(_line_finder(mark, self.columns, self.k).search("|".join(self._rows(board))))

    def moves(self, board: str) -> dict[int, str]:
        mark, moves = self.turn(board), {}
        if self.has_line(board, "O" if mark == "X" else "X"):
            return {}
        for column in range(self.columns):
            cell = column + self.columns * (board[column :: self.columns].count(".") - 1)
            if cell >= 0:
                moves[column] = board[:cell] + mark + board[cell + 1 :]
        return moves

    def score(self, board: str) -> float:
        return -1 if self.has_line(board, "O" if self.turn(board) == "X" else "X") else 0

    def _is_misjudged(self, finished: str) -> bool:
        return self.has_line(finished, self.turn(finished))

    def estimate(self, board: str) -> float:
        """Count the lines that only one player has discs in. The fuller, the more they count."""
        note_help()  # lesson 10 asks for one of these
        total = sum(_promise(cells(board)) for cells in _line_readers(self.lines))
        return (total if self.turn(board) == "X" else -total) / (abs(total) + 50)

    @for_these_rules
    def parse(self, typed: Any) -> str:
        board = re.sub(r"[\s/|,'\[\]()]", "", str(typed).upper()).translate(
            str.maketrans("0-_", "O..")
        )
        if len(board) != len(self.start) or board.strip("XO."):
            cure = f"write {self.rows} rows of {self.columns}, top first, in X, O and . for empty"
        elif any(
            "." in board[column :: self.columns].lstrip(".") for column in range(self.columns)
        ):
            cure = "a disc hangs in the air, so check that the top row comes first"
        elif board.count("X") - board.count("O") not in (0, 1):
            cure = "X starts, so give it as many discs as O, or one more"
        elif self.has_line(board, self.turn(board)):
            cure = f"play went on after {self.turn(board)} had a line, so take a disc away"
        else:
            return board
        raise NimkitError(f"{brief(typed)} is not a board of this game: {cure}.")

    def position_grid(self, board: str) -> list[str]:
        return self._rows(board)

    def _rows(self, board: str) -> list[str]:
        return [board[cell : cell + self.columns] for cell in range(0, len(board), self.columns)]

    def move_cells(self, board: str, column: int) -> list[set[tuple[int, int]]]:
        return [{(row, column) for row in range(self.rows)}]  # one click, anywhere in the column

    def move_text(self, board: str, column: int) -> str:
        return f"column {column}"

    def position_text(self, board: str) -> str:
        return "\n".join(self._rows(board))

    def rules_in_words(self) -> str:
        return f"Drop a disc into a column. The first with {self.k} in a row wins."


@lru_cache
def _line_readers(lines: tuple[tuple[int, ...], ...]) -> list[Callable[[str], Any]]:
    return [itemgetter(*line) for line in lines]


@lru_cache(maxsize=10_000)
def _promise(line: tuple[str, ...]) -> int:
    """What one line is worth to X."""
    xs, os = line.count("X"), line.count("O")
    return 0 if xs and os else xs**3 - os**3


@lru_cache
def _line_finder(mark: str, columns: int, k: int) -> re.Pattern[str]:
    """A line is a mark that comes again at even gaps. A | between rows stops it at the edge."""
    gaps = 0, columns - 1, columns, columns + 1
    onward = "|".join(("." * gap + mark) * (k - 1) for gap in gaps)
    return re.compile(f"{mark}(?:{onward})")
