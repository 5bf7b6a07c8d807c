"""`expert` on five games that are too big to solve: its waits, and three matches on each."""

import time
from functools import partial
from multiprocessing import get_context
from random import Random
from statistics import median

import nimkit as nk
from nimkit.core.support.tool_cache import caching
from nimkit.strategies.hints import hints_at
from tests.benchmarks import real_rivals
from tests.benchmarks.measure import cold, verdict
from tests.real_games import REAL_GAMES, greedy, with_estimate

GAMES, SECONDS = 20, 0.2  # in a match, and for each move of either side
OPENING = 2  # random moves, so that the games differ
LONGEST_REPLY, MOST_MEGABYTES = 2, 200
# The rival, whether the game has an estimate, and the share of the points to aim for.
MATCHES = {
    "greedy": (greedy, False, 0.85),
    "easyAI": (partial(real_rivals.negamax, seconds=SECONDS), True, 0.6),
    "OpenSpiel": (partial(real_rivals.monte_carlo, seconds=SECONDS), False, 0.5),
}


def points(name, rival, number):
    """From one game. Each opening is played from both seats."""
    strategy, has_estimate, _ = MATCHES[rival]
    game, random, seat = REAL_GAMES[name](), Random(number // 2), number % 2 + 1
    match = nk.Match(with_estimate(game) if has_estimate else game)
    with caching():
        while not match.over:
            if len(match.moves) < OPENING:
                moves = list(game.moves(match.position))
            elif match.turn == seat:
                moves = nk.expert(game, match.position, seconds=SECONDS)
            else:
                moves = strategy(game, match.position)
            match = match.after(random.choice(moves))
    return {seat: 1, None: 0.5}.get(match.winner, 0)


def a_game_at_a_board(name):
    """With the defaults, against a greedy person. It gives the seconds of each wait."""
    board = nk.play(game := REAL_GAMES[name]())

    def timed(action):
        began = time.perf_counter()
        board._act(action)
        return time.perf_counter() - began

    def job():
        hints, replies = timed(lambda: hints_at(game, game.start)), []
        while not board.match.over:
            match = board.match.after(greedy(game, board.match.position)[0])
            wait = timed(partial(board._go_to, match))
            replies += [wait] if match.turn == 2 else []
        return replies, hints, timed(board._toggle_review)

    return job


def waits():
    met = True
    for name in REAL_GAMES:
        (replies, hints, review), _, megabytes = cold(a_game_at_a_board, name, patience=300)
        is_prompt = max(replies) <= LONGEST_REPLY and megabytes < MOST_MEGABYTES
        met &= is_prompt
        print(
            f"  {name}: first reply {replies[0]:.1f} s, median {median(replies):.1f} s, longest "
            f"{max(replies):.1f} s, {megabytes:.0f} MB: {verdict(is_prompt)}; "
            f"hints {hints:.1f} s, review {review:.1f} s",
            flush=True,
        )
    return met


def matches(rivals=MATCHES, names=REAL_GAMES, games=GAMES):
    met = True
    with get_context("spawn").Pool(2) as pool:
        for rival in rivals:
            won = {
                name: sum(pool.map(partial(points, name, rival), range(games), 1)) for name in names
            }
            share, target = sum(won.values()) / games / len(won), MATCHES[rival][2]
            met &= share >= target
            each = ", ".join(f"{name} {total:g}" for name, total in won.items())
            print(f"  against {rival}, of {games} points: {each}")
            print(f"    {share:.0%}; target, {target:.0%}: {verdict(share >= target)}", flush=True)
    return met


def run():
    return all([waits(), matches()])
