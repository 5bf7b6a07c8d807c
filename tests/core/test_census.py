import pytest

from nimkit import Nim, Sticks, TicTacToe, TooBig, census
from nimkit.core.solver.census import Census
from tests.example_games import Custom


@pytest.mark.parametrize("first_mark", "XO")
def test_the_published_counts(first_mark):
    game = TicTacToe(first_mark=first_mark)
    assert census(game) == Census(5_478, 958, 255_168)  # OEIS A061526
    assert census(game, symmetry=True) == Census(765, 138, 26_830)  # OEIS A008907, A048245


def test_stick_games_are_counted_by_the_tribonacci_numbers():
    assert [census(Sticks(n)).games for n in range(8)] == [1, 1, 2, 4, 7, 13, 24, 44]


def test_symmetry_ignores_the_order_of_heaps():
    assert census(Nim(2, 2)).positions == 9
    assert census(Nim(2, 2), symmetry=True).positions == 6


def test_two_moves_to_one_position_are_two_games():
    assert census(Custom(3, lambda n: {"a": n - 1, "b": n - 1} if n else {})) == Census(4, 1, 8)


@pytest.mark.parametrize("symmetry", [False, True])
def test_the_limit(symmetry):
    with pytest.raises(TooBig, match="Counting TicTacToe"):
        census(TicTacToe(), symmetry=symmetry, limit=3_000)
    with pytest.raises(TooBig):
        census(Sticks(10**18), symmetry=symmetry, limit=10**12)  # would take days to find out
