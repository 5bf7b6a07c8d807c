"""A picture as a list of plain shapes, so that the browser and matplotlib draw the same one.

Units are pixels at natural size, with y downwards. A colour is a name from `LIGHT`.
"""

from dataclasses import dataclass, field
from math import fsum  # unlike sum, it gives the same digits on every version of Python
from typing import Any, NamedTuple
from unicodedata import combining, east_asian_width

LIGHT = {
    "paper": "#ffffff",
    "band": "#f1f4f8",
    "veil": "#ffffffa8",
    "faint": "#c3cad4",
    "soft": "#586271",
    "ink": "#1a2230",
    "x": "#1558c0",
    "o": "#c2410c",
    "wood": "#dfa553",
    "tip": "#c62d2d",
    "brown": "#7b4a2a",
    "yellow": "#f2c200",
    "black": "#11151b",
    "white": "#fefefe",
    "focus": "#6d28d9",
    "fresh": "#fff0b3",
    "win": "#0b6b4b",
    "win-tint": "#d3f3e3",
    "draw": "#4b5565",
    "draw-tint": "#e6e9ee",
    "loss": "#b01836",
    "loss-tint": "#ffe0e3",
}
DARK = {
    "paper": "#171b22",
    "band": "#222833",
    "veil": "#171b22a8",
    "faint": "#505a69",
    "soft": "#aab4c3",
    "ink": "#eef1f6",
    "x": "#7db4ff",
    "o": "#ffa86b",
    "wood": "#e3b36c",
    "tip": "#f26565",
    "brown": "#a4693f",
    "yellow": "#f2c200",
    "black": "#11151b",
    "white": "#fefefe",
    "focus": "#c4a7ff",
    "fresh": "#4d431b",
    "win": "#7ce6b6",
    "win-tint": "#123f30",
    "draw": "#cbd2dd",
    "draw-tint": "#363e4b",
    "loss": "#ff9fae",
    "loss-tint": "#551c28",
}


class Box(NamedTuple):
    """A rectangle from its top left corner. With `corner` at half its side it is a circle."""

    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    thick: float = 1
    corner: float = 0


class Line(NamedTuple):
    """A straight line with round ends."""

    x: float
    y: float
    to_x: float
    to_y: float
    stroke: str = "ink"
    thick: float = 1
    dashed: bool = False


class Text(NamedTuple):
    """One line of text, with `y` at its middle."""

    x: float
    y: float
    text: str
    size: float = 14
    fill: str = "ink"
    bold: bool = False
    anchor: str = "middle"  # or "start" or "end"


class Spot(NamedTuple):
    """A place that a widget turns into a button. `key` says what a click there means."""

    x: float
    y: float
    width: float
    height: float
    key: Any
    label: str


Shape = Box | Line | Text | Spot


@dataclass
class Scene:
    """Shapes, drawn in order. `alt` describes them to someone who cannot see them."""

    width: float
    height: float
    alt: str = ""
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        """Draw these on top."""
        self.shapes += shapes

    def place(self, other: "Scene", x: float, y: float, scale: float = 1) -> None:
        """Draw another scene, without its spots, with its top left corner at (x, y)."""
        for shape in other.shapes:
            at = (x + shape.x * scale, y + shape.y * scale)
            match shape:
                case Box(_, _, width, height, fill, stroke, thick, corner):
                    size = (width * scale, height * scale)
                    self.add(Box(*at, *size, fill, stroke, thick * scale, corner * scale))
                case Line(_, _, to_x, to_y, stroke, thick, dashed):
                    to = (x + to_x * scale, y + to_y * scale)
                    self.add(Line(*at, *to, stroke, thick * scale, dashed))
                case Text(_, _, text, height, fill, bold, anchor):
                    self.add(Text(*at, text, height * scale, fill, bold, anchor))

    def bounds(self) -> Box:
        """The smallest box round all that is drawn."""
        corners: list[tuple[float, float]] = []
        for shape in self.shapes:
            match shape:
                case Box(x, y, width, height):
                    corners += [(x, y), (x + width, y + height)]
                case Line(x, y, to_x, to_y):
                    corners += [(x, y), (to_x, to_y)]
                case Text(x, y, text, size, _, bold, anchor):
                    width = text_width(text, size, bold)
                    x -= width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
                    corners += [(x, y - size * 0.6), (x + width, y + size * 0.6)]
        xs, ys = zip(*corners or [(0, 0), (self.width, self.height)], strict=True)
        return Box(min(xs), min(ys), max(max(xs) - min(xs), 1), max(max(ys) - min(ys), 1))

    @property
    def spots(self) -> list[Spot]:
        return [shape for shape in self.shapes if isinstance(shape, Spot)]

    def add_caption(self, caption: str, size: float = 16, left: float = 8) -> None:
        """Grow downwards to hold `caption`, wrapped to the scene's width."""
        self.height += 6
        for line in wrap(caption, self.width - 2 * left, size):
            self.add(Text(left, self.height + size * 0.7, line, size, "soft", anchor="start"))
            self.height += size * 1.4
        self.height += 4


def circle(x: float, y: float, radius: float, *style: Any) -> Box:
    """A circle round (x, y). `style` is its fill, stroke and thickness."""
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, *style)._replace(corner=radius)


def text_width(text: str, size: float, bold: bool = False) -> float:
    """About the most room that `text` takes, in any of the fonts that may draw it."""
    return fsum(map(_letter_width, text)) * size * (1.12 if bold else 1)


def _letter_width(letter: str) -> float:
    if letter in " .,:;'|!ijlI":
        return 0.34
    if letter in "()[]frt/-":
        return 0.42
    if letter in "mwMW@%∞…" or east_asian_width(letter) in "WF":
        return 1
    if letter.isupper() or letter in "+−×=<>≤≥&#~^" or not letter.isascii():
        return 0 if combining(letter) else 0.82
    return 0.64


def wrap(text: str, width: float, size: float) -> list[str]:
    """Break `text` between words, into lines that fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
