"""Threats and forks on a tic-tac-toe board."""

from collections import defaultdict
from typing import Any

from nimkit.games.board_text import read_board
from nimkit.games.checks import check_game, read_position
from nimkit.games.game import Game, keeps_rules
from nimkit.games.grid import Cells
from nimkit.games.lending import lend
from nimkit.games.tictactoe import TicTacToe, read_mark
from nimkit.support.errors import NimkitError


def threats(game: Game, position: Any = None, mark: str | None = None) -> list[int]:
    """The empty cells where `mark` (by default the player to move) would complete a line.

    >>> threats(TicTacToe(), "XX./OO./...", "O")
    [5]
    """
    lend("threats")
    return sorted(threat_lines(*_read(game, position, mark)))


def forks(game: Game, position: Any = None, mark: str | None = None) -> list[int]:
    """The empty cells where `mark` (by default the player to move) would make two threats.

    >>> forks(TicTacToe(), "X../.O./..X", "X")
    [2, 6]
    """
    lend("forks")
    return sorted(fork_lines(*_read(game, position, mark)))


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


def board_game(game: Game) -> TicTacToe:
    """Refuse a game that has no lines to threaten."""
    if not isinstance(game, TicTacToe):
        raise NimkitError(
            f"{type(game).__name__} has no lines, threats or forks: use nk.TicTacToe() instead."
        )
    return game


def _read(game: Game, position: Any, mark: str | None) -> tuple[TicTacToe, str, str]:
    check_game(game)
    game = board_game(game)
    if mark is not None and position is not None and keeps_rules(game, TicTacToe):
        # A player who looks ahead tries a mark out of turn, so the board need not be reachable.
        return game, read_board(position, len(game.start), game.shape[-1]), read_mark(mark, "mark")
    board = read_position(game, position)
    return game, board, game.turn(board) if mark is None else read_mark(mark, "mark")
