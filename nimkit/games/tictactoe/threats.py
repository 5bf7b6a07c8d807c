"""`threats` and `forks`: where a mark would win at once, or make two threats."""

from typing import Any

from nimkit.backstage.answers import check_game, read_position
from nimkit.backstage.shortcuts import keeps
from nimkit.core.game import Game
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.games.tictactoe.board_text import read_board, read_mark
from nimkit.games.tictactoe.lines import Board, board_game, fork_lines, threat_lines
from nimkit.support.lending import lend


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


def _read(game: Game, position: Any, mark: str | None) -> tuple[Board, str, str]:
    check_game(game)
    game = board_game(game)
    if mark is not None and position is not None and keeps(game, TicTacToe):
        # A player who looks ahead tries a mark out of turn, so the board need not be reachable.
        return game, read_board(position, len(game.start), game.shape[-1]), read_mark(mark, "mark")
    board = read_position(game, position)
    return game, board, game.turn(board) if mark is None else read_mark(mark, "mark")
