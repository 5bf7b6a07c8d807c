"""Draw a scene with matplotlib."""

import unicodedata
from itertools import groupby
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.text import Text as Label

from nimkit.core.errors import NimkitError, brief
from nimkit.drawing.html import TALLEST, image
from nimkit.drawing.scene import LIGHT, Box, Line, Scene, Text

PIXELS_PER_INCH = 96
MARGIN = 6
PADDING = 4  # round a new figure, so that a title does not touch its edge
DASHES = (0, (1.5, 3))
ALIGN = {"start": "left", "middle": "center", "end": "right"}


def axes_for(ax: Axes | None, width: float, height: float) -> Axes:
    """The axes that were given, or those of a new figure with room for so many pixels."""
    if isinstance(ax, Axes):
        return ax
    if ax is not None:
        raise NimkitError(f"ax must be one Axes, as plt.subplots() gives, not {brief(ax)}.")
    pad = PADDING / PIXELS_PER_INCH
    size = width / PIXELS_PER_INCH + 2 * pad, height / PIXELS_PER_INCH + 2 * pad
    # This layout makes room for whatever is added later, such as a title.
    layout = ConstrainedLayoutEngine(w_pad=pad, h_pad=pad)
    return plt.figure(figsize=size, facecolor="white", layout=layout).add_subplot()


def show(scene: Scene, ax: Axes | None) -> Axes:
    """Draw on `ax`, or on a new figure of the scene's natural size."""
    axes = draw(scene, axes_for(ax, scene.width + 2 * MARGIN, scene.height + 2 * MARGIN))
    if ax is None:
        _describe(axes.figure, scene)
    return axes


def draw(scene: Scene, ax: Axes, colours: dict[str, str] = LIGHT) -> Axes:
    """Fill `ax` with the scene. Its text and lines grow and shrink with the axes."""
    ax.set(xlim=(-MARGIN, scene.width + MARGIN), ylim=(scene.height + MARGIN, -MARGIN))
    ax.set(aspect="equal", label=scene.alt)
    ax.set_axis_off()
    scaler = _Scaler()
    for is_text, shapes in groupby(_layers(scene), key=lambda shape: isinstance(shape, Text)):
        if is_text:
            for text in shapes:
                assert isinstance(text, Text)
                drawn = _drawable(text)
                scaler.labels.append((_label(ax, drawn, colours), drawn.size))
        else:
            outlines = [shape for shape in shapes if not isinstance(shape, Text)]
            scaler.add_shapes(ax, outlines, colours)
    ax.add_artist(scaler)
    ax.apply_aspect()
    scaler.rescale()
    return ax


def _layers(scene: Scene) -> list[Box | Line | Text]:
    """Shapes, then text, then veils: one large collection is drawn much faster than many."""
    drawn = [shape for shape in scene.shapes if isinstance(shape, Box | Line | Text)]
    visible = [shape for shape in drawn if not isinstance(shape, Text) or shape.text]
    return sorted(visible, key=lambda s: 1 if isinstance(s, Text) else 2 * (s[4] == "veil"))


class _Scaler(Artist):
    """Drawn first, and invisible: it sets sizes in points to match the axes as they now are."""

    zorder = -1

    def __init__(self) -> None:
        super().__init__()
        self.labels: list[tuple[Label, float]] = []
        self._collections: list[tuple[PathCollection, list[float]]] = []
        self._scale = 0.0
        self.set_in_layout(False)

    def add_shapes(self, ax: Axes, shapes: list[Box | Line], colours: dict[str, str]) -> None:
        collection = PathCollection(
            [_path(shape) for shape in shapes],
            facecolors=[colours.get(getattr(shape, "fill", ""), "none") for shape in shapes],
            linestyles=[DASHES if getattr(shape, "dashed", False) else "-" for shape in shapes],
            edgecolors=[colours.get(shape.stroke or "", "none") for shape in shapes],
            capstyle="round",
            zorder=4 if self.labels else 1,
        )
        ax.add_collection(collection, autolim=False)
        self._collections.append((collection, [shape.thick for shape in shapes]))

    def rescale(self) -> None:
        assert self.axes is not None
        (left, _), (right, _) = self.axes.transData.transform([(0, 0), (1, 0)])
        scale = abs(right - left) * 72 / self.axes.figure.dpi
        if abs(scale - self._scale) > 1e-6:
            self._scale = scale
            for label, size in self.labels:
                label.set_fontsize(size * scale)
            for collection, widths in self._collections:
                collection.set_linewidth([width * scale for width in widths])

    def draw(self, renderer: Any) -> None:
        self.rescale()


def _drawable(text: Text) -> Text:
    """A piece that matplotlib's font lacks, as most emoji, becomes the start of its name."""
    piece = text.text[0]
    if len(text.text) > 2 or unicodedata.category(piece) != "So":
        return text
    fonts = [findfont(FontProperties(family=[name])) for name in plt.rcParams["font.family"]]
    if any(get_font(font).get_char_index(ord(piece)) for font in fonts):
        return text
    return text._replace(text=unicodedata.name(piece)[:2].title(), size=text.size * 0.6)


def _label(ax: Axes, text: Text, colours: dict[str, str]) -> Label:
    label = ax.text(
        text.x,
        text.y + text.size * 0.36,
        text.text,
        color=colours[text.fill],
        fontweight="bold" if text.bold else "normal",
        horizontalalignment=ALIGN[text.anchor],
        parse_math=False,  # a user's $x$ stays as it was typed
        usetex=False,
    )
    label.set_in_layout(False)  # it lies inside the axes, and measuring it is slow
    return label


def _path(shape: Box | Line) -> Path:
    if isinstance(shape, Line):
        return Path([shape[:2], shape[2:4]])
    x, y, width, height = shape[:4]
    if shape.corner >= max(width, height) / 2:
        return Path.circle((x + width / 2, y + height / 2), width / 2)
    return BoxStyle.Round(0, min(shape.corner, width / 2, height / 2))(x, y, width, height, 1)


def _describe(figure: Any, scene: Scene) -> None:
    """JupyterLab gives a PNG no alt text, so until it is edited a figure shows as its scene."""
    notify = figure.stale_callback

    def edited(*details: Any) -> None:
        vars(figure).pop("_repr_html_", None)
        if notify:
            notify(*details)

    vars(figure)["_repr_html_"] = lambda: str(image(scene, TALLEST))
    figure.stale, figure.stale_callback = False, edited  # a needless redraw would count as an edit
