"""A whole page, which needs no network and can run no script."""

from collections.abc import Iterable
from pathlib import Path

from nimkit.drawing.html import Content, Html, tag

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
# A check's output comes from a kernel that has run a student's code, so it is not trusted.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(title: str, *content: Content) -> str:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    )
    parts = [Html(head), tag("title", title), tag("style", Html(STYLE))]
    body = tag("body", tag("main", tag("h1", title), content))
    return "<!doctype html>" + tag("html", tag("head", parts), body, lang="en")


def bullets(items: Iterable[Content], class_: str | None = None) -> Html:
    return tag("ul", (tag("li", item) for item in items), class_=class_)


def bars(counts: list[tuple[str, int]]) -> Html:
    total, rows = sum(times for _, times in counts), []
    for text, times in counts:
        bar = tag("span", class_="bar", style=f"width:{500 * times / total:.0f}px")
        rows += [tag("tr", tag("td", text), tag("td", bar, str(times)))]
    return tag("table", rows, class_="bars")
