from itertools import combinations

import matplotlib.pyplot as plt
import pytest

import nimkit as nk
from tests.student_games import Coins, Halving, Nasty, Queen

pytestmark = pytest.mark.slow
BOARD, TEXTBOOK = nk.TicTacToe(), nk.NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def trained(game):
    menace = nk.Menace(game, seed=1)
    menace.train(games=300)
    return menace


FIGURES = {
    "piles": lambda: nk.plot_positions(nk.Sticks(24), fold=4),
    "many piles": lambda: nk.plot_positions(nk.Sticks(130, take=(2, 4, 7), misere=True)),
    "two heaps": lambda: nk.plot_positions(nk.Nim(9, 12)),
    "pairs": lambda: nk.plot_positions(Queen()),
    "headline": lambda: nk.plot_tree(BOARD),
    "endgame": lambda: nk.plot_tree(BOARD, "XO..X...O"),
    "sticks": lambda: nk.plot_tree(nk.Sticks(21)),
    "squeezed": lambda: nk.plot_tree(nk.Sticks(7), depth=7),
    "nim": lambda: nk.plot_tree(nk.Nim()),
    "cube": lambda: nk.plot_tree(nk.TicTacToe((3, 3, 3))),
    "own game": lambda: nk.plot_tree(Halving()),
    "two lines": lambda: nk.plot_tree(Coins()),
    "pruned": lambda: nk.plot_tree(TEXTBOOK, prune=True),
    "pruned boards": lambda: nk.plot_tree(BOARD, prune=True),
    "hints": lambda: nk.plot_board(BOARD, "X...O...X", hints=True),
    "binary": lambda: nk.plot_board(nk.Nim(), hints=True),
    "threats": lambda: nk.plot_threats(BOARD, "XO..X...O"),
    "curve": lambda: nk.plot_learning(nk.learning_curve(nk.Menace(BOARD, seed=1), points=3)),
    "one box": lambda: nk.plot_beads(trained(BOARD)),
    "all boxes": lambda: nk.plot_beads(trained(nk.Sticks())),
}


def texts(ax):
    return [label.get_text() for label in ax.texts]


@pytest.mark.parametrize("name", [name for name in FIGURES if name != "curve"])
def test_no_text_overlaps_or_leaves_the_figure(name):
    ax = FIGURES[name]()
    ax.figure.canvas.draw()
    boxes = [(label.get_text(), label.get_window_extent().padded(-1)) for label in ax.texts]
    assert ax.get_label()
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []
    assert all(
        ax.figure.bbox.contains(*box.min) and ax.figure.bbox.contains(*box.max) for _, box in boxes
    )
    assert min(label.get_fontsize() for label in ax.texts) >= 7.4


def test_folding_lines_up_the_losing_piles():
    ax = nk.plot_positions(nk.Sticks(24), fold=4)
    losses = [label.get_position() for label in ax.texts if label.get_text() == "loss"]
    assert (len(losses), len({x for x, _ in losses}), texts(ax).count("win")) == (7, 1, 18)


def test_the_headline_tree_says_what_it_merged_and_cut():
    written = texts(nk.plot_tree(BOARD))
    assert (written.count("0"), written.count("+1"), written.count("MAX")) == (9, 7, 2)
    assert "Equivalent moves are merged" in " ".join(written)
    assert "Cut off after 2 moves" in " ".join(written)


@pytest.mark.parametrize("prune", [False, True])
@pytest.mark.parametrize("game", [BOARD, nk.Sticks(21), nk.Nim()], ids=repr)
def test_too_deep_a_tree_is_refused_with_a_depth_that_fits(game, prune):
    with pytest.raises(nk.TooBig, match=r"use depth=\d") as refusal:
        nk.plot_tree(game, depth=9, prune=prune)
    assert not plt.get_fignums()
    depth = int(str(refusal.value).split("depth=")[1].split()[0])
    assert "MIN" in texts(nk.plot_tree(game, depth=depth, prune=prune))


