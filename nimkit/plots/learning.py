"""The learning curve."""

from matplotlib.axes import Axes
from matplotlib.pyplot import subplots
from matplotlib.ticker import PercentFormatter

from nimkit.games.errors import NimkitError, brief
from nimkit.pictures.scene import LIGHT
from nimkit.pictures.words import percent
from nimkit.plots.canvas import check_axes
from nimkit.referee.learning import Point

STYLES = {"win": "o-", "draw": "s:", "loss": "v--"}


def plot_learning(curve: list[Point], *, ax: Axes | None = None) -> Axes:
    """Draw what `learning_curve` measured: the chances of a win, a draw and a loss."""
    if not (isinstance(curve, list) and curve and all(isinstance(each, Point) for each in curve)):
        raise NimkitError(
            f"{brief(curve)} is no curve: give what nk.learning_curve(menace) returned."
        )
    ax = subplots(figsize=(8, 4), layout="constrained")[1] if ax is None else check_axes(ax)
    for result, style in STYLES.items():
        chances = [float(getattr(point, result)) for point in curve]
        if any(chances):
            label = f"{result}: {percent(chances[0], 0)} → {percent(chances[-1], 0)}"
            games = [point.games for point in curve]
            ax.plot(games, chances, style, color=LIGHT[result], linewidth=2.5, label=label)
    ax.set_xlabel("Training games", fontsize=14)
    ax.set_ylabel("MENACE's exact chance", fontsize=14)
    ax.set_ylim(-0.03, 1.03)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.tick_params(labelsize=13)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", color=LIGHT["faint"], linewidth=0.6)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, fontsize=13, frameon=False)
    return ax
