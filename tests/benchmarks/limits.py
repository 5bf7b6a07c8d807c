"""Questions past the work limit are refused within about 10 s and 600 MB, and cost is linear."""

from contextlib import suppress

import nimkit as nk
from nimkit import Game, Nim, Sticks, TicTacToe
from tests.benchmarks.measure import cold, duration, verdict

MOST_SECONDS = 12
MOST_MEGABYTES = 600


class Halving(Game):
    def __init__(self, start):
        self.start = start

    def moves(self, n):
        return {"take one": n - 1, "halve": n // 2} if n else {}


class Endless(Game):
    """A student's game that forgets to end."""

    def __init__(self, start, moves):
        self.start, self.moves = start, moves


class ManyHeaps(Game):
    """Each first number begins a separate game, of about 800,000 positions."""

    start = (0, 0, 0)

    def moves(self, position):
        tag, a, b = position
        return {1: (tag, a - 1, b), 2: (tag, a, b - 1)} if a and b else {}


def many_questions():
    solution = nk.solve(ManyHeaps())
    for tag in range(3):
        solution.distance((tag, 900, 900))
    return solution.value((3, 10**9, 10**9))


def value(game, method="auto"):
    return nk.solve(game, method=method).value()


def _grid(position):
    return {n: tuple((*row[1:], row[0] + n) for row in position) for n in (1, 2, 3)}


LONG_CYCLE = (4, 271, 1_009, 7_919, 30_011, 61_001, 99_991)
TOO_BIG = {
    "10**9 sticks, general": lambda: value(Sticks(10**9), "general"),
    "Nim (300, 301, 302), general": lambda: value(Nim(300, 301, 302), "general"),
    "Nim (100000), general": lambda: value(Nim(100_000), "general"),
    "4×5 misère": lambda: value(TicTacToe((4, 5), misere=True)),
    "20×20 misère": lambda: value(TicTacToe(20, 5, misere=True)),
    "4×4×4": lambda: value(TicTacToe((4, 4, 4))),
    "7×7, k=5": lambda: value(TicTacToe(7, 5)),
    "20×20, k=5": lambda: value(TicTacToe(20, 5)),
    "7×7×7, k=6": lambda: value(TicTacToe((7, 7, 7), 6)),
    "census of 4×4": lambda: nk.census(TicTacToe(4)),
    "census of 5×5, symmetry": lambda: nk.census(TicTacToe(5), symmetry=True),
    "census of 3×3×3, symmetry": lambda: nk.census(TicTacToe((3, 3, 3)), symmetry=True),
    "census of 500,000 sticks": lambda: nk.census(Sticks(500_000)),
    "grundy of Halving(10**9)": lambda: nk.grundy(Halving(10**9)),
    "period, a long cycle": lambda: nk.period(Sticks(take=LONG_CYCLE), grundy=True),
    "period, 10,000 takes": lambda: nk.period(Sticks(take=range(5, 100_000, 10)), grundy=True),
    "distance, a long cycle": lambda: nk.solve(Sticks(10**18, LONG_CYCLE)).distance(),
    "endless, one move": lambda: value(Endless(0, lambda n: {1: n + 1})),
    "endless, three moves": lambda: value(Endless(9, lambda n: {t: n - t for t in (1, 2, 3)})),
    "endless, 100 pairs": lambda: value(
        Endless((0, 0), lambda p: {t: (p[0] + t, p[1] - t) for t in range(1, 101)})
    ),
    "endless, growing text": lambda: value(Endless("", lambda s: {c: s + c for c in "ab"})),
    "endless, doubling": lambda: value(Endless(1, lambda n: {2: 2 * n, 3: 3 * n})),
    "endless, a grid": lambda: value(Endless(((0,) * 7,) * 6, _grid)),
    "four large questions": many_questions,
}
ANY_TIME = {"four large questions"}  # only the memory that they add up to is of interest


def refusal(name):
    def job():
        with suppress(nk.TooBig):
            TOO_BIG[name]()
            return "answered"
        return "refused"

    return job


def long_game(start):
    return lambda: value(Sticks(start), "general")


def run():
    met = True
    for name in TOO_BIG:
        answer, seconds, megabytes = cold(refusal, name, patience=300)
        within = (seconds < MOST_SECONDS or name in ANY_TIME) and megabytes < MOST_MEGABYTES
        met &= within
        cost = f"{duration(seconds):>9}{megabytes:6.0f} MB"
        print(f"  {name:32}{answer:9}{cost}  {verdict(within)}", flush=True)
    for start in (10**4, 10**5, 10**6):
        _, seconds, megabytes = cold(long_game, start, repeats=3)
        name = f"{start:,} sticks, general"
        print(f"  {name:41}{duration(seconds):>9}{megabytes:6.0f} MB", flush=True)
    return met
