"""The solver stops at a score that cannot be beaten, so it goes only by what is declared."""

from math import inf

import pytest

import nimkit as nk
from nimkit.core.scores import best_score
from nimkit.core.solver import general as solver
from nimkit.core.support import limits
from tests.benchmarks import own_games
from tests.example_games import Custom, Halving
from tests.student_games import EVERY_KIND


def with_best(best, score):
    game = Custom(2, lambda n: {1: n - 1, 2: 0} if n > 0 else {}, score)
    game.best_score = best
    return game


class Misere(Halving):
    def score(self, n):
        return 1


class Declared(Misere):
    best_score = 1


class Doubled(Declared):
    def score(self, n):
        return 2


class Stakes(nk.TicTacToe):
    def score(self, board):
        return 5 * super().score(board)


class Helper(Halving):
    def best_score(self, n):
        return n


def test_it_is_declared_or_else_known_only_for_the_usual_score():
    games = Halving(), Misere(), Declared(), Doubled(), Stakes(), Helper()
    assert list(map(best_score, games)) == [1, inf, 1, inf, inf, inf]
    assert nk.solve(Stakes()).value("XX./OO./...") == 5


def test_every_built_in_game_declares_it():
    games = [game for game in EVERY_KIND if type(game).__module__.startswith("nimkit.")]
    assert len({type(game) for game in games}) == 9
    assert [game for game in games if best_score(game) == inf] == []


@pytest.mark.parametrize("ask", [lambda game: nk.solve(game).value(), lambda g: nk.mcts(9)(g, 2)])
def test_a_score_that_passes_it_is_an_error(ask):
    with pytest.raises(nk.NimkitError, match="gave -3, which passes best_score = 2"):
        ask(with_best(2, lambda n: -3))


@pytest.mark.parametrize("best", [0, -1, "1", True])
def test_it_must_be_a_number_above_zero(best):
    with pytest.raises(nk.NimkitError, match="make it a number above 0"):
        nk.solve(with_best(best, lambda n: -1)).value()


def test_how_score_is_spelt_makes_no_difference():
    class Respelt(own_games.Drop):
        def score(self, stacks):
            result = -1 if self.is_won(stacks) else 0
            return result

    class Plain(own_games.Drop):
        def score(self, stacks):
            return -1 if self.is_won(stacks) else 0

    def seen(game):
        with (search := solver.Solver(game)).working() as budget:
            search.value(game.start)
        return budget.spent, nk.play_out(game, nk.mcts(60), nk.mcts(60)).moves

    assert seen(Respelt(3, 4, 3)) == seen(Plain(3, 4, 3))


def test_a_game_that_just_fits_the_default_limit_fits_undeclared_too(monkeypatch):
    class Undeclared(own_games.MisereKayles):
        start = "|" * 12

        def score(self, pins):
            return 1

    declared = Undeclared()
    declared.best_score = 1
    with (search := solver.Solver(declared)).working() as budget:
        value = search.value(declared.start)
    for module in limits, solver:
        monkeypatch.setattr(module, "LIMIT", budget.spent)
    assert nk.solve(Undeclared()).value() == value
    with pytest.raises(nk.TooBig, match="add `best_score = 1`"):
        nk.solve(Undeclared(), limit=budget.spent).value()
