"""What an instructor draws for slides and exams."""

import re

import pytest

import nimkit as nk
from nimkit.drawing.number_line import number_line
from nimkit.drawing.scene import LIGHT, Line
from tests.widgets.clicking import text

pytestmark = pytest.mark.slow
TEXTBOOK = nk.NumberTree({"B": {"b1": 3, "b2": 12}, "C": [2, 4]})


class Row(nk.Game):
    """Take a coin from either end. A position holds the mover's lead."""

    start = (3, 9, 1, 2), 0

    def moves(self, position):
        row, lead = position
        if not row:
            return {}
        return {0: (row[1:], -lead - row[0]), len(row) - 1: (row[:-1], -lead - row[-1])}

    def score(self, position):
        return position[1]

    def position_grid(self, position):
        return [list(position[0])]


def words(axes):
    return [each.get_text() for each in axes.texts]


def pages(path):
    return len(re.findall(rb"/Type /Page\b", path.read_bytes()))


def test_a_named_tree_is_drawn_as_in_the_textbook():
    drawn = words(nk.plot_tree(TEXTBOOK, caption=False))
    assert sorted(drawn) == sorted(
        [
            "MAX",
            "MIN",
            "END",
            "▲",
            "▼",
            "▼",
            "B",
            "C",
            "b1",
            "b2",
            "3",
            "3",
            "2",
            "3",
            "12",
            "2",
            "4",
        ]
    )


@pytest.mark.parametrize("typed", [("B", "b1"), ["B", "b1"], "B, b1", "('B', 'b1')"])
def test_a_named_position_may_be_typed(typed):
    assert TEXTBOOK.parse(typed) == ("B", "b1")
    assert TEXTBOOK.parse("C") == ("C",) and TEXTBOOK.parse("C 1") == ("C", 1)


@pytest.mark.parametrize("prune", [False, True])
def test_a_blank_tree_gives_nothing_away(prune):
    axes = nk.plot_tree(TEXTBOOK, values=False, prune=prune)
    assert sorted(each for each in words(axes) if re.search(r"^\W?\d|α", each)) == [
        *("12", "2", "3", "4")
    ]
    assert "value for MAX" not in axes.get_label()
    assert not [each for each in words(axes) if "thick" in each or "skipped" in each]


@pytest.mark.parametrize("prune", [False, True])
def test_x_can_stay_max(prune):
    game, board = nk.TicTacToe(), "XX.XO...O"  # O is to move, and lost
    drawn = words(nk.plot_tree(game, board, max_is="x", prune=prune, caption=False))
    assert drawn[:2] == ["MIN", "O plays"] and drawn[2] == "+1"
    assert words(nk.plot_tree(game, board, prune=prune))[:3] == ["MAX", "O plays", "−1"]
    with pytest.raises(nk.NimkitError, match="'mover' or 'opponent', not 'X'"):
        nk.plot_tree(nk.Sticks(3), max_is="X")


def test_a_search_from_min_has_mirrored_bounds():
    drawn = words(nk.plot_tree(nk.NumberTree([[[5, 1], [7, 9]]]), 0, prune=True, max_is="opponent"))
    assert {"5", "≥7", "α=7 β=5"} <= set(drawn)


def test_payoffs_are_numbers_and_have_no_colour_of_a_result():
    for axes in nk.plot_tree(Row()), nk.plot_board(Row(), hints=True):
        assert not {LIGHT["win"], LIGHT["loss"]} & {each.get_color() for each in axes.texts}
    assert {"−5", "+7"} <= set(words(axes))
    assert "win" not in text(nk.play(TEXTBOOK, hints=True))
    told = repr(nk.review(nk.play_out(Row(), nk.perfect, nk.perfect)))
    assert "a payoff of +7" in told and "win" not in told


def test_grundy_values_are_the_published_ones():
    axes = nk.plot_positions(nk.Sticks(13, take=(1, 3, 4)), grundy=True)
    assert "".join(each[1] for each in words(axes) if re.fullmatch(r"\*\d", each)) == "0101232" * 2
    with pytest.raises(nk.NimkitError, match="whoever cannot move loses"):
        nk.plot_positions(nk.Sticks(misere=True), grundy=True)


def test_the_number_line_has_an_arrow_for_each_move():
    lines = [each for each in number_line(nk.Sticks(12), 12).shapes if isinstance(each, Line)][1:]
    arrows = [each.stroke for each in lines[:: len(lines) // 33]]
    assert [arrows.count(colour) for colour in ("win", "loss", "faint")] == [9, 9, 15]
    assert nk.plot_moves(nk.Sticks(12)).get_label().endswith("33 moves. Losing: 0, 4, 8 and 12.")
    for game, told in (nk.Nim(2, 2), "whole numbers"), (nk.Sticks(500), "room for"):
        with pytest.raises(nk.NimkitError, match=told):
            nk.plot_moves(game)


def test_a_search_is_saved_a_page_a_step(tmp_path):
    saved = nk.step_through(TEXTBOOK).save_pdf(tmp_path / "my talk")
    assert saved.name == "my talk.pdf" and pages(saved) == len(nk.alphabeta(TEXTBOOK).steps)
    assert len(set(re.findall(rb"/MediaBox \[.*?\]", saved.read_bytes()))) == 1


@pytest.mark.parametrize("prune", [False, True])
def test_a_question_and_its_key_are_two_files(tmp_path, prune):
    (tmp_path / "work.ipynb").write_text("kept")
    paths = nk.save_question(TEXTBOOK, out=tmp_path / "work.ipynb", prune=prune, text="$1 < $2?")
    assert [path.name for path in paths] == ["work.ipynb.pdf", "work.ipynb-key.pdf"]
    assert [*map(pages, paths)] == [1, 1] and (tmp_path / "work.ipynb").read_text() == "kept"
    assert paths[0].read_bytes() != paths[1].read_bytes()
