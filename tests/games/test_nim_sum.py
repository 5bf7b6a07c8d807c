import pytest

from nimkit import Nim, NimkitError, Sticks, TicTacToe, nim_sum, solve
from tests.example_games import reachable


@pytest.mark.parametrize("misere", [False, True])
def test_it_offers_every_win_and_otherwise_a_legal_move(misere):
    game = Nim(1, 3, 4, 5, misere=misere)
    solution = solve(game, method="general")
    for heaps in reachable(game):
        moves, best = nim_sum(game, heaps), solution.best_moves(heaps)
        if solution.value(heaps) > 0 or not best:
            assert moves == best
        else:
            assert moves
            assert set(moves) <= set(best)


def test_huge_heaps():
    assert nim_sum(Nim(), (10**40, 10**40 + 3)) == [(1, 3)]
    assert nim_sum(Nim(), (10**40, 10**40)) == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("heaps", "misere", "reason"),
    [
        ((3, 4, 5), False, "The nim-sum is 2, so I make it 0."),
        ((3, 4, 5), True, "The nim-sum is 2, so I make it 0."),
        ((2, 2), True, "The nim-sum is already 0, so I take one stick and hope."),
        ((1, 1, 5), True, "I leave an odd number of single sticks, so the last one is yours."),
        ((1, 1, 1), True, "I face an odd number of single sticks, so all I can do is take one."),
    ],
)
def test_why(heaps, misere, reason):
    game = Nim(heaps, misere=misere)
    assert nim_sum.why(game, heaps, nim_sum(game, heaps)[0]) == reason


@pytest.mark.parametrize("game", [Sticks(), TicTacToe()], ids=repr)
def test_other_games_are_refused(game):
    with pytest.raises(NimkitError, match="needs a tuple of heap sizes"):
        nim_sum(game, game.start)
