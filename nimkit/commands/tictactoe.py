"""Tic-tac-toe in a terminal, for two people or against the computer."""

import argparse
import re
from itertools import product
from random import Random

from nimkit.commands.console import ask, run
from nimkit.core.game import Move
from nimkit.core.match import Match
from nimkit.core.support.limits import BRIEF_LIMIT
from nimkit.core.support.prose import listing
from nimkit.core.support.tool_cache import caching
from nimkit.games.tictactoe.game import TicTacToe
from nimkit.games.tictactoe.lines import board_rows
from nimkit.games.tictactoe.parsing import OTHER
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.referee.guard.player import Player
from nimkit.strategies.expert import expert

AXES = ("layer", "row", "column")


class Quit(Exception):
    """A player typed `quit`."""


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="tictactoe", description=__doc__)
    parser.add_argument("--computer", action="store_true", help="the computer is player 2")
    parser.add_argument("--size", default="3", help="such as 4, 3x4 or 3x3x3 (default: 3)")
    parser.add_argument("-k", help="how many in a row win (default: the shortest side)")
    parser.add_argument("--seed", type=int, help="makes the computer's choices repeatable")
    options = parser.parse_args(arguments)
    return run(lambda: start(TicTacToe(options.size, options.k), options.computer, options.seed))


def start(board: TicTacToe, against_computer: bool, seed: int | None) -> None:
    """Greet, let player 1 choose a mark, and play until a game is finished or given up."""
    print(f"Welcome to tic-tac-toe! The first with {board.k} in a row wins.")
    print(f"{how_to_move(board)} Type restart to clear the board, or quit to leave.")
    try:
        game = TicTacToe(board.shape, board.k, first_mark=ask_mark())
        computer = computer_for(game, seed is not None) if against_computer else None
        with caching():
            play(game, computer, Random(seed))
    except Quit:
        print("Goodbye.")


def play(game: TicTacToe, computer: Player | None, random: Random) -> None:
    """Play to the end, beginning again as often as a player asks."""
    names = {
        1: f"Player 1 ({game.first_mark})",
        2: f"{'The computer' if computer else 'Player 2'} ({OTHER[game.first_mark]})",
    }
    print(f"The game has begun. {names[1]} starts.")
    match = Match(game)
    print(board_text(game, match.position))
    while not match.over:
        if computer and match.turn == 2:
            match = match.after(computer.choose(match.position, random))
            print(f"{names[2]} plays {place_text(game, match.moves[-1])}.")
        elif (cell := ask_cell(game, match.position, names[match.turn])) is not None:
            match = match.after(cell)
        else:
            print(f"The board is cleared, and a new game has begun. {names[1]} starts.")
            match = Match(game)
        print(board_text(game, match.position))
    print(f"{names[match.winner]} wins!" if match.winner else "It's a draw.")


def computer_for(game: TicTacToe, must_repeat: bool = False) -> Player:
    """The eight rules on the board that they were written for, and `expert` on any other."""
    if (game.shape, game.k) == ((3, 3), 3):
        return Player(game, newell_simon)
    return Player(game, _expert_without_a_clock if must_repeat else expert)


def _expert_without_a_clock(game: TicTacToe, board: str) -> list[Move]:
    return expert(game, board, limit=BRIEF_LIMIT)


def ask_or_quit(question: str) -> str:
    answer = ask(question)
    if answer in ("quit", "q", "exit"):
        raise Quit
    return answer


def ask_mark() -> str:
    while True:
        answer = ask_or_quit("Player 1, do you want X or O?")
        if answer in ("x", "o", "0"):
            return "X" if answer == "x" else "O"
        if answer != "restart":
            print("Wrong input. Type one letter, such as X.")


def ask_cell(game: TicTacToe, board: str, name: str) -> int | None:
    """An empty cell, or None for `restart`."""
    while (answer := ask_or_quit(f"{name}, your move:")) != "restart":
        cell = read_cell(game, answer)
        if cell is None:
            print(f"Wrong input. {how_to_move(game)}")
        elif cell not in game.moves(board):
            print(f"You can't place there: that cell holds an {board[cell]}.")
        else:
            return cell
    return None


def read_cell(game: TicTacToe, typed: str) -> int | None:
    """The cell that a person means, if there is one.

    >>> read_cell(TicTacToe(), "(1, 2)"), read_cell(TicTacToe(), "1 3")
    (5, None)
    """
    numbers = re.sub(r"[,;，]", " ", typed.strip("()[]")).split()
    if not all(re.fullmatch(r"\d{1,3}", number) for number in numbers):
        return None
    place = tuple(map(int, numbers))
    return places(game).index(place) if place in places(game) else None


def places(game: TicTacToe) -> list[tuple[int, ...]]:
    """Each cell's row and column, after its layer in a cube."""
    return list(product(*map(range, game.shape)))


def place_text(game: TicTacToe, cell: int) -> str:
    """A cell as a person would type it."""
    return " ".join(map(str, places(game)[cell]))


def how_to_move(game: TicTacToe) -> str:
    """What to type, with an example that fits this board."""
    axes = zip(AXES[-len(game.shape) :], game.shape, strict=True)
    wanted = listing((f"a {axis} (0 to {side - 1})" for axis, side in axes), "and")
    example = place_text(game, min(2 * game.shape[-1], len(game.start)) - 1)
    return f"A move is {wanted}, such as {example}."


def board_text(game: TicTacToe, board: str) -> str:
    """The board with its rows and columns labelled, and a cube's layers side by side."""
    layers, rows, columns = (1, *game.shape)[-3:]
    width = len(str(max(rows, columns) - 1))
    marks = board_rows(game, board)
    pictures = []
    for layer in range(layers):
        table = [["", *map(str, range(columns))]]
        table += [[str(row), *marks[layer * rows + row]] for row in range(rows)]
        lines = [" ".join(entry.rjust(width) for entry in line) for line in table]
        if len(game.shape) == 3:
            lines.insert(0, f"layer {layer}")
        pictures.append([line.ljust(max(map(len, lines))) for line in lines])
    return "\n".join("    ".join(pieces).rstrip() for pieces in zip(*pictures, strict=True))
