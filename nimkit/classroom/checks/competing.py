"""The checks of a tournament entry: a file for Connect Four, or a function for the cube."""

import re
import time
from functools import partial
from pathlib import Path

from nimkit.backstage.calling import Function, bind
from nimkit.core.game import Game
from nimkit.games.connect_four import ConnectFour
from nimkit.games.tictactoe.board_game import TicTacToe
from nimkit.games.tictactoe.rules import newell_simon
from nimkit.games.tictactoe.threats import threats
from nimkit.guard.own_work import unaided
from nimkit.guard.player import Player, Strategy
from nimkit.guard.slips import Slip
from nimkit.referee.entries import gather, load
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.play_out import play_out
from nimkit.referee.tournament import tournament
from nimkit.strategies.rule_list import Rules
from nimkit.strategies.simple import random_move
from nimkit.support.files import text_of
from nimkit.support.prose import percent

CUBE = TicTacToe((4, 4, 4))
ENTRY_GAMES, ENTRY_POINTS = 8, 7
SLOWEST = 0.3  # seconds a move, so that a class's tournament takes hours at most


def _greedy(game: TicTacToe, board: str) -> list[int]:
    return threats(game, board) or list(game.moves(board))


def _takes_points(rival: Strategy, goal: int, strategy: Function) -> Feedback:
    Player(CUBE, strategy).weights(CUBE.start)  # one that is not written yet says so here
    result = tournament(CUBE, {"your strategy": strategy, "rival": rival}, games=10)
    if result.forfeits:
        return judged(False, " ".join(result.forfeits.values()))
    points = next(entry.points for entry in result.ranking if entry.name != "rival")
    told = f"In 20 games you took {percent(points)} of the points. The goal is {goal}%."
    return judged(100 * points >= goal, told)


beats_greedy = partial(_takes_points, _greedy, 80)
beats_careful_rival = partial(_takes_points, Rules(newell_simon[:4]), 70)


def entry_file(path: str) -> Feedback:
    """A file that the tournament can load by itself, with a quick strategy of the student's own."""
    if not Path(path).is_file():
        cure = "run the cell above, whose very first line must be `%%writefile $entry_file`"
        return judged(False, f"There is no file {path} yet: {cure}.")
    if not re.search(r"(?m)^\s*[^#\s]", text_of(Path(path).read_bytes())):
        return UNTRIED
    try:
        return _try_entry(path)
    except Slip as slip:
        if not (missing := re.search(r"NameError: name '(\w+)'", str(slip))):
            raise
        _, new_line, line = str(slip).partition("\n")
        return judged(
            False,
            f"{path} uses {missing[1]}, but has nothing of that name. Check the name, or define or "
            f"import it in the file, which cannot see this notebook.{new_line}{line}",
        )


def _try_entry(path: str) -> Feedback:
    entries, _ = gather([path, random_move])
    file = next(iter(entries.values()))
    strategy = unaided(load)(file, 5)  # neither loading nor playing may ask nimkit for answers
    bind(Game(), strategy)
    entrant = unaided(strategy)
    points, moves, began = 0.0, 0, time.monotonic()
    for number in range(ENTRY_GAMES):
        seat = 1 + number % 2
        players = (entrant, random_move) if seat == 1 else (random_move, entrant)
        match = play_out(ConnectFour(), *players, seed=number)
        points += {seat: 1, None: 0.5}.get(match.winner, 0)
        moves += len(match.moves[seat - 1 :: 2])
        if (pace := (time.monotonic() - began) / moves) > SLOWEST:
            return judged(False, f"It takes {pace:.2g} s a move, and the most is {SLOWEST} s.")
    told = (
        f"It took {points:g} of {ENTRY_GAMES} points from random moves, and needs {ENTRY_POINTS}."
    )
    return judged(points >= ENTRY_POINTS, f"The tournament can load {path}. {told}")
