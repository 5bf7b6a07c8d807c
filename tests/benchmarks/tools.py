"""check, tournament and Menace on tic-tac-toe, each from cold."""

import random

import nimkit as nk
from tests.benchmarks.measure import cold, duration, verdict
from tests.student_games import plain_minimax

GAME = nk.TicTacToe()


def first_free(board):
    return board.index(".")


def any_free(board):
    return [cell for cell in range(9) if board[cell] == "."]


def entry(seed):
    """A student's entry: it may win and block, and then takes any of its favourite cells."""
    chance = random.Random(seed)
    favourites, care = chance.sample(range(9), chance.randint(1, 9)), "XO"[: seed % 3]

    def strategy(game, board):
        urgent = [cell for mark in care for cell in nk.threats(game, board, mark)]
        return urgent or [cell for cell in favourites if board[cell] == "."] or any_free(board)

    return strategy


def trained():
    menace = nk.Menace(GAME, seed=1)
    menace.train(nk.random_move, 10_000)
    return len(menace.results)


JOBS = {  # each with the answer that it must give, and its target in seconds
    "check of a simple strategy": (lambda: nk.check(GAME, first_free).verdict, "beatable", 0.3),
    "check of newell_simon": (lambda: nk.check(GAME, nk.newell_simon).verdict, "sound", 0.3),
    "check of uncached minimax": (lambda: nk.check(GAME, plain_minimax).verdict, "perfect", None),
    "tournament of 30 mixed entries": (
        lambda: nk.tournament(GAME, map(entry, range(30))).exact,
        True,
        10,
    ),
    "tournament of 30 random entries": (
        lambda: nk.tournament(GAME, [any_free] * 30).exact,
        True,
        10,
    ),
    "10,000 MENACE games": (trained, 10_000, 2),
}


def prepare(name):
    return JOBS[name][0]


def run():
    met = []
    for name, (_, answer, target) in JOBS.items():
        measured = cold(prepare, name, repeats=3 if target and target < 10 else 1)
        met.append(measured.answer == answer and measured.seconds < (target or float("inf")))
        aim = f"target {target} s" if target else "must pass with the default time"
        print(f"{name:34}{duration(measured.seconds):>9}  {aim}: {verdict(met[-1])}")
    return all(met)
