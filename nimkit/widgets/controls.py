"""The buttons and fields of one drawing of a page, and what each of them does."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from nimkit.drawing.html import Content, Html, tag, themed_svg
from nimkit.drawing.scene import Scene, Spot

Action = Callable[[], object]
LEAST, ROOMY, MOST = 0.85, 1.15, 1.8  # scales of a picture
LAPTOP_FRAME, WIDE_FRAME = 380, 1_200  # the height left for a tree, and a width past any screen's


class Controls:
    """Makes native HTML controls, which keyboards and screen readers already understand.

    A control that acts `once` is for the page it was drawn on: a second click that was made
    before the first one showed is dropped.
    """

    def __init__(self) -> None:
        self._actions: dict[str, tuple[Callable[[Any], object], bool]] = {}

    def action(self, key: Any, value: Any, fresh: bool) -> Action | None:
        """What to do about a click, if anything."""
        if key not in self._actions:
            return None
        act, once = self._actions[key]
        return partial(act, value) if fresh or not once else None

    def on(self, key: str, action: Action | None, *, once: bool = True) -> dict[str, Any]:
        """Register `action`, and give the attributes for its button. None disables it."""
        if action:
            self._actions[key] = (lambda value: action()), once
        return {"data_key": key, "data_once": once, "aria_disabled": None if action else "true"}

    def button(
        self, text: Content, action: Action | None, key: str = "", *, once: bool = True, **more: Any
    ) -> Html:
        """A button. Its `key`, by default its text, keeps the focus on it as the page changes."""
        attributes = {"class_": "nk-button"} | self.on(key or str(text), action, once=once) | more
        return tag("button", text, type="button", **attributes)

    def checkbox(self, label: str, checked: bool, change: Callable[[bool], object]) -> Html:
        self._actions[label] = (lambda value: change(bool(value))), False
        box = tag("input", type="checkbox", checked=checked, data_key=label)
        return tag("label", box, tag("span", label))

    def menu(
        self, label: str, options: Iterable[str], chosen: str, change: Callable[[str], object]
    ) -> Html:
        listed = list(options)
        self._actions[label] = (lambda value: value in listed and change(value)), False
        items = (tag("option", each, value=each, selected=each == chosen) for each in listed)
        menu = tag("select", items, value=chosen, data_key=label, aria_label=label)
        return tag("label", tag("span", label), menu)

    def field(
        self, label: str, kind: str, value: object, change: Callable[[Any], object], **more: Any
    ) -> Html:
        """An <input> of any other `kind`: "text", "number" or "range"."""
        self._actions[label] = change, False
        box = tag("input", type=kind, **more, value=str(value), data_key=label)
        return tag("label", tag("span", label), box)

    def spot(
        self,
        scene: Scene,
        spot: Spot,
        key: str,
        action: Action | None,
        once: bool = True,
        **more: Any,
    ) -> Html:
        """A clear button over part of a picture."""
        looks = {"class_": "nk-spot", "style": place(scene, spot), "aria_label": spot.label}
        return self.button("", action, key, once=once, **looks, **more)


def picture(scene: Scene, *over: Content, class_: str = "") -> Html:
    """A scene with buttons laid `over` it. The style sheet scales it to the room that there is."""
    drawing = tag("div", themed_svg(scene), role="img", aria_label=scene.alt)
    # One that must scroll anyway gains nothing by being small.
    low = LEAST if scene.height * LEAST <= LAPTOP_FRAME else ROOMY
    narrow = LEAST if scene.width < WIDE_FRAME else 1
    sizes = {"w": scene.width, "h": scene.height, "low": low, "narrow": narrow, "most": MOST}
    style = ";".join(f"--{name}:{size:g}" for name, size in sizes.items())
    return tag("div", drawing, over, class_=f"nk-picture {class_}", style=style)


def frame(
    scene: Scene,
    name: str,
    *over: Content,
    in_view: list[Spot] | None = None,
    gutter: Scene | None = None,
) -> Html:
    """A picture that scrolls by itself to keep some spots in view: by default, all that it has."""
    marker, held = tag("div"), None
    if in_view := in_view or scene.spots:
        x, y = min(spot.x for spot in in_view), min(spot.y for spot in in_view)
        right = max(spot.x + spot.width for spot in in_view)
        bottom = max(spot.y + spot.height for spot in in_view)
        around = Spot(x, y, right - x, bottom - y, None, "")
        marker = tag("div", class_="nk-reveal", style=place(scene, around))
    if gutter:
        column = tag("div", themed_svg(gutter), style=f"width:{gutter.width / scene.width:.3%}")
        held = tag("div", column, class_="nk-gutter")
    inside = picture(scene, marker, held, *over)
    return tag("div", inside, class_="nk-frame", role="group", aria_label=name, tabindex=0)


def status(*content: Content, class_: str = "") -> Html:
    """The line that says what has just happened. A screen reader reads it as it changes."""
    return tag("p", content, class_=f"nk-status {class_}", role="status")


def note(text: str, class_: str = "nk-note") -> Html:
    """A quieter line."""
    return tag("p", text, class_=class_)


def row(*content: Content, class_: str = "") -> Html:
    """Controls side by side, wrapping on a narrow screen."""
    return tag("div", content, class_=f"nk-row {class_}")


def place(scene: Scene, spot: Spot) -> str:
    """The style that lays an element over a spot."""
    return (
        f"left:{spot.x / scene.width:.3%};top:{spot.y / scene.height:.3%};"
        f"width:{spot.width / scene.width:.3%};height:{spot.height / scene.height:.3%}"
    )