@pytest.mark.parametrize(("kind", "mark"), [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_a_finished_search_saves_for_a_slide(tmp_path, kind, mark):
    ax = nk.plot_tree(TEXTBOOK, prune=True)
    ax.figure.savefig(tmp_path / f"tree.{kind}")
    assert mark in (tmp_path / f"tree.{kind}").read_bytes()[:400]
    assert "≤2" in texts(ax)
    assert "Entered 11 nodes and saved 2." in ax.get_label()


def test_text_shrinks_with_the_axes_it_is_given():
    figure, (small, large) = plt.subplots(1, 2, width_ratios=(1, 2), figsize=(9, 9))
    assert nk.plot_tree(TEXTBOOK, ax=small) is small
    nk.plot_tree(TEXTBOOK, ax=large)
    figure.canvas.draw()
    assert large.texts[0].get_fontsize() == pytest.approx(2 * small.texts[0].get_fontsize())


def test_a_figure_has_alt_text_until_it_is_edited():
    ax = nk.plot_positions(nk.Sticks(8))
    assert "Losing: 0, 4 and 8." in ax.figure._repr_html_()
    ax.set_title("Mine")
    assert ax.figure._repr_html_() is None


@pytest.mark.filterwarnings("ignore:Glyph")  # on a machine with no font for Chinese
def test_text_stays_text():
    ax = nk.plot_tree(Nasty())
    ax.figure.canvas.draw()
    assert {"<b>$x$ & 汉", r"<i>\frac $y$", "Ω<script>"} <= set(texts(ax))
    assert not any(label.get_parse_math() for label in ax.texts)


def test_the_learning_curve_is_an_ordinary_chart_of_the_measured_odds():
    curve = nk.learning_curve(nk.Menace(nk.Sticks(5), seed=1), games=40, points=4)
    ax = nk.plot_learning(curve)
    win, loss = ax.get_lines()  # nobody can draw
    assert list(win.get_xdata()) == [0, 10, 20, 30, 40]
    assert list(win.get_ydata()) == pytest.approx([point.win for point in curve])
    assert list(loss.get_ydata()) == pytest.approx([point.loss for point in curve])
    assert [text.get_text()[:4] for text in ax.get_legend().get_texts()] == ["win:", "loss"]
    assert ax.axison and ax.get_xlabel() == "Training games"
    before = ax.figure._repr_html_()
    win.set_color("black")
    assert 'alt="Learning curve from 0 to 40 games.' in before != ax.figure._repr_html_()


@pytest.mark.parametrize("name", FIGURES)
def test_a_title_stands_inside_the_figure_and_above_the_picture(name):
    ax = FIGURES[name]()
    title = ax.set_title("My title", fontsize=20)
    ax.figure.canvas.draw()
    box = title.get_window_extent()
    assert ax.figure.bbox.contains(*box.min) and ax.figure.bbox.contains(*box.max)
    assert not box.overlaps(ax.bbox)


def test_every_plot_keeps_to_its_own_subplot():
    figure, axes = plt.subplots(2, 3, figsize=(15, 9))
    curve = nk.learning_curve(menace := nk.Menace(nk.Sticks(5), seed=1), games=20, points=2)
    plots = {
        nk.plot_positions: Queen(),
        nk.plot_tree: TEXTBOOK,
        nk.plot_board: nk.Nim(),
        nk.plot_threats: BOARD,
        nk.plot_beads: menace,
        nk.plot_learning: curve,
    }
    for (plot, subject), ax in zip(plots.items(), axes.flat, strict=True):
        assert plot(subject, ax=ax) is ax
    figure.canvas.draw()
    assert plt.get_fignums() == [figure.number]
    for ax in axes.flat:
        assert all(ax.bbox.padded(2).contains(*text.get_window_extent().max) for text in ax.texts)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: nk.plot_positions(BOARD), "use nk.plot_tree"),
        (lambda: nk.plot_positions(nk.Sticks(10**9)), "at most 1,000"),
        (lambda: nk.plot_positions(nk.Sticks(10**30, take=[10**29])), "at most 1,000"),
        (lambda: nk.plot_positions(nk.Sticks(), fold=0), "1 or more"),
        (lambda: nk.plot_positions(nk.Sticks(), fold=99), "choose a fold from 1 to 40"),
        (lambda: nk.plot_positions(nk.Nim(3, 3), fold=2), "leave out fold"),
        (lambda: nk.plot_tree(BOARD, ax=plt.figure()), "one Axes"),
        (lambda: nk.plot_tree(BOARD, order=[4]), "add prune=True"),
        (lambda: nk.plot_tree(nk.Nim(999, 999)), "later position"),
        (lambda: nk.plot_beads(nk.Menace(BOARD), "X........"), "no box"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(ValueError, match=words):
        call()
