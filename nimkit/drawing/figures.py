"""The figures for slides. Each returns its `Axes`; `ax.figure.savefig("tree.pdf")` saves one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nimkit.core.errors import NimkitError, brief, whole_number, yes_or_no
from nimkit.core.game import Game
from nimkit.core.support.prose import percent
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import read_position
from nimkit.drawing import beads
from nimkit.drawing.boards import large_picture, position_words
from nimkit.drawing.boards.threats import threat_grids
from nimkit.drawing.canvas import axes_for, show
from nimkit.drawing.html import snapshot
from nimkit.drawing.maps import position_map
from nimkit.drawing.number_line import number_line
from nimkit.drawing.scene import LIGHT
from nimkit.drawing.trees.fitting import TreeFitter
from nimkit.games.tictactoe.lines import board_game
from nimkit.strategies.hints import hints_at
from nimkit.strategies.learning_points import TRIAL_GAMES, Estimate, Point
from nimkit.strategies.menace import Menace

# Each line has its own marker and dashes, so that colour is not needed.
STYLES = {"win": "o-", "draw": "D:", "loss": "s--"}


def plot_positions(
    game: Game, *, fold: int | None = None, grundy: bool = False, ax: Axes | None = None
) -> Axes:
    """Label every pile a win or a loss, in rows of `fold`. A game on pairs gets a grid.

    With `grundy`, each position is labelled with its Grundy value.

    >>> from nimkit import Sticks
    >>> plot_positions(Sticks(12), fold=4).get_label()
    'Positions 0 to 12 in rows of 4. Losing: 0, 4, 8 and 12.'
    """
    fold = None if fold is None else whole_number(fold, "fold", least=1)
    with caching():
        return show(position_map(game, read_position(game), fold, yes_or_no(grundy, "grundy")), ax)


def plot_moves(game: Game, *, ax: Axes | None = None) -> Axes:
    """Draw a game on whole numbers as a number line, with an arrow for each move.

    It is the proof of who wins: from a losing position every arrow ends on a winning one, and
    from a winning position some arrow ends on a losing one.
    """
    with caching():
        return show(number_line(game, read_position(game)), ax)


def plot_tree(
    game: Game,
    position: Any = None,
    *,
    depth: int | None = None,
    symmetry: bool | None = None,
    prune: bool = False,
    evaluate: Callable[..., float] | None = None,
    order: Any = None,
    cut_ties: bool = True,
    values: bool = True,
    caption: bool = True,
    max_is: str = "mover",
    ax: Axes | None = None,
) -> Axes:
    """Draw the minimax tree, with backed-up values and a line of best play.

    depth, symmetry: how far down to draw, and whether to merge equivalent moves. Left out, they
        are chosen so that the tree is legible.
    evaluate: estimate the positions at that depth, as `minimax` does, and do not solve them.
    prune: draw the finished search of `alphabeta`, with its `order` and `cut_ties`.
    values: False leaves all but the leaves blank, for a class to fill in.
    caption: False drops the words under the tree.
    max_is: who is MAX: the "mover" at the root, their "opponent", or a mark such as "X".
    """
    with caching():
        fitter = TreeFitter(
            game,
            position,
            values=values,
            prune=prune,
            max_is=max_is,
            evaluate=evaluate,
            order=order,
            cut_ties=cut_ties,
        )
        scene, words = fitter.fit(depth, symmetry).draw()
    if yes_or_no(caption, "caption"):
        scene.add_caption(words)
    return show(scene, ax)


def plot_board(
    game: Game, position: Any = None, *, hints: bool = False, ax: Axes | None = None
) -> Axes:
    """Draw one position. With `hints`, a board with cells shows what each move gives."""
    position = read_position(game, position)
    outcomes = hints_at(game, position) if yes_or_no(hints, "hints") else None
    return show(large_picture(game, (position,), outcomes), ax)


def plot_beads(menace: Menace, position: Any = None, *, ax: Axes | None = None) -> Axes:
    """Draw the beads in one of MENACE's boxes; by default, in all for a small game on numbers."""
    if not isinstance(menace, Menace):
        raise NimkitError(f"{brief(menace)} has no beads: give what nk.Menace(game) made.")
    game, boxes = menace.game, menace.boxes
    if position is None and 0 < len(boxes) <= 40 and all(type(lid) is int for lid in boxes):
        return show(beads.all_boxes(game, boxes), ax)
    position = read_position(game, next(iter(boxes), None) if position is None else position)
    if not (held := menace.beads(position)):
        raise NimkitError(
            f"MENACE has no box for {position_words(game, position)}: choose a position where it "
            "is to move and has a choice."
        )
    return show(beads.one_box(game, position, held), ax)


def plot_learning(curve: list[Point], *, ax: Axes | None = None) -> Axes:
    """Chart what `learning_curve` measured, in ordinary lines that you can restyle."""
    if not (isinstance(curve, list) and curve and all(isinstance(each, Point) for each in curve)):
        raise NimkitError(f"{brief(curve)} is no curve: give what nk.learning_curve returned.")
    axes, games, told = axes_for(ax, 780, 400), [point.games for point in curve], []
    for result, style in STYLES.items():
        chances = [getattr(point, result) for point in curve]
        if any(chances):
            told.append(f"{result}: {percent(chances[0], 0)} to {percent(chances[-1], 0)}")
            axes.plot(games, [*map(float, chances)], style, color=LIGHT[result], label=told[-1])
    size = 13 if ax is None else None  # our own figure is for a projector; theirs keeps its style
    exact = not any(isinstance(point, Estimate) for point in curve)
    how = "exact chances" if exact else f"chances, estimated from {TRIAL_GAMES} trial games"
    axes.set_title(f"The learner's {how}", fontsize=size)
    axes.set_xlabel("Training games", fontsize=size)
    axes.set_ylabel("Chance", fontsize=size)
    axes.tick_params(labelsize=size)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(-0.04, 1.04)
    axes.grid(axis="y", alpha=0.4)
    axes.legend(fontsize=size)
    axes.set_label(f"Learning curve from {games[0]:,} to {games[-1]:,} games. {'; '.join(told)}.")
    if ax is None:  # JupyterLab gives a plain PNG no alt text
        vars(axes.figure)["_repr_html_"] = partial(snapshot, axes)
    return axes


def plot_threats(game: Game, position: Any = None, *, ax: Axes | None = None) -> Axes:
    """Draw where X and where O could win at once or fork, if it were their move."""
    board = read_position(game, position)
    return show(threat_grids(board_game(game), board), ax)
