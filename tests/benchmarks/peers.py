"""The value of a game beside easyAI and OpenSpiel: cold, in fresh processes, imports excluded."""

from statistics import geometric_mean
from typing import NamedTuple

from nimkit import Nim, Sticks, TicTacToe, solve
from tests.benchmarks import own_games, rivals
from tests.benchmarks.measure import cold, duration, verdict

PATIENCE = 60  # seconds
REPEATS = 12
GAMES = {"board": TicTacToe, "nim": Nim, "sticks": Sticks}


def value_of(kind, arguments, method="auto"):
    return lambda: solve(GAMES[kind](*arguments), method=method).value()


def every_board():
    """One question for each position."""
    boards = list(_unfinished(TicTacToe()))

    def job():
        solution = solve(TicTacToe(), method="general")
        return {board: solution.value(board) for board in boards}

    return job


def own_game(name):
    return lambda: solve(own_games.GAMES[name]).value()


def easyai_own_game(name, search):
    return rivals.easyai_own_game(own_games.GAMES[name], search)


def _unfinished(game):
    layer = {game.start}
    while layer:
        yield from (board for board in layer if game.moves(board))
        layer = {after for board in layer for after in game.moves(board).values()}


def easyai(prepare, *arguments, searches=("Negamax", "depth-first")):
    return {f"easyAI {search}": (prepare, *arguments, search) for search in searches}


def openspiel(name):
    return {"OpenSpiel alpha-beta": (rivals.openspiel_alpha_beta, name)}


class Race(NamedTuple):
    name: str
    ours: tuple
    peers: dict
    times_faster: float | None  # 0 for no target; None if no peer finishes, and it is a time


RACES = [
    Race(
        "3×3",
        (value_of, "board", ()),
        easyai(rivals.easyai_board, (3, 3), 3) | openspiel("tic_tac_toe"),
        0,
    ),
    Race(
        "every 3×3 position, general",
        (every_board,),
        {"OpenSpiel MinimaxSolver": (rivals.openspiel_every_board,)},
        0,
    ),
    Race(
        "4×4, k=4",
        (value_of, "board", (4,)),
        easyai(rivals.easyai_board, (4, 4), 4) | openspiel("mnk(m=4,n=4,k=4)"),
        500,
    ),
    Race(
        "3×3×3",
        (value_of, "board", ((3, 3, 3),)),
        easyai(rivals.easyai_board, (3, 3, 3), 3, searches=["deepening", "Negamax"])
        | openspiel("gomoku(size=3,dims=3,connect=3)"),
        50,
    ),
    Race(
        "5×5, k=4",
        (value_of, "board", (5, 4)),
        easyai(rivals.easyai_board, (5, 5), 4, searches=["Negamax"])
        | openspiel("mnk(m=5,n=5,k=4)"),
        None,
    ),
    Race(
        "Nim (10, 20, 30), general",
        (value_of, "nim", (10, 20, 30), "general"),
        easyai(rivals.easyai_nim, (10, 20, 30))
        | openspiel("nim(pile_sizes=10;20;30,is_misere=False)"),
        1,
    ),
    Race(
        "10**6 sticks",
        (value_of, "sticks", (10**6,)),
        easyai(rivals.easyai_sticks, 10**6, searches=["depth-first"]),
        1000,
    ),
]


OWN_RACES = [
    Race(name, (own_game, name), easyai(easyai_own_game, name), 1.5) for name in own_games.GAMES
]


def run():
    built_in, own = ([run_race(race) for race in races] for races in (RACES, OWN_RACES))
    mean = geometric_mean(ratio for _, ratio in own)
    print(f"Students' games, geometric mean {mean:.1f}×; target 3×: {verdict(mean >= 3)}")
    return mean >= 3 and all(met for met, _ in built_in + own)


def run_race(race):
    """Whether the target is met, and at least how many times faster we are."""
    ours, times = cold(*race.ours), {}
    print(race.name)
    for name, job in race.peers.items():
        # Once one peer has finished, another matters only if it can beat that one.
        patience = 5 + 2 * min(times.values()) if times else PATIENCE
        theirs = cold(*job, patience=patience)
        if theirs is None:
            print(f"  {name:26}no answer in {patience:.0f} s", flush=True)
            continue
        if theirs.answer != ours.answer:
            raise AssertionError(f"{name} and nimkit disagree on {race.name}.")
        for _ in range(REPEATS):  # in turns, since a shared machine is slow for seconds at a time
            ours, theirs = _again_if_short(ours, race.ours), _again_if_short(theirs, job)
        times[name] = theirs.seconds
    for name, seconds in times.items():
        print(f"  {name:26}{duration(seconds):>10}{seconds / ours.seconds:10,.1f}×")
    print(f"  {'nimkit':26}{duration(ours.seconds):>10}{ours.megabytes:8.0f} MB")
    ratio = min(times.values(), default=PATIENCE) / ours.seconds
    if race.times_faster is None:
        target, met = "under 0.3 s and 100 MB", ours.seconds < 0.3 and ours.megabytes < 100
    else:
        target, met = f"{race.times_faster:,}× the fastest peer", ratio >= race.times_faster
    if race.times_faster != 0:
        print(f"  target, {target}: {verdict(met)}", flush=True)
    return met, ratio


def _again_if_short(best, job):
    return min(best, cold(*job), key=lambda run: run.seconds) if best.seconds < 1 else best
