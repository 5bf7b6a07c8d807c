"""Rules that do not stay put get a refusal or a right answer, and never a lucky one."""

import random

import pytest

import nimkit as nk
from tests.example_games import Custom


@pytest.mark.parametrize(
    "tool",
    [
        lambda game: nk.solve(game).value(),
        lambda game: nk.alphabeta(game),
        lambda game: nk.check(game, nk.random_move),
        lambda game: nk.census(game).games,
    ],
)
def test_a_game_has_no_dice(tool):
    game = Custom(9, lambda n: {"roll": max(0, n - random.randint(1, 2))} if n else {})
    with pytest.raises(ValueError, match=r"position alone.*def chances"):
        tool(game)


def test_a_game_may_shuffle_its_moves():
    game = Custom(8, lambda n: {t: n - t for t in random.sample([1, 2, 3], 3) if t <= n})
    assert nk.solve(game).value() == -1


@pytest.mark.parametrize(
    ("game", "name", "value", "same"),
    [
        (nk.TicTacToe(), "k", 2, nk.TicTacToe(k=2)),
        (nk.TicTacToe(k=2), "misere", True, nk.TicTacToe(k=2, misere=True)),
        (nk.Sticks(21), "misere", True, nk.Sticks(21, misere=True)),
        (nk.Sticks(21), "take", (1, 2), nk.Sticks(21, (1, 2))),
        (nk.Sticks(21), "take", [4, 1, 3], nk.Sticks(21, (1, 3, 4))),
        (nk.Nim(1, 1), "misere", True, nk.Nim(1, 1, misere=True)),
    ],
)
def test_a_rule_that_is_changed_after_use_holds_for_both_solvers(game, name, value, same):
    game.moves(game.start), nk.solve(game).value()
    setattr(game, name, value)
    values = [nk.solve(game, method=method).value() for method in ("auto", "general")]
    assert values == [nk.solve(same).value()] * 2
