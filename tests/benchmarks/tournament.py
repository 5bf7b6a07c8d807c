"""A class's tournament: 30 files at Connect Four, which each use nearly all of their 0.3 s."""

import tempfile
import time
from pathlib import Path

import nimkit as nk
from tests.benchmarks.measure import verdict

# Random games until its time is up. A larger SLIPS makes a weaker player.
ENTRY = """
import random, time

def playout(game, board):
    sign = 1
    while moves := game.moves(board):
        board, sign = random.choice(list(moves.values())), -sign
    return sign * game.score(board)

def strategy(game, board):
    moves, until = game.moves(board), time.monotonic() + 0.28
    totals = dict.fromkeys(moves, 0)
    while time.monotonic() < until:
        for column, after in moves.items():
            totals[column] -= playout(game, after)
    return random.choice(list(moves)) if random.random() < SLIPS else max(totals, key=totals.get)
"""


def run():
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            Path(folder, f"slips_{2 * number:02}.py").write_text(f"SLIPS = {number / 50}\n{ENTRY}")
        began = time.perf_counter()
        result = nk.tournament(nk.ConnectFour(), folder, rounds=5, games=1)
        minutes = (time.perf_counter() - began) / 60
    print(result)
    is_met = minutes <= 15 and not result.forfeits
    print(f"30 entries, 5 rounds: {minutes:.1f} minutes, target 15: {verdict(is_met)}")
    return is_met
