import pytest

from nimkit import Nim, NimkitError, Sticks, TicTacToe, solve
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.tool_cache import caching
from tests.example_games import Halving, answers, reachable, textbook


class TenSticks(Sticks):
    start = 10


class NeverTwoFromEven(Sticks):
    def moves(self, n):
        return {taken: left for taken, left in super().moves(n).items() if taken != 2 or n % 2}


class DrawnSticks(Sticks):
    def score(self, n):
        return 0


class AtMostTwo(Nim):
    def moves(self, heaps):
        return {move: after for move, after in super().moves(heaps).items() if move[1] <= 2}


class LastLoses(Nim):
    def score(self, heaps):
        return 1


class FullBoardLoses(TicTacToe):
    def score(self, board):
        return -1


class RowsOnly(TicTacToe):
    lines = ((0, 1, 2), (3, 4, 5), (6, 7, 8))


@pytest.mark.parametrize(
    ("game", "method"),
    [
        (Sticks(), "period"),
        (TenSticks(), "period"),
        (Nim(), "nim-sum"),
        (TicTacToe(), "threats"),
        (Halving(), "general"),
    ],
    ids=repr,
)
def test_the_fastest_method_is_chosen(game, method):
    assert solve(game).method == method
    assert solve(game, method="general").method == "general"


@pytest.mark.parametrize(
    "game",
    [
        NeverTwoFromEven(),
        DrawnSticks(),
        AtMostTwo(),
        LastLoses(),
        FullBoardLoses(),
        RowsOnly(),
        TicTacToe(misere=True),
    ],
    ids=repr,
)
def test_changed_rules_get_the_right_answers(game):
    solution, result = solve(game), textbook(game)
    for position in reachable(game)[:300]:
        value, length = result(position)
        assert solution.value(position) == value
        assert solution.distance(position) == (length if value else None)


def test_a_method_replaced_on_one_game_counts_as_changed_rules():
    game = Sticks(4)
    game.moves = Sticks(take=(1, 4)).moves
    assert answers(solve(game), None) == (1, [4], 1)


def test_positions_are_read_as_typed():
    assert solve(TicTacToe()).best_moves("xx-/oo-/---") == [2]


@pytest.mark.parametrize(
    ("ask", "complaint"),
    [
        (lambda: solve(Sticks), "add brackets"),
        (lambda: solve(Sticks(), method="fast"), "method must be"),
        (lambda: solve(Sticks(), limit=0), "limit must be a whole number"),
        (lambda: solve(Sticks()).value(-1), "0 or more"),
    ],
)
def test_bad_input_is_explained(ask, complaint):
    with pytest.raises(NimkitError, match=complaint):
        ask()


def test_solvers_are_shared_only_within_a_block():
    game = Halving()
    with caching() as memory:
        shared = solver_for(game)
        with caching():
            assert solver_for(game) is shared
        assert solver_for(Halving()) is not shared
    assert solver_for(game) is not shared
    with caching(memory):
        assert solver_for(game) is shared
