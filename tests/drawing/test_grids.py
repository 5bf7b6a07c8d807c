"""position_grid, move_cells and move_text, as students write them."""

import re
from html import unescape
from itertools import product
from random import Random

import numpy
import pytest

import nimkit as nk
from nimkit.drawing.boards import Play, look
from nimkit.drawing.boards.grid_layout import GridLayout
from tests.student_games import NASTY, Bar, Toads
from tests.widgets.clicking import click, keys, text


def three_coins(grid=lambda n: ["o" * n], **more):
    """Take the last one or two coins of three."""
    methods = {"position_grid": grid, **more}
    rules = {"start": 3, "moves": lambda self, n: {str(k): n - k for k in (1, 2) if k <= n}}
    wrapped = {name: staticmethod(method) for name, method in methods.items()}
    return type("Coins", (nk.Game,), rules | wrapped)()


def labels(board):
    return [unescape(each) for each in re.findall('aria-label="(Row [^"]*)', board.state["html"])]


def test_a_cell_plays_its_move_and_needs_no_button():
    board = nk.play(Bar(), None)
    click(board, "cell 1 2")
    assert (board.match.position, keys(board, "move")) == ((4, 2, 2), [])
    click(board, "cell 0 0")
    assert "You cannot play there. Choose another place." in text(board, "status")
    assert board.match.moves == ((1, 2),)


@pytest.mark.parametrize("way_back", ["cell 0 1", "Undo"])
def test_a_pick_can_be_taken_back_before_the_second_click(way_back):
    board = nk.play(Toads(), None)
    click(board, "cell 0 1")
    assert labels(board)[1:3] == ["Row 0, column 1, T, picked", "Row 0, column 2, empty, target"]
    click(board, way_back)
    click(board, "cell 0 2")
    assert board.match.moves == ()
    click(board, "cell 0 1")
    click(board, "cell 0 2")
    assert board.match.position == ("T.TFF", "F")


@pytest.mark.parametrize(
    "grid",
    [
        ["X. O", "o"],
        (["X", "", None, "O"], ("o",)),
        "X. O\no\n",
        (row for row in ["X. O", "o"]),
        numpy.array([["X", ".", " ", "O"], ["o", " ", " ", " "]]),
    ],
)
def test_a_grid_may_be_written_in_many_ways(grid):
    rows = grid if hasattr(grid, "__len__") else list(grid)
    board = nk.play(three_coins(lambda n: rows if rows is grid else iter(rows)))
    assert labels(board) == [
        "Row 0, column 0, X",
        "Row 0, column 1, empty",
        "Row 0, column 3, O",
        "Row 1, column 0, o",
    ]


@pytest.mark.parametrize(
    "cells",
    [
        lambda n, move: [(0, n - int(move))],
        lambda n, move: (0, n - int(move)),
        lambda n, move: [[0, n - int(move)]],
        lambda n, move: {(0, n - int(move))},
        lambda n, move: n - int(move),
    ],
)
def test_a_moves_cells_may_be_written_in_many_ways(cells):
    board = nk.play(three_coins(move_cells=cells), None)
    click(board, "cell 0 1")
    assert (board.match.moves, text(board, "alert")) == (("2",), "")


@pytest.mark.parametrize(
    ("methods", "words"),
    [
        ({"grid": lambda n: n}, "position_grid(3) gave 3: return a list of rows"),
        ({"grid": lambda n: None}, "gave None: return a list of rows"),
        ({"grid": lambda n: [n]}, "in which 3 is not a row"),
        ({"grid": lambda n: ["o" * 1000]}, "room for 40 cells a side"),
        ({"grid": lambda n: [["much too long for a cell"]]}, "is over 12 letters long"),
        ({"grid": lambda n: 1 / 0}, "ZeroDivisionError"),
        ({"grid": lambda: ["o"]}, "begin it with `def position_grid(self, position):`"),
        ({"move_cells": lambda n, move: [(5, 5)]}, "(5, 5) is not a cell of the grid"),
        ({"move_cells": lambda n, move: [(0, -1)]}, "(0, -1) is not a cell of the grid"),
        ({"move_cells": lambda n, move: "left"}, "'left' is not a cell of the grid"),
        ({"move_text": lambda n, move: [move]}, "which is not text"),
    ],
)
def test_nonsense_gets_a_sentence_and_the_game_goes_on(methods, words):
    board = nk.play(three_coins(**methods), None)
    assert words in text(board, "alert")
    click(board, "move 1")
    assert board.match.position == 1


@pytest.mark.parametrize("cells", [lambda n, move: [(0, 0)], lambda n, move: [(0, 0)] * int(move)])
def test_a_move_whose_clicks_could_mean_another_has_a_button(cells):
    board = nk.play(three_coins(move_cells=cells), None)
    click(board, "move 0")
    assert board.match.moves == ("1",)


