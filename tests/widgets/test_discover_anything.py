"""discover on games other than the stick game."""

import pytest

import nimkit as nk
from tests.example_games import reachable
from tests.student_games import Halving, Race, Squares
from tests.widgets.clicking import click, keys, text

BUTTONS = {1: "Winning", 0: "Drawn", -1: "Losing"}


class Divisors(nk.Game):
    start = 720

    def moves(self, n):
        return {prime: n // prime for prime in (2, 3, 5) if n % prime == 0}


class Overshoot(nk.Game):
    start = 7

    def moves(self, n):
        return {take: n - take for take in (2, 3)} if n > 0 else {}

    def score(self, n):
        return {0: -1, -1: 0, -2: 1}[n]


@pytest.mark.parametrize("game", [Race(), Halving(), Squares(), Divisors(), Overshoot()], ids=repr)
def test_it_leads_from_the_end_and_accepts_just_the_solvers_labels(game):
    view, solution = nk.discover(game), nk.solve(game)
    for _ in reachable(game):
        value = solution.value(view._chosen)
        click(view, BUTTONS[-value or 1])
        assert " is not " in text(view, "status")
        click(view, BUTTONS[value])
    assert "All are right" in text(view, "status")
    assert view.test(lambda n: solution.value(n) < 0).passed
    assert "You may take" not in keys(view)


def test_the_race_to_21_folds_by_four():
    view = nk.discover(Race(), "n % 4 == 1")
    assert "Is position 21 winning or losing" in text(view) and "It holds." in text(view)
    for n in range(21, -1, -1):
        click(view, "Losing" if n % 4 == 1 else "Winning")
    for columns, pattern in ((5, False), (4, True)):
        click(view, "Columns", str(columns))
        assert ("each column is all winning or all losing" in text(view)) == pattern


def test_a_huge_game_is_refused():
    game = Halving()
    game.start = 10**30
    with pytest.raises(nk.TooBig, match="start nearer to the end"):
        nk.discover(game)
