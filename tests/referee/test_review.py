import pytest

import nimkit as nk
from nimkit.referee.mistakes import Mistake


def test_it_names_the_move_that_threw_the_game_away():
    review = nk.review(nk.Match(nk.Sticks(10), moves=[1, 1, 3, 1, 1, 3]), names=["you", "it"])
    assert review.mistakes == {1: Mistake(10, 1, [2], 1, -1)}
    assert "you took 1" in str(review)
    assert eval(str(review).splitlines()[-1]).match == review.before_decisive
    assert 'alt="' in review._repr_html_()


@pytest.mark.parametrize("seed", range(20))
def test_values_and_mistakes_are_the_solvers(seed):
    game = nk.TicTacToe()
    match = nk.play_out(game, nk.random_move, nk.random_move, seed=seed)
    review, solution = nk.review(match), nk.solve(game)
    assert review.values == [solution.value(p) * (-1) ** n for n, p in enumerate(match.positions)]
    played = enumerate(zip(match.positions, match.moves, strict=False), 1)
    wrong = [n for n, (board, move) in played if move not in solution.best_moves(board)]
    assert (list(review.mistakes), review.decisive) == (wrong, max(wrong, default=None))


def test_with_payoffs_a_lost_point_does_not_hide_the_move_that_lost_the_game():
    tree = nk.NumberTree([5, [[-3, -4], 9]])
    review = nk.review(nk.Match(tree, moves=[1, 0, 1]))
    assert (list(review.mistakes), review.decisive) == ([1, 3], 1)


def test_a_game_lost_from_the_start_has_no_mistake():
    review = nk.review(nk.play_out(nk.Sticks(8), nk.random_move, nk.mod4, seed=1))
    assert "From the start, best play gave a loss for player 1" in str(review)
    assert review.before_decisive is None


def test_a_long_game_is_shown_in_part():
    told = str(
        nk.review(nk.play_out(nk.Sticks(2001), lambda n: 2 if n == 1003 else n % 4 or 1, nk.mod4))
    )
    assert "leaving 1001 (loss)  <- mistake" in told
    assert len(told.splitlines()) < 30
