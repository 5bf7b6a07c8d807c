"""`what_if`: ipywidgets sliders, over what a function makes of their values."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from nimkit.core.errors import NimkitError
from nimkit.core.strategy import name_of
from nimkit.core.support.prose import listing
from nimkit.core.support.tracebacks import explain
from nimkit.drawing.html import Content, Html, card, paragraph, snapshot, tag
from nimkit.widgets.controls import Controls
from nimkit.widgets.reruns import close, reopen, retire_earlier_runs, running_cell
from nimkit.widgets.view import View, still_picture


def what_if(function: Callable[..., Any], **sliders: Any) -> "WhatIf":
    """Show what `function` returns, and call it again whenever a slider moves.

    It may return text, a plot, a report, a board, or a tuple of these. Unlike `interact` this
    leaves a still picture in a saved notebook, and needs no `Output` widget, on which tools that
    run a notebook (nbgrader among them) can hang.

    >>> what_if(lambda n: f"{n} squared is {n * n}", n=ipywidgets.IntSlider(3))
    n = 3. 3 squared is 9
    """
    if not callable(function) or not all(hasattr(each, "observe") for each in sliders.values()):
        raise NimkitError("Give a function and its sliders: what_if(f, n=widgets.IntSlider(3)).")
    return WhatIf(function, sliders)


class WhatIf(ipywidgets.VBox):  # type: ignore[misc]
    """What `what_if` shows."""

    def __init__(self, function: Callable[..., Any], sliders: dict[str, Any]) -> None:
        super().__init__()
        self._function, self._sliders = function, sliders
        self._page = ipywidgets.HTML().add_class("nk-shown")
        self._views: list[View] = []
        self._cell = running_cell()
        self._used: dict[str, str] = {}  # by key, the runs that were in use when a slider moved
        self.add_class("nk-what-if")
        for name, slider in sliders.items():
            slider.description = slider.description or name.replace("_", " ")
            slider.continuous_update = False  # or redraws would queue up behind the mouse
        self._keeper = _SliderKeeper(function, sliders)
        self._listen()
        self._update()
        retire_earlier_runs(self)

    def retire(self) -> None:
        """Free the page once its cell has been run again. The sliders are their maker's."""
        for slider in set(self._sliders.values()):
            slider.unobserve(self._update, "value")
        close(self._page, self, *self._views, self._keeper)

    def _listen(self) -> None:
        for slider in self._sliders.values():
            slider.observe(self._update, "value")  # which does nothing the second time

    def _update(self, change: object = None) -> None:
        try:
            shown = self._function(**{name: each.value for name, each in self._sliders.items()})
        except (Exception, KeyboardInterrupt) as error:  # it would be seen nowhere else
            shown = explain(error, name_of(self._function))
        parts = shown if type(shown) is tuple else (shown,)
        earlier, self._views = self._views, [each for each in parts if isinstance(each, View)]
        self._page.value = str(
            tag("div", (_html(each) for each in parts if not isinstance(each, View)))
        )
        self._words = " ".join(
            each.get_label() if hasattr(each, "figure") else str(each) for each in parts
        )
        self._used |= {view._key: view._run_name for view in earlier if view._is_in_use}
        for at, view in enumerate(self._views):
            view.add_class("nk-shown")._attach_to(self._keeper, self._cell, self._views[:at])
            if view._key in self._used and view._earlier:  # so that a slider loses no game
                view._act(partial(_resume, view, self._used[view._key]))
        self._keeper.views = self._views
        self.children = [*self._sliders.values(), self._page, *self._views, self._keeper]
        if change:
            self._keeper._act()
        for view in set(earlier) - set(self._views):
            view.retire()

    def _settings(self) -> str:
        return ", ".join(f"{each.description} = {each.value}" for each in self._sliders.values())

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        reopen(self._page, *self._views, self._keeper, self)
        self._listen()
        views = [Html(view._repr_mimebundle_()[0]["text/html"]) for view in self._views]
        still = views or still_picture(Html(self._page.value), f"Here {self._settings()}.")
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        return bundle | {"text/plain": repr(self), "text/html": str(tag("div", still))}

    def __repr__(self) -> str:
        return f"{self._settings()}. {self._words}"


class _SliderKeeper(View):
    """Saves the sliders' places, offers them again, and says when the kernel has gone."""

    def __init__(self, function: Callable[..., Any], sliders: dict[str, Any]) -> None:
        super().__init__()
        self.add_class("nk-keeper")
        self.views: list[View] = []  # those that the sliders show at present
        # A menu's value may be anything, but its index is a number.
        self._places = [
            (each, "index" if hasattr(each, "index") else "value") for each in sliders.values()
        ]
        self._begin(f"{name_of(function)} {list(sliders)}")

    def _progress(self) -> Any:
        places = [getattr(slider, name) for slider, name in self._places]
        return [each if isinstance(each, int | float | str | tuple) else None for each in places]

    def _restore(self, progress: Any) -> None:
        for (slider, name), place in zip(self._places, progress, strict=False):
            if place is not None:
                setattr(slider, name, place)

    def _summary(self, progress: Any) -> str:
        places = zip(self._places, progress, strict=False)
        return listing((f"{slider.description} {place}" for (slider, _), place in places), "and")

    def _work(self) -> Any:
        return self._progress(), any(view._is_in_use for view in self.views)

    def _go_on(self) -> None:
        super()._go_on()
        self._earlier = []  # so that its views' own offers are seen
        for view in self.views:
            if view._earlier and not view._is_in_use:
                view._act(partial(_resume, view))

    def _draw(self, controls: Controls) -> Content:
        return self._with_offer(self._alert(), controls)

    def __repr__(self) -> str:
        return "<the places of a what_if's sliders>"


def _resume(view: View, run_name: str = "") -> None:
    """Take up a view's latest run, and leave the others on offer. It may go on under its name."""
    others = view._earlier[1:]
    view._go_on()
    view._earlier, view._run_name = others, run_name or view._run_name


def _html(shown: Any) -> Html:
    figure = getattr(shown, "figure", None)
    if figure is not None:
        sys.modules["matplotlib.pyplot"].close(figure)  # or the notebook would show it twice
    if marked_up := getattr(figure or shown, "_repr_html_", lambda: None)():
        return Html(marked_up)
    return card(paragraph(str(shown))) if figure is None else snapshot(shown)
