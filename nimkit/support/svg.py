"""Draw a scene for the browser."""

import re
from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any

from nimkit.support.html import Html, tag
from nimkit.support.scene import LIGHT, Box, Line, Scene, Shape, Text

FONT = "system-ui,'Segoe UI',Roboto,'DejaVu Sans',sans-serif"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def themed_svg(scene: Scene) -> Html:
    """For a widget, whose style sheet gives each colour a light and a dark value."""
    return _svg(scene, _themed)


def _themed(name: str) -> str:
    return f"var(--nk-{name})"


def image(scene: Scene, scale: float = 1) -> Html:
    """For a saved output: an untrusted notebook shows an <img> but no <svg>."""
    framed = Scene(scene.width * scale + 12, scene.height * scale + 12)
    framed.add(Box(0, 0, framed.width, framed.height, "paper", corner=8))
    framed.place(scene, 6, 6, scale)
    source = "data:image/svg+xml;base64," + b64encode(_svg(framed, LIGHT.get).encode()).decode()
    return tag("img", alt=scene.alt, src=source, width=round(framed.width), style="max-width:100%")


def _svg(scene: Scene, colour: Callable[[str], str | None]) -> Html:
    # Lines of one style share a path, which keeps a large tree of boards quick to draw.
    runs = groupby(scene.shapes, key=lambda shape: shape[4:] if isinstance(shape, Line) else None)
    drawn = "".join(
        _path((*shapes,), colour) if style else "".join(_element(each, colour) for each in shapes)
        for style, shapes in runs
    )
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
