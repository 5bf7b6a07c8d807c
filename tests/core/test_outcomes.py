import pytest
from hypothesis import given

from nimkit import Nim, Sticks, TicTacToe, perfect, solve
from nimkit.core.solver import outcomes
from nimkit.core.solver.outcomes import Outcome, move_outcomes, out_of_reach, outcome
from nimkit.core.support.limits import Budget
from nimkit.core.support.tool_cache import caching
from tests.example_games import Custom, Halving, random_games

UNKNOWN = Outcome(None, None)
CUBE = TicTacToe((4, 4, 4))


class Falling(TicTacToe):
    def moves(self, board):
        below = board[self.shape[1] :] + "#" * self.shape[1]
        return {cell: after for cell, after in super().moves(board).items() if below[cell] != "."}


@given(random_games())
def test_outcomes_are_the_solvers(game):
    solution = solve(game)
    assert outcome(game, game.start) == (solution.value(), solution.distance())
    for move, (value, distance) in move_outcomes(game, game.start).items():
        after = game.moves(game.start)[move]
        assert value == -solution.value(after)
        assert distance == (solution.distance(after) + 1 if value else None)


def test_each_move_is_judged_for_the_player_who_makes_it():
    assert move_outcomes(Sticks(), 5) == {1: (1, 3), 2: (-1, 2), 3: (-1, 2)}
    assert move_outcomes(TicTacToe(), "XOXOXO...") == {6: (1, 1), 7: (1, 3), 8: (1, 1)}
    assert move_outcomes(Sticks(), 0) == {}


@pytest.mark.parametrize(
    "game",
    [CUBE, TicTacToe(7, 5), TicTacToe(20, 5), TicTacToe(4, misere=True), Falling((6, 7), 4)],
    ids=repr,
)
def test_a_hopeless_board_gets_only_a_glance(game, monkeypatch):
    spent, spend = [], Budget.spend
    monkeypatch.setattr(Budget, "spend", lambda self, n: (spend(self, n), spent.append(n)))
    assert set(move_outcomes(game, game.start).values()) == {UNKNOWN}
    assert sum(spent) < outcomes.HINT_LIMIT / 4
    assert out_of_reach(game, game.start)


def test_what_is_plain_on_a_huge_board_is_still_shown():
    board = "OO" + "." * 30 + "O" + "." * 27 + "XXX."
    assert outcome(CUBE, board) == (1, 1)
    assert move_outcomes(CUBE, board)[63] == (1, 1)


def test_an_endless_game_is_unknown(monkeypatch):
    monkeypatch.setattr(outcomes, "HINT_LIMIT", 10_000)
    game = Custom(1, lambda n: {"on": n + 1, "stop": 0} if n == 1 else {"on": n + 1} if n else {})
    assert outcome(game, 2) == UNKNOWN
    assert move_outcomes(game, 1) == {"on": UNKNOWN, "stop": (1, 1)}


def test_hints_use_what_the_opponent_has_solved(monkeypatch):
    monkeypatch.setattr(outcomes, "HINT_LIMIT", 1_000)
    game = Custom(5_000, lambda n: {take: n - take for take in (1, 2) if take <= n})
    assert outcome(game, 5_000) == UNKNOWN
    with caching():
        perfect(game, 5_000)
        assert outcome(game, 5_000).value == solve(game).value()


def test_heaps_with_too_many_moves_to_list():
    assert outcome(Nim(), (10**18, 1)) == (1, 3)
    assert move_outcomes(Nim(), (10**18, 1)) == {}


@pytest.mark.parametrize(
    "game",
    [
        Sticks(10**18),
        Nim(10**9, 10**9),
        TicTacToe(misere=True),
        TicTacToe(5, 4),
        TicTacToe((3, 3, 3)),
        TicTacToe(7),
        TicTacToe(7, 3),
        Falling(4),
        Halving(),
    ],
    ids=repr,
)
def test_within_reach(game):
    assert not out_of_reach(game, game.start)
