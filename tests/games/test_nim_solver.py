import pytest
from hypothesis import given
from hypothesis import strategies as st

from nimkit import Nim, TooBig, solve
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import fastest_solver
from nimkit.core.support.limits import Budget
from tests.example_games import answers, reachable


def assert_agree(game):
    fast, general = fastest_solver(game), Solver(game)
    with Budget("Test", 10**9):
        for heaps in reachable(game):
            assert answers(fast, heaps) == answers(general, heaps)
            assert fast.timely_moves(heaps) == general.timely_moves(heaps)
            assert fast.immediate_wins(heaps) == general.immediate_wins(heaps)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("heaps", [(9, 8, 7), (3, 2, 3, 2, 2)])
def test_every_position_agrees_with_the_general_solver(heaps, misere):
    assert_agree(Nim(heaps, misere=misere))


@given(st.lists(st.integers(0, 3), min_size=1, max_size=4), st.booleans())
def test_small_games_agree_with_the_general_solver(heaps, misere):
    assert_agree(Nim(heaps, misere=misere))


def test_published_values():
    assert solve(Nim(5, 8, 13)).value() == -1
    assert solve(Nim(2, 3, 8, 10)).value() == 1
    assert solve(Nim(1, 1, 1, misere=True)).value() == -1


@pytest.mark.parametrize("misere", [False, True])
def test_huge_heaps(misere):
    huge = 10**30
    solution = solve(Nim(huge, huge + 7, misere=misere))
    assert answers(solution, None) == (1, [(1, 7)], 2 * huge + 1 - misere)
    assert solution.value((huge, huge)) == -1
    with pytest.raises(TooBig, match="every move loses"):
        solution.best_moves((huge, huge))
