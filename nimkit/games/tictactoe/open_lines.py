"""The lines that a mark has nearly filled."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from nimkit.games.tictactoe.board_text import OTHER
from nimkit.games.tictactoe.geometry import Cells
from nimkit.support.errors import NimkitError

if TYPE_CHECKING:
    from nimkit.games.tictactoe.board_game import TicTacToe


def threat_lines(game: TicTacToe, board: str, mark: str) -> dict[int, Cells]:
    """Each cell where `mark` would win, with a line that it completes."""
    return {gaps[0]: line for line, gaps in open_lines(game, board, mark, 1)}


def fork_lines(game: TicTacToe, board: str, mark: str) -> dict[int, list[Cells]]:
    """Each cell where `mark` would fork, with the lines that it would then threaten."""
    made = new_threats(game, board, mark)
    return {cell: list(lines.values()) for cell, lines in made.items() if len(lines) > 1}


def new_threats(game: TicTacToe, board: str, mark: str) -> dict[int, dict[int, Cells]]:
    """Each cell where `mark` would make a threat: the cells threatened, and along which line."""
    made: dict[int, dict[int, Cells]] = defaultdict(dict)
    for line, (one, other) in open_lines(game, board, mark, 2):
        made[one][other] = made[other][one] = line
    return made


def open_lines(game: TicTacToe, board: str, mark: str, short: int) -> list[tuple[Cells, Cells]]:
    """The lines that `mark` is `short` marks from filling, each with its empty cells."""
    return [
        (line, tuple(cell for cell in line if board[cell] == "."))
        for line, marks in zip(game.lines, game.read_lines(board), strict=False)
        if marks.count(".") == short and marks.count(mark) == game.k - short
    ]


def marks_needed(game: TicTacToe, board: str, mark: str) -> int:
    """The fewest more marks with which `mark` could have a line."""
    still_open = [marks for marks in game.read_lines(board) if marks and OTHER[mark] not in marks]
    return min((marks.count(".") for marks in still_open), default=len(board))


def board_game(game: Any) -> TicTacToe:
    """Refuse a game that has no lines to threaten."""
    if not hasattr(game, "read_lines"):
        raise NimkitError(
            f"{type(game).__name__} has no lines, threats or forks: use nk.TicTacToe() instead."
        )
    return game  # type: ignore[no-any-return]
