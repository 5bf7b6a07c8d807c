from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nimkit import Hexapawn, Sticks, TicTacToe, solve
from nimkit.core.solver.deepening import Deepening, Tactics
from nimkit.core.support.limits import Budget
from tests.example_games import reachable
from tests.games_with_turns import games_with_turns, plain_value, same_mover


@settings(max_examples=200)
@given(games_with_turns(most=14), st.sampled_from([0, 2, 100]))
def test_each_round_agrees_with_plain_recursion(game, remember):
    def estimate(n):
        return n * 7 % 5 - 2

    search, value = Deepening(game, game.score, estimate, remember), plain_value(game, estimate)
    with Budget("Looking"):
        while search.next_round():
            for after in game.moves(game.start).values():
                sign = 1 if same_mover(game, game.start, after) else -1
                true = sign * value(after, search.depth - 1)
                narrow = search.worth(game.start, after, 0, 1)
                assert max(0, min(narrow, 1)) == pytest.approx(max(0, min(true, 1)))
                assert search.worth(game.start, after, -inf, inf) == pytest.approx(true)


@pytest.mark.parametrize("game", [TicTacToe(), Hexapawn(), Sticks(12, misere=True)], ids=repr)
def test_tactics_find_the_solvers_wins_losses_and_distances(game):
    solution, positions = solve(game), reachable(game)
    for position in positions[:: 1 + len(positions) // 150]:
        with Budget("Looking"):
            tactics = Tactics(game, position)
            while tactics.deepen():
                pass
        for value, found in (-1, tactics.wins), (1, tactics.losses):
            assert found == {
                move: solution.distance(after) + 1
                for move, after in game.moves(position).items()
                if solution.value(after) == value
            }
