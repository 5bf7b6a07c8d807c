from random import Random

import pytest
from hypothesis import given

from nimkit import Nim, NimkitError, Sticks, TicTacToe, TooBig, perfect, solve
from nimkit.core.support.tool_cache import caching
from nimkit.games.tictactoe.solver import TicTacToeSolver
from tests.example_games import quiet_board, random_games, reachable, textbook


def assert_follows_its_definition(game):
    result = textbook(game)

    def merit(after):
        theirs, length = result(after)
        if theirs <= 0:
            return -theirs, -length if theirs else 0
        ends = [end for end in game.moves(after).values() if not game.moves(end)]
        return -theirs, length, -sum(game.score(end) < 0 for end in ends)

    with caching():
        for position in reachable(game):
            merits = {move: merit(after) for move, after in game.moves(position).items()}
            best = [move for move in merits if merits[move] == max(merits.values())]
            assert perfect(game, position) == best, position


@pytest.mark.parametrize(
    "game",
    [
        TicTacToe(),
        TicTacToe((2, 3), misere=True),
        Sticks(40, take=(2, 4, 7)),
        Sticks(40, take=(3, 4, 5, 9), misere=True),
        Nim(3, 4, 5),
        Nim(3, 4, 5, misere=True),
    ],
    ids=repr,
)
def test_every_position_of_the_built_in_games(game):
    assert_follows_its_definition(game)


@given(random_games())
def test_every_position_of_any_game(game):
    assert_follows_its_definition(game)


def test_it_never_dawdles_and_never_gives_up():
    assert perfect(TicTacToe(), "XXOOX.O..") == [7, 8]
    assert perfect(TicTacToe(), "XO.X.....") == [6]


def test_huge_games():
    assert perfect(Sticks(), 10**18 + 2) == [2]
    assert perfect(Nim(), (10**18, 10**18)) == [(0, 1), (1, 1)]


def test_without_distances_it_keeps_the_value_wins_at_once_and_blocks(monkeypatch):
    monkeypatch.setattr(TicTacToeSolver, "distance_limit", 1)
    game = TicTacToe(4, 3)
    assert perfect(TicTacToe(), "XXOOX.O..") == [7, 8]
    assert perfect(TicTacToe(), "XO.X.....") == [6]
    for seed in range(20):
        board = quiet_board(game, Random(seed), 13 + seed % 3)
        moves = perfect(game, board)
        assert moves
        assert set(moves) <= set(solve(game).best_moves(board))


def test_the_limit():
    with pytest.raises(TooBig, match="limit=100_000"):
        perfect(TicTacToe((4, 4, 4)), "." * 64, limit=10_000)
    with pytest.raises(NimkitError, match="limit must be"):
        perfect(Sticks(), 5, limit=0)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("XXOOX.O..", "I win with this move."),
        ("XO.......", "I can force a win, and this move keeps it."),
        (".........", "I can force a draw but not a win, and this move keeps the draw."),
        ("XO.X.....", "I lose against best play, whichever move I make."),
    ],
)
def test_why(board, reason):
    assert perfect.why(TicTacToe(), board, perfect(TicTacToe(), board)[0]) == reason