def test_a_games_other_attributes_are_left_alone():
    class Old(nk.Game):
        start, grid, cells, rows, turn, lines = 2, "mine", 7, None, 1, 3

        def moves(self, n):
            return {(0, n): n - 1} if n else {}

    board = nk.play(Old(), None)
    assert (keys(board, "move"), labels(board), text(board, "alert")) == (["move 0"], [], "")


def test_a_moves_words_reach_buttons_trees_and_reports():
    game = three_coins(move_text=lambda n, move: f"grab {move}")
    game.start = 4
    assert "grab 2" in text(nk.play(game)) and "grab 2" in text(nk.explore(game))
    assert "“grab 1” would have been right" in str(nk.check(game, lambda n: str(min(n, 2))))


def test_cells_and_words_stay_text():
    board = nk.play(three_coins(lambda n: [["<b>", "&lt;"]], move_text=lambda n, move: NASTY))
    assert labels(board) == ["Row 0, column 0, <b>", "Row 0, column 1, &lt;"]
    assert NASTY in text(board) and "<script>" not in board.state["html"]


@pytest.mark.parametrize("game", [Bar(), nk.Queen(3, 4), nk.Chomp(2, 5)], ids=repr)
def test_each_cells_hint_is_the_solvers(game):
    html, solution = nk.play(game, hints=True).state["html"], nk.solve(game)
    hinted = re.findall(r'data-key="cell (\d) (\d)"[^>]*aria-description="(\w+)', html)
    assert {(int(row), int(column)): word for row, column, word in hinted} == {
        move: "win" if solution.value(after) < 0 else "loss"
        for move, after in game.moves(game.start).items()
    }


def test_a_report_draws_its_boards_and_does_not_spell_them():
    report = nk.check(nk.Hexapawn(), nk.random_move)
    feedback = nk.check_exercise(lambda: report)
    for shown in (report, feedback):
        assert "<img" in shown._repr_html_() and not re.search("[XO.] ?/ ?[XO.]", repr(shown))


class Row(nk.Game):
    def __init__(self, start, piece="o"):
        self.start, self.piece = start, piece

    def moves(self, n):
        return {take: n - take for take in range(1, 6) if take <= n}

    def position_grid(self, n):
        return [self.piece * n]

    def move_cells(self, n, take):
        return [(0, n - take)]


@pytest.mark.parametrize(("coins", "lines"), [(15, 1), (16, 2), (39, 4)])
def test_a_long_row_is_folded_and_read_like_text(coins, lines):
    scene = look(Row(coins), coins).large(Play(coins, coins))
    places = [(spot.y, spot.x) for spot in scene.spots]
    assert places == sorted(set(places)) and len({y for y, _ in places}) == lines
    assert all(spot.x + spot.width <= scene.width for spot in scene.spots)
    assert "6 nodes" in nk.plot_tree(Row(coins), depth=1).get_label()


def test_what_a_move_changed_is_tinted_within_the_small_picture():
    scene = look(three_coins(), 9).small(before=19)
    boxes = [shape for shape in scene.shapes if getattr(shape, "fill", "") == "fresh"]
    assert len(boxes) == 10
    assert all(box.x + box.width <= scene.width for box in boxes)
    assert all(box.y + box.height <= scene.height for box in boxes)


@pytest.mark.parametrize("size", [(5, 6), (1, 27)])
def test_a_preview_covers_each_changed_cell_once_and_no_other(size):
    sheet, random = GridLayout(size, 30, discs=False, rack=False), Random(0)
    cells = list(product(*map(range, size)))
    for _ in range(100):
        changed = {cell: None for cell in cells if random.random() < 0.7}
        covered = [
            cell
            for cell, box in product(cells, sheet.preview(changed))
            if 0 < sheet.middle(cell)[0] - box.x < box.width
            and 0 < sheet.middle(cell)[1] - box.y < box.height
        ]
        assert covered == list(changed)


def test_pieces_to_click_are_outlined_where_others_like_them_are_not():
    def outlined(game):
        shapes = look(game, game.start).large(Play(game.start, game.start)).shapes
        return sum(getattr(shape, "stroke", None) == "focus" for shape in shapes)

    assert (outlined(Row(12)), outlined(Row(5)), outlined(nk.Chomp())) == (5, 0, 0)


@pytest.mark.filterwarnings("error")
def test_an_emoji_that_the_font_lacks_is_saved_by_name(tmp_path):
    ax = nk.plot_board(Row(2, "🐸♛"))
    ax.figure.savefig(tmp_path / "frogs.png")
    assert [text.get_text() for text in ax.texts] == ["Fr", "♛"] * 2


def test_a_plotted_tree_says_why_it_has_no_boards():
    assert "Row.position_grid(2)" in " ".join(
        t.get_text() for t in nk.plot_tree(Row(2, None)).texts
    )
