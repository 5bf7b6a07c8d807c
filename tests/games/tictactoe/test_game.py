from collections import Counter
from functools import cache
from itertools import product

import pytest

import nimkit as nk
from nimkit.games.tictactoe.lines import straight_lines, symmetries
from tests.example_games import reachable

GAME = nk.TicTacToe()


def test_published_counts_of_games_by_result():
    @cache
    def results(board):
        if moves := GAME.moves(board):
            return sum(map(results, moves.values()), Counter())
        return Counter(["draw" if GAME.score(board) == 0 else "XO"[GAME.turn(board) == "X"]])

    assert results(GAME.start) == {"X": 131_184, "O": 77_904, "draw": 46_080}  # OEIS A061526-9
    finished = [board for board in reachable(GAME) if not GAME.moves(board)]
    assert len(finished) == 958  # UCI Tic-Tac-Toe Endgame
    assert sum(bool(GAME.full_lines(board, "X")) for board in finished) == 626


def test_parse_accepts_exactly_the_boards_that_play_reaches():
    accepted = set()
    for cells in product("XO.", repeat=9):
        try:
            accepted.add(GAME.parse("".join(cells)))
        except ValueError:
            continue
    assert accepted == set(reachable(GAME))


@pytest.mark.parametrize(
    "typed",
    [
        "xo..x...o",
        "X0--X___0",
        "XO./.X./..O",
        "XO. .X. ..O",
        " X O .\r\n . X .\r\n . . O\r\n",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
        "|X|O|.|\n|.|X|.|\n|.|.|O|",
        ["XO.", ".X.", "..O"],
        ["XO ", " X ", "  O"],
        [["X", "O", ""], [None, "x", " "], [".", "-", 0]],
        list("XO..X...O"),
    ],
)
def test_boards_as_people_type_them(typed):
    assert GAME.parse(typed) == "XO..X...O"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("XO.", "3 cells but this game needs 9"),
        ("XXX......", "3 X and 0 O"),
        ("O........", 'first_mark="O"'),
        ("XXXOOO...", "Both X and O have a line"),
        ("XXXOO.O..", "Play went on after X"),
        ("XO..Z....", "'Z'"),
        ("XO/..../...", "differ in length"),
        (7, "not a board"),
    ],
)
def test_an_impossible_board_is_explained(typed, words):
    with pytest.raises(ValueError, match=words):
        nk.solve(GAME).value(typed)


@pytest.mark.parametrize(
    ("shape", "k", "lines", "views"),
    [((3, 3), 3, 8, 8), ((3, 4), 3, 14, 4), ((3, 3, 3), 3, 49, 48), ((4, 4, 4), 4, 76, 48)],
)
def test_lines_and_symmetries(shape, k, lines, views):
    found = {frozenset(line) for line in straight_lines(shape, k)}
    assert (len(found), len(symmetries(shape))) == (lines, views)
    for order in symmetries(shape):
        assert {frozenset(order[cell] for cell in line) for line in found} == found


def test_threats_and_forks_match_their_definitions():
    def placed(board, cell, mark):
        return board[:cell] + mark + board[cell + 1 :]

    def wins(board, mark):
        empty = [cell for cell in range(9) if board[cell] == "."]
        return [cell for cell in empty if GAME.full_lines(placed(board, cell, mark), mark)]

    for board, mark in product(filter(GAME.moves, reachable(GAME)), "XO"):
        assert nk.threats(GAME, board, mark) == wins(board, mark)
        if not wins(board, mark):
            doubles = [c for c in GAME.moves(board) if len(wins(placed(board, c, mark), mark)) > 1]
            assert nk.forks(GAME, board, mark) == doubles
