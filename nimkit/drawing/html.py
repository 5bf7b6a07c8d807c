"""Build HTML and SVG, in which every piece of text stays text unless it is marked `Html`."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from io import BytesIO
from itertools import groupby, product
from typing import Any, TypeAlias
from zlib import crc32

from nimkit.drawing.scene import DARK, LIGHT, Box, Line, Scene, Shape, Text

EMPTY_TAGS = {"br", "img", "input"}
# Jupyter typesets anything between dollar signs as maths, unless it has one of these classes.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
TONES = {"plain": "#7a8594", "good": "#1a9c6c", "fair": "#d99a00", "bad": "#d6364f"}
FONT = "system-ui,'Segoe UI',Roboto,'DejaVu Sans',sans-serif"
# How far a still picture grows, for the back row: among words, and as a figure by itself.
WIDEST, TALL, TALLEST, MOST_SCALE = 1_080, 360, 450, 1.7
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Html(str):
    """Markup that we made ourselves, so it is not escaped again."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, /, *content: Content, **attributes: Any) -> Html:
    """An element. In an attribute's name `_` becomes `-`; None and False leave it out.

    >>> tag("p", "1 < 2", tag("b", "!"), class_="note")
    '<p class="note">1 &lt; 2<b>!</b></p>'
    """
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if name in EMPTY_TAGS else f"{join(content)}</{name}>"
    return Html(f"<{name}{written}>{closing}")


def join(content: Content) -> Html:
    """Pieces of text and markup, one after another."""
    if isinstance(content, str):
        return content if isinstance(content, Html) else Html(escape(content, quote=False))
    return Html("".join(map(join, content or ())))


def card(*content: Content, tone: str = "plain") -> Html:
    """A report for a cell's output, with a stripe down its side. It suits both themes."""
    stripe = TONES.get(tone, tone)
    style = f"border-left:6px solid {stripe};padding:2px 14px;font-size:16px;line-height:1.45"
    return tag("div", content, class_=NO_MATHS, style=style)


def paragraph(*content: Content) -> Html:
    return tag("p", content, style="margin:6px 0;white-space:pre-wrap")


def headline(verdict: str, rest: str) -> Html:
    """A card's first paragraph, which opens on a word in bold. Backticks mark code."""
    pieces = re.split("`([^`\n]+)`", rest)
    marked = (tag("code", each) if at % 2 else each for at, each in enumerate(pieces))
    return paragraph(tag("b", verdict), " ", marked)


def invitation(lines: list[str]) -> Content:
    """A sentence, and then code to copy; or nothing."""
    return [paragraph(lines[0]), paragraph(tag("code", lines[1]))] if lines else None


def themed_svg(scene: Scene) -> Html:
    """For a widget, whose style sheet gives each colour a light and a dark value."""
    return _svg(scene, themed_shapes(scene.shapes))


def themed_shapes(shapes: Iterable[Shape]) -> str:
    """What stands inside such an <svg>."""
    return _markup(shapes, _themed)


def _themed(name: str) -> str:
    return f"var(--nk-{name})"


def image(scene: Scene, height: int = TALL) -> Html:
    """For a saved output: an untrusted notebook shows an <img> but no <svg>."""
    framed = Scene(scene.width + 12, scene.height + 12)
    framed.add(Box(0, 0, framed.width, framed.height, "paper", corner=8))
    framed.place(scene, 6, 6)
    drawn = _markup(framed.shapes, LIGHT.get)
    # Within an <img>, the preferred scheme is that of the page round it.
    dark = "".join(
        f'[{paint}="{LIGHT[name]}"]{{{paint}:{DARK[name]}}}'
        for name, paint in product(LIGHT, ("fill", "stroke"))
        if f'{paint}="{LIGHT[name]}"' in drawn
    )
    svg = _svg(framed, f"<style>@media (prefers-color-scheme:dark){{{dark}}}</style>{drawn}")
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    scale = max(1, min(MOST_SCALE, WIDEST / framed.width, height / framed.height))
    width = round(framed.width * scale)
    # The lessons are saved with a PNG in its place, so nbval compares this checksum.
    about = {"alt": scene.alt, "src": source, "width": width, "data_crc": crc32(source.encode())}
    return tag("img", **about, style="max-width:100%")


def snapshot(axes: Any) -> Html:
    """The matplotlib figure that holds `axes`, or is `axes`, as it now stands."""
    axes.figure.savefig(png := BytesIO(), format="png")
    source = "data:image/png;base64," + b64encode(png.getvalue()).decode()
    titles = " ".join(each.get_title() for each in axes.figure.axes)
    return tag("img", alt=axes.get_label() or titles, src=source)


def _markup(shapes: Iterable[Shape], colour: Callable[[str], str | None]) -> str:
    # Lines of one style share a path, which keeps a large tree of boards quick to draw.
    runs = groupby(shapes, key=lambda shape: shape[4:] if isinstance(shape, Line) else None)
    return "".join(
        _path((*run,), colour) if style else "".join(_element(each, colour) for each in run)
        for style, run in runs
    )


def _svg(scene: Scene, drawn: str) -> Html:
    return Html(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width:g} {scene.height:g}" '
        f'font-family="{FONT}" stroke-linecap="round" text-anchor="middle" aria-hidden="true" '
        f'xml:space="preserve">{drawn}</svg>'
    )


@lru_cache(maxsize=8192)  # one step of a search changes few of a tree's shapes
def _path(lines: tuple[Any, ...], colour: Callable[[str], str | None]) -> str:
    stroke, thick, dashed = lines[0][4:]
    dashes = f' stroke-dasharray="{thick * 1.5:.1f} {thick * 3:.1f}"' if dashed else ""
    route = "".join(f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" for x, y, to_x, to_y, *_ in lines)
    return f'<path d="{route}" stroke="{colour(stroke)}" stroke-width="{thick:.1f}"{dashes}/>'


@lru_cache(maxsize=8192)
def _element(shape: Shape, colour: Callable[[str], str | None]) -> str:
    match shape:
        case Box(x, y, width, height, fill, stroke, thick, corner):
            outline = f' stroke="{colour(stroke)}" stroke-width="{thick:.1f}"' if stroke else ""
            return (
                f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
                f'rx="{corner:.1f}" fill="{colour(fill) if fill else "none"}"{outline}/>'
            )
        case Text(x, y, text, size, fill, bold, anchor) if text:
            weight = ' font-weight="700"' if bold else ""
            side = "" if anchor == "middle" else f' text-anchor="{anchor}"'
            return (
                f'<text x="{x:.1f}" y="{y + size * 0.36:.1f}" font-size="{size:.1f}" '
                f'fill="{colour(fill)}"{weight}{side}>{escape(NOT_IN_XML.sub("�", text))}</text>'
            )
    return ""
