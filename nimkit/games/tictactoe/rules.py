"""Newell and Simon's eight rules for tic-tac-toe. Each gives the cells that it offers, if any.

>>> from nimkit import TicTacToe
>>> block_fork(TicTacToe(), "X...O...X")
[1, 3, 5, 7]
"""

from nimkit.core.support.assistance import note_help
from nimkit.games.tictactoe.lines import (
    LineGame,
    board_game,
    cell_kinds,
    fork_lines,
    new_threats,
    threat_lines,
)
from nimkit.games.tictactoe.parsing import OTHER, read_board
from nimkit.strategies.rule_list import Rules


def win(game: LineGame, board: str) -> list[int]:
    """Win: complete a line of my own."""
    board, me, _ = _read(game, board)
    return sorted(threat_lines(game, board, me))


def block(game: LineGame, board: str) -> list[int]:
    """Block a win: take the cell that would complete their line."""
    board, _, them = _read(game, board)
    return sorted(threat_lines(game, board, them))


def fork(game: LineGame, board: str) -> list[int]:
    """Fork: make two threats at once."""
    board, me, _ = _read(game, board)
    return sorted(fork_lines(game, board, me))


def block_fork(game: LineGame, board: str) -> list[int]:
    """Block a fork: take their only fork cell, or else force an answer that is no fork."""
    board, me, them = _read(game, board)
    their_forks = sorted(fork_lines(game, board, them))
    if len(their_forks) <= 1:
        return their_forks
    safe = []
    for cell, answers in sorted(new_threats(game, board, me).items()):
        after = board[:cell] + me + board[cell + 1 :]
        if not answers.keys() & fork_lines(game, after, them).keys():
            safe.append(cell)
    return [cell for cell in safe if cell in their_forks] or safe


def centre(game: LineGame, board: str) -> list[int]:
    """Centre: take the middle of the board."""
    return _empty_cells(game, board, "centre")


def opposite_corner(game: LineGame, board: str) -> list[int]:
    """Opposite corner: take the corner across from one of theirs."""
    board, _, them = _read(game, board)
    return [cell for cell in empty_corner(game, board) if board[-1 - cell] == them]


def empty_corner(game: LineGame, board: str) -> list[int]:
    """Empty corner: take any corner."""
    return _empty_cells(game, board, "corner")


def empty_side(game: LineGame, board: str) -> list[int]:
    """Empty side: take any cell that is neither a corner nor the centre."""
    return _empty_cells(game, board, "side")


def _empty_cells(game: LineGame, board: str, kind: str) -> list[int]:
    board, _, _ = _read(game, board)
    kinds = cell_kinds(game.shape)
    return [cell for cell, held in enumerate(board) if held == "." and kinds[cell] == kind]


def _read(game: LineGame, typed: str) -> tuple[str, str, str]:
    """The board, my mark and theirs."""
    note_help()
    board = read_board(typed, len(board_game(game).start), game.shape[-1])
    me = game.turn(board)
    return board, me, OTHER[me]


# It never loses from the empty board, but it is not perfect: see lesson 04.
newell_simon = Rules(
    [win, block, fork, block_fork, centre, opposite_corner, empty_corner, empty_side],
    name="newell_simon",
)
