"""The check of lesson 10's tournament entry."""

import re
import time
from pathlib import Path

from nimkit.backstage.calling import bind
from nimkit.core.game import Game
from nimkit.games.connect_four import ConnectFour
from nimkit.guard.own_work import unaided
from nimkit.guard.slips import Slip
from nimkit.referee.entries import gather, load
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.play_out import play_out
from nimkit.referee.standings import too_slow
from nimkit.strategies.simple import random_move
from nimkit.support.files import text_of

ENTRY_GAMES, ENTRY_POINTS = 8, 7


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
        if type(slip.error) is not NameError:
            raise
        return judged(
            False,
            f"{path} uses {slip.error.name}, but has nothing of that name. Check the name, or "
            f"define or import it in the file, which cannot see this notebook.{slip.line}",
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
        if (pace := (time.monotonic() - began) / moves) > ConnectFour.entry_pace:
            return judged(False, too_slow(pace, ConnectFour.entry_pace))
    told = (
        f"It took {points:g} of {ENTRY_GAMES} points from random moves, and needs {ENTRY_POINTS}."
    )
    return judged(points >= ENTRY_POINTS, f"The tournament can load {path}. {told}")
