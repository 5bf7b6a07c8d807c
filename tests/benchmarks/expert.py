"""`expert` on 4×4×4 against OpenSpiel's MCTS, which gets as long for each move."""

import time
from random import Random
from statistics import mean

from nimkit import Match, TicTacToe, expert
from tests.benchmarks.measure import verdict

GAMES = 20
TARGET = 0.9  # of the points


def run():
    import pyspiel

    game, their_game = TicTacToe((4, 4, 4)), pyspiel.load_game("gomoku(size=4,dims=3,connect=4)")
    points, our_times, their_times = 0, [], []
    for number in range(GAMES):
        seat, random = number % 2 + 1, Random(number)
        match, state = Match(game), their_game.new_initial_state()
        while not match.over:
            began = time.perf_counter()
            if len(match.moves) % 2 + 1 == seat:
                move = random.choice(expert(game, match.position))
                our_times.append(time.perf_counter() - began)
            else:
                seconds = max([1.0, *our_times[-1:]])
                move = _mcts(pyspiel, their_game, random.randrange(2**31), seconds).step(state)
                their_times.append(time.perf_counter() - began)
            match = match.after(move)
            state.apply_action(move)
        score = {seat: 1, None: 0}.get(match.winner, -1)
        if not state.is_terminal() or state.returns()[seat - 1] != score:
            raise AssertionError(f"OpenSpiel and nimkit disagree on who won {match.moves}.")
        points += (score + 1) / 2
        result = ["drew", "won", "lost"][score]
        print(f"  as player {seat}, {result} in {len(match.moves)} moves", flush=True)
    met = points >= TARGET * GAMES
    print(f"  seconds a move: expert {mean(our_times):.2f}, MCTS {mean(their_times):.2f}")
    print(f"  {points:g} of {GAMES} points; target, {TARGET:.0%}: {verdict(met)}")
    return met


def _mcts(pyspiel, game, seed, seconds):
    """The C++ bot, with its solver for endgames switched on."""
    return pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2**0.5,
        max_simulations=10**9,
        max_memory_mb=1000,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
