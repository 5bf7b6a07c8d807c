"""`threats` and `forks`: where a mark would win at once, or make two threats."""

from typing import Any

from nimkit.core.game import Game
from nimkit.core.inheritance import same_rules
from nimkit.core.support.assistance import note_help
from nimkit.core.validation import check_game, read_position
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.lines import LineGame, board_game, fork_lines, threat_lines
from nimkit.games.tictactoe.parsing import read_board, read_mark


def threats(game: Game, position: Any = None, mark: str | None = None) -> list[int]:
    """The empty cells where `mark` (by default the player to move) would complete a line.

    >>> threats(TicTacToe(), "XX./OO./...", "O")
    [5]
    """
    note_help("threats")
    return sorted(threat_lines(*_read(game, position, mark)))


def forks(game: Game, position: Any = None, mark: str | None = None) -> list[int]:
    """The empty cells where `mark` (by default the player to move) would make two threats.

    >>> forks(TicTacToe(), "X../.O./..X", "X")
    [2, 6]
    """
    note_help("forks")
    return sorted(fork_lines(*_read(game, position, mark)))


def _read(game: Game, position: Any, mark: str | None) -> tuple[LineGame, str, str]:
    check_game(game)
    game = board_game(game)
    if mark is not None and position is not None and same_rules(game, TicTacToe):
        # A player who looks ahead tries a mark out of turn, so the board need not be reachable.
        return game, read_board(position, len(game.start), game.shape[-1]), read_mark(mark, "mark")
    board = read_position(game, position)
    return game, board, game.turn(board) if mark is None else read_mark(mark, "mark")
