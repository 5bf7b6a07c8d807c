"""From its second question on, a `Solution` answers for a small game from one table."""

import random

import pytest
from hypothesis import given

import nimkit as nk
from nimkit.backstage.sweep import every_value
from tests.example_games import Custom, random_games, reachable, textbook

pytestmark = pytest.mark.whole_tables


@given(random_games())
def test_the_table_is_the_textbooks(game):
    plain = textbook(game)
    assert every_value(game, game.start, 10**6) == {at: plain(at)[0] for at in reachable(game)}


def test_many_questions_ask_for_each_positions_moves_about_once():
    board, asked = nk.TicTacToe(), []
    game = Custom(board.start, lambda at: asked.append(at) or board.moves(at), board.score)
    solution, plain = nk.solve(game), textbook(board)
    solution.value()
    solution.value("X........")
    asked.clear()
    assert all(solution.value(at) == plain(at)[0] for at in reachable(board))
    assert asked == []


def test_a_typed_position_is_still_read_and_checked():
    solution = nk.solve(nk.TicTacToe())
    assert [solution.value(at) for at in (None, "x../.../...", "xo. ... ...")] == [0, 0, 1]
    with pytest.raises(nk.NimkitError, match="cannot happen"):
        solution.value("XX.......")


def test_positions_that_grow_huge_are_given_up_early():
    asked = []
    squaring = Custom(9, lambda n: asked.append(n) or {"square": n * n})
    assert every_value(squaring, 9, 10**6) == {}
    assert max(asked).bit_length() < 20_000


def test_a_students_parse_is_never_skipped():
    class Backwards(nk.Game):
        start = "ab"

        def parse(self, typed):
            return typed[::-1]

        def moves(self, word):
            return {"ab": {"end": ""}, "ba": {"turn": "ab"}, "": {}}[word]

    solution = nk.solve(Backwards())
    assert [solution.value(word) for word in ("ab", "", "ab", "ba")] == [-1, -1, -1, 1]


@pytest.mark.parametrize(
    "moves",
    [
        lambda n: {"on": n + 1},
        lambda n: {"square": n * n + 2},
        lambda n: {"stay": n},
        lambda n: {"none": None} if n else {},
        lambda n: [n - 1],
        lambda n: {"roll": n - random.randint(1, 2)} if n > 0 else {},
    ],
)
def test_a_faulty_or_endless_game_is_left_to_the_solver(moves):
    assert every_value(Custom(9, moves), 9, 10**6) == {}
