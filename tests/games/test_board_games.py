"""Connect Four, Chomp, Hexapawn and the queen, against published figures and plain code."""

import random
from pathlib import Path

import pytest

import nimkit as nk
from tests.example_games import reachable
from tests.student_games import Bar


@pytest.mark.slow
def test_connect_four_on_4_by_4_is_a_draw_with_161_029_positions():
    game = nk.ConnectFour(4, 4)
    assert (nk.census(game).positions, nk.solve(game).value()) == (161_029, 0)


@pytest.mark.parametrize(
    "shape", [(6, 7, 4), (1, 5, 2), (5, 1, 2), (3, 8, 3), (7, 2, 2), (2, 2, 1)]
)
def test_connect_four_ends_just_when_a_line_is_full(shape):
    game = nk.ConnectFour(*shape)
    for seed in range(40):
        for board in nk.play_out(game, nk.random_move, nk.random_move, seed=seed).positions:
            won = any({board[n] for n in line} in ({"X"}, {"O"}) for line in game.lines)
            assert (not game.moves(board)) == (won or "." not in board)
            assert (game.score(board) == -1) == won
            assert game.parse(board) == board
    assert len(nk.ConnectFour().lines) == 69


def test_on_the_full_board_the_computer_blocks_and_says_when_it_guesses():
    game = nk.ConnectFour()
    board = nk.Match(game, moves=[0, 6, 1, 6, 2]).position
    assert nk.expert(game, board, limit=20_000) == [3]
    assert "guessed" in nk.play(game, moves=[3]).state["html"]


def test_chomp_is_the_students_chomp_and_the_first_player_wins():
    for bar in reachable(nk.Chomp(3, 4)):
        assert nk.Chomp(3, 4).moves(bar) == Bar().moves(bar)
    sizes = [(rows, columns) for rows in range(1, 5) for columns in range(1, 6)]
    assert [size for size in sizes if nk.solve(nk.Chomp(*size)).value() < 0] == [(1, 1)]


def test_hexapawn_is_lost_in_six_moves_and_menace_learns_to_win_it():
    game = nk.Hexapawn()
    assert (nk.solve(game).value(), nk.solve(game).distance()) == (-1, 6)
    menace = nk.Menace(game, seat=2, seed=1)
    first, *_, last = nk.learning_curve(menace, nk.perfect, 300, points=1)
    assert first.win < 0.6 and last.win > 0.95


def test_the_queen_loses_on_wythoffs_pairs():
    golden, solution = (1 + 5**0.5) / 2, nk.solve(nk.Queen(20, 20))
    pairs = {(int(n * golden), int(n * golden) + n) for n in range(9)}
    squares = [(row, column) for column in range(21) for row in range(column + 1)]
    assert {square for square in squares if solution.value(square) < 0} == pairs


@pytest.mark.parametrize(
    ("game", "typed", "position"),
    [
        (nk.ConnectFour(2, 3, 3), "- - - / x 0 _", "...XO."),
        (nk.ConnectFour(2, 3, 3), ["...", "XO."], "...XO."),
        (nk.Chomp(), "4, 2", (4, 2, 0, 0)),
        (nk.Hexapawn(), ("ooo/.x./x.x", "o"), ("OOO.X.X.X", "O")),
        (nk.Queen(), [2, 3], (2, 3)),
    ],
)
def test_positions_as_people_type_them(game, typed, position):
    assert game.parse(typed) == position


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        (nk.ConnectFour(2, 3, 3), "X../...", "hangs in the air"),
        (nk.ConnectFour(2, 3, 3), ".../O..", "X starts"),
        (nk.ConnectFour(), "X", "6 rows of 7"),
        (nk.Chomp(), (2, 4), "no more than the one above"),
        (nk.Hexapawn(), "OOO...XXX", "the mark to move"),
        (nk.Queen(), 3, "a row and a column"),
    ],
)
def test_impossible_positions_are_explained(game, typed, words):
    with pytest.raises(nk.NimkitError, match=words):
        game.parse(typed)


@pytest.mark.parametrize("name", ["connect_four", "chomp", "hexapawn"])
def test_an_example_works_when_it_is_copied_into_a_notebook(name):
    source, names = Path(nk.__file__).with_name("games") / f"{name}.py", {"__name__": "__main__"}
    exec(source.read_text(encoding="utf-8"), names)
    kind = name.title().replace("_", "")
    mine, ours = names[kind](), getattr(nk, kind)()
    moves = [random.Random(1).choice(list(ours.moves(ours.start)))]
    assert repr(nk.play(mine, None, moves=moves)) == repr(nk.play(ours, None, moves=moves))
