"""Charts: ordinary matplotlib lines and axes, for you to restyle."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nimkit.plots.canvas import axes_for
from nimkit.referee.learning import Point
from nimkit.support.errors import NimkitError, brief
from nimkit.support.prose import percent
from nimkit.support.scene import LIGHT

# Each line has its own marker and dashes, so that colour is not needed.
STYLES = {"win": "o-", "draw": "D:", "loss": "s--"}


def plot_learning(curve: list[Point], *, ax: Axes | None = None) -> Axes:
    """Draw what `learning_curve` measured: a line each for the chance of a win, draw and loss."""
    if not (isinstance(curve, list) and curve and all(isinstance(each, Point) for each in curve)):
        raise NimkitError(f"{brief(curve)} is no curve: give what nk.learning_curve returned.")
    axes, games, told = axes_for(ax, 780, 400), [point.games for point in curve], []
    for result, style in STYLES.items():
        chances = [getattr(point, result) for point in curve]
        if any(chances):
            told.append(f"{result}: {percent(chances[0], 0)} to {percent(chances[-1], 0)}")
            axes.plot(games, [*map(float, chances)], style, color=LIGHT[result], label=told[-1])
    size = 13 if ax is None else None  # our own figure is for a projector; theirs keeps its style
    axes.set_title("MENACE's exact chances", fontsize=size)
    axes.set_xlabel("Training games", fontsize=size)
    axes.set_ylabel("Chance", fontsize=size)
    axes.tick_params(labelsize=size)
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(-0.04, 1.04)
    axes.grid(axis="y", alpha=0.4)
    axes.legend(fontsize=size)
    axes.set_label(f"Learning curve from {games[0]:,} to {games[-1]:,} games. {'; '.join(told)}.")
    return axes
