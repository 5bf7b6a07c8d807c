"""Games that can repeat: three men's morris, and Pig to several goals."""

import nimkit as nk
from tests.benchmarks.measure import cold, duration, verdict
from tests.games_with_turns import Morris, Pig

JOBS = {  # each with its limit, the first player's chance of winning, and its target in seconds
    "three men's morris": (Morris(), None, 1, 0.3),
    "Pig to 30": (Pig(30), None, 0.567915, 3),
    "Pig to 50": (Pig(50), None, 0.546151, 26),
    "Pig to 100": (Pig(100), 150_000_000, 0.530593, 140),
}


def prepare(name):
    game, limit, *_ = JOBS[name]
    return lambda: round((1 + nk.solve(game, limit=limit).value()) / 2, 6)


def run():
    met = []
    for name, (_, _, chance, target) in JOBS.items():
        answer, seconds, megabytes = cold(prepare, name, patience=300)
        met.append(answer == chance and seconds < target)
        print(f"{name:20}{duration(seconds):>9}{megabytes:6.0f} MB  {target} s: {verdict(met[-1])}")
    return all(met)
