import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nimkit import Nim, NimkitError, Sticks, TicTacToe, TooBig, grundy, period, solve
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import fastest_solver
from nimkit.core.support.limits import Budget
from nimkit.games.sticks_solver import Distances
from tests.example_games import Custom, Halving, answers, random_games, reachable

pytestmark = pytest.mark.slow
takes = st.sets(st.integers(1, 14), min_size=1, max_size=5)


def plain_grundy(take, piles):
    values = []
    for pile in range(piles):
        after = {values[pile - taken] for taken in take if taken <= pile}
        values.append(min(set(range(len(take) + 1)) - after))
    return values


def plain_period(terms):
    """The shortest cycle that fills the second half of a long list, and where it begins."""
    half = len(terms) // 2
    length = next(n for n in range(1, half) if terms[half:-n] == terms[half + n :])
    return next(n for n in range(half) if terms[n:-length] == terms[n + length :]), length


@given(takes, st.booleans())
def test_agrees_with_the_general_solver(take, misere):
    game = Sticks(take=take, misere=misere)
    fast, general = fastest_solver(game), Solver(game)
    with Budget("Test", 10**9):
        # The far piles come first, so that they are answered from the cycle and not from a table.
        for pile in [*range(1500, 1480, -1), *range(30)]:
            assert answers(fast, pile) == answers(general, pile)
            assert fast.immediate_wins(pile) == general.immediate_wins(pile)


@given(st.sets(st.integers(1, 30), min_size=1, max_size=5), st.booleans())
def test_huge_piles_obey_the_definitions(take, misere):
    game, pile = Sticks(take=take, misere=misere), 10**18
    solution = solve(game)
    after = game.moves(pile)
    value = max(-solution.value(left) for left in after.values())
    lengths = [solution.distance(after[move]) for move in solution.best_moves(pile)]
    assert solution.value(pile) == value
    assert solution.distance(pile) == 1 + (min(lengths) if value > 0 else max(lengths))


def test_10_to_the_18_sticks():
    assert answers(solve(Sticks(10**18 + 3)), None) == (1, [3], 10**18 // 2 + 1)
    assert answers(solve(Sticks(10**18 + 1, misere=True)), None) == (-1, [1, 2, 3], 10**18 // 2 + 1)


def test_a_repeated_window_of_gains_is_not_taken_for_proof():
    # Odd piles gain 2 and even piles 0 here, but the rules would mix them in later turns.
    distances = Distances((1, 2), misere=False)
    distances.terms = [0, 10, 0, 12, 0, 14]
    assert not distances._repeats(2, 2)


def test_huge_amounts_need_no_huge_table():
    assert answers(solve(Sticks(100, take=(1, 10**12))), None) == (-1, [1], 100)
    assert solve(Sticks(3 * 10**12, take=[10**12])).distance() == 3
    assert grundy(Sticks(3 * 10**12, take=[10**12])) == 1


@given(takes, st.booleans())
@example({2, 4, 7}, False)
def test_the_period_is_the_shortest_and_earliest(take, misere):
    game = Sticks(take=take, misere=misere)
    general = solve(game, method="general")
    assert period(game) == plain_period([general.value(pile) for pile in range(1200)])
    assert period(Sticks(take=take), grundy=True) == plain_period(plain_grundy(take, 1200))


@pytest.mark.parametrize(
    ("take", "cycle"), [((1, 2, 3), "0123"), ((1, 3, 4), "0101232"), ((2, 3, 5), "0011223")]
)
def test_published_grundy_cycles(take, cycle):
    game, far = Sticks(take=take), len(cycle) * 10**17
    assert period(game, grundy=True) == (0, len(cycle))
    assert "".join(str(grundy(game, far + pile)) for pile in range(len(cycle))) == cycle


def test_wins_can_repeat_sooner_than_grundy_values():
    game = Sticks(take=(2, 4, 7))
    assert (period(game), period(game, grundy=True)) == ((4, 3), (8, 3))


@given(takes, st.integers(0, 600))
def test_grundy_of_sticks_agrees_with_the_search(take, pile):
    game = Sticks(pile, take)
    assert grundy(game) == grundy(Custom(pile, game.moves)) == plain_grundy(take, pile + 1)[-1]


@given(st.lists(st.integers(0, 4), min_size=1, max_size=3))
def test_grundy_of_nim_agrees_with_the_search(heaps):
    game = Nim(heaps)
    assert grundy(game) == grundy(Custom(game.start, game.moves))


@given(random_games(scores=[-1]))
def test_grundy_is_0_exactly_where_the_mover_loses(game):
    for position in reachable(game):
        assert (grundy(game, position) == 0) == (solve(game).value(position) < 0)


@pytest.mark.parametrize(
    "game",
    [Sticks(10**18, misere=True), Nim(10**18, misere=True), TicTacToe(), TicTacToe(5, 4)],
    ids=repr,
)
def test_grundy_refuses_other_endings(game):
    with pytest.raises(ValueError, match="whoever cannot move loses"):
        grundy(game)


def test_period_refuses_what_it_cannot_prove():
    class Changed(Sticks):
        def moves(self, n):
            return Halving().moves(n)

    for game in (Changed(), Nim()):
        with pytest.raises(NimkitError, match="only for the rules of Sticks"):
            period(game)
    with pytest.raises(NimkitError, match="leave out misere=True"):
        period(Sticks(misere=True), grundy=True)


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: period(game, limit=2_000),
        lambda game: grundy(game, limit=2_000),
        lambda game: solve(game, limit=2_000).value(),
        lambda game: solve(game, limit=2_000).distance(),
        lambda game: grundy(Halving(1000), limit=2_000),
        lambda game: period(Sticks(take=[10**12])),
    ],
)
def test_the_limit(ask):
    with pytest.raises(TooBig, match="limit="):
        ask(Sticks(10**18, take=(1, 600)))
