"""Build HTML in which every piece of text stays text, unless it is marked as `Html`."""

from collections.abc import Iterable
from html import escape
from typing import Any, TypeAlias

EMPTY_TAGS = {"br", "img", "input"}
# Jupyter typesets anything between dollar signs as maths, unless it has one of these classes.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
TONES = {"plain": "#7a8594", "good": "#1a9c6c", "fair": "#d99a00", "bad": "#d6364f"}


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
    """A paragraph of a card."""
    return tag("p", content, style="margin:6px 0;white-space:pre-wrap")


def headline(verdict: str, rest: str) -> Html:
    """A card's first paragraph, which opens on a word in bold."""
    return paragraph(tag("b", verdict), " ", rest)


def code_line(code: str) -> Html:
    """Code to copy."""
    return paragraph(tag("code", code))
