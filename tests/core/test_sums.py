"""`game + game`, held to plain recursion."""

from html import unescape

import pytest

import nimkit as nk
from tests.example_games import reachable, textbook
from tests.student_games import Halving
from tests.widgets.clicking import click, keys, text

SUMS = [
    nk.Sticks(9, take=(1, 3, 4)) + nk.Sticks(6),
    nk.Nim(2, 3) + nk.Sticks(7, take=(2, 5)),
    nk.Chomp(2, 3) + nk.Queen(2, 3) + nk.Sticks(2),
    Halving() + nk.Nim(1, 2),
]


@pytest.mark.parametrize("game", SUMS, ids=repr)
def test_every_answer_is_that_of_plain_recursion(game):
    solution, general, plain = nk.solve(game), nk.solve(game, method="general"), textbook(game)
    assert solution.method == "grundy"
    for position in reachable(game):
        assert solution.value(position) == plain(position)[0]
        assert solution.best_moves(position) == general.best_moves(position)
        assert solution.distance(position) == general.distance(position)
    assert nk.check(game, nk.perfect).verdict == "perfect"


def test_sums_are_flat_however_they_are_made():
    a, b, c = nk.Sticks(1), nk.Nim(2), nk.Sticks(3)
    assert ((a + b) + c).start == (a + (b + c)).start == sum([a, b, c]).start == (1, (2,), 3)
    assert (a + b + c).moves((0, (1,), 0)) == {(1, (0, 1)): (0, (0,), 0)}
    assert repr(a + b) == "Sticks(1) + Nim(2)"
    assert (a + c).parse("(1, 2)") == (a + c).parse([1, "2"]) == (1, 2)


def test_huge_parts_are_not_searched():
    game = nk.Sticks(10**18 + 1) + nk.Nim(10**12, 10**12 + 4) + nk.Sticks(10**9, take=(1, 3, 4))
    solution = nk.solve(game, limit=5_000)
    assert nk.grundy(game) == 1 ^ 4 ^ 2
    assert solution.best_moves() == nk.perfect(game, None) == [(1, (1, 1))]
    lost = nk.Nim(10**12) + nk.Nim(10**12)
    assert nk.solve(lost).value() == -1 and len(nk.perfect(lost, None)) == 1
    many = sum(nk.Chomp(3, columns) for columns in range(1, 13))
    assert nk.solve(many).value() == (1 if nk.grundy(many) else -1)


class LateMisere(nk.Game):
    start = 10**7

    def moves(self, n):
        return {1: n - 1} if n else {}

    def score(self, n):
        return n + 1


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (nk.Sticks(5, misere=True), "as in misère play"),
        (nk.Sticks(10**18, misere=True), "cannot move loses"),
        (nk.Nim(10**9, 5, misere=True), "cannot move loses"),
        (nk.TicTacToe(), "a draw"),
        (nk.ConnectFour(), "a draw"),
        (3, "3 is not a game"),
        (nk.Nim, "add brackets"),
    ],
    ids=repr,
)
def test_a_part_that_may_end_otherwise_is_refused(other, words):
    with pytest.raises(nk.NimkitError, match=words):
        nk.Sticks(3) + other


def test_an_ending_too_far_off_to_see_is_refused_when_it_is_met():
    game = nk.Sticks(3) + LateMisere()
    with pytest.raises(nk.NimkitError, match="as in misère play"):
        game.moves((3, 0))
    with pytest.raises(nk.NimkitError, match="cannot move loses"):
        nk.solve(game).value((3, 5))


def test_a_board_plays_each_part_by_its_own_clicks():
    board = nk.play(nk.Sticks(5) + nk.Hexapawn(), None, hints=True)
    assert "Game 0 is *1" in text(board) and "Take 1, 2 or 3." in text(board)
    assert "last stick wins" not in text(board)
    click(board, "game 0 stick 3")
    click(board, "game 1 cell 2 1")
    assert "Picked row 2, column 1" in text(board)
    click(board, "game 1 cell 1 1")
    assert board.match.moves == ((0, 2), (1, ((2, 1), (1, 1))))
    assert len(keys(board, "move")) == 3
    assert "nk.play(nk.Sticks(5) + nk.Hexapawn(), None" in unescape(board.state["html"])
