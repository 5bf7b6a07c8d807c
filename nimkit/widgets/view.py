"""What every widget is: a page that Python draws, and buttons that call Python back."""

import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from pathlib import Path
from secrets import token_hex
from typing import Any

import anywidget
import traitlets

from nimkit.core.errors import NimkitError
from nimkit.core.support.progress import display, nowhere
from nimkit.core.support.prose import time_ago
from nimkit.core.support.tool_cache import Memory, caching
from nimkit.core.support.tracebacks import explain
from nimkit.drawing.html import NO_MATHS, Content, Html, card, image, paragraph, tag
from nimkit.drawing.scene import DARK, LIGHT, Scene
from nimkit.referee.pyodide import IN_BROWSER
from nimkit.widgets.controls import Controls, row
from nimkit.widgets.reruns import close, reopen, retire_earlier_runs, running_cell
from nimkit.widgets.saving import Run, as_saved, load, save

HERE = Path(__file__).parent
PROGRESS = Html("<!--progress-->")
NOTICEABLE = 0.06  # seconds
GO_ON = "Go on from where I left off"
EARLIER = "Earlier work"
RUN_IT = "This is a still picture. To begin, or to go on, run the cells above it, then this one."
DARK_HOSTS = 'body[data-jp-theme-light="false"] .nk, body.theme-dark .nk, body.vscode-dark .nk'


def _theme(selector: str, colours: dict[str, str], scheme: str) -> str:
    declared = "".join(f"--nk-{name}:{colour};" for name, colour in colours.items())
    return f"{selector}{{{declared}color-scheme:{scheme}}}"


class View(anywidget.AnyWidget):
    """A subclass keeps its own state, writes the five methods below, and ends on `_begin`.

    Each click saves the view's progress. A new view always starts afresh, and offers the progress
    that earlier runs of its cell have saved.
    """

    _esm = (HERE / "view.js").read_text(encoding="utf-8")
    _css = (HERE / "view.css").read_text(encoding="utf-8")
    _css += _theme(".nk", LIGHT, "light") + _theme(DARK_HOSTS, DARK, "dark")
    state: Any = traitlets.Dict({"html": "<div></div>", "revision": 0, "tick": 0}).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._memory: Memory = {}  # solvers last as long as this widget, and no longer
        self._controls, self._problem, self._tick = Controls(), "", 0
        self._subject = self._key = ""
        self._run_name = token_hex(6)
        self._earlier: list[Run] = []  # those on offer
        self._chosen_run = 0
        self._fresh_work: Any = None
        self._touched = False
        self._sliders: View | None = None  # those of the `what_if` that shows it
        self._clicks_stay_fresh = False  # an action sets it if the last page's keys still hold
        self._lock = threading.RLock()  # clicks can arrive on a thread, while a cell runs
        self.on_msg(self._receive)
        self._made_before = retire_earlier_runs(self)

    def _draw(self, controls: Controls) -> Content:
        """The whole page."""
        raise NotImplementedError

    def _still(self) -> tuple[Scene, str]:
        """A picture and a sentence, for where no kernel is running."""
        raise NotImplementedError

    def _progress(self) -> Any:
        """What has been done in this view, as lists, text and numbers."""
        raise NotImplementedError

    def _restore(self, progress: Any) -> None:
        """Go back to some `_progress`."""
        raise NotImplementedError

    def _summary(self, progress: Any) -> str:
        """What some `_progress` holds, in a few words."""
        raise NotImplementedError

    def _work(self) -> Any:
        """The part of `_progress` that is more than a setting, and so is worth saving."""
        return self._progress()

    def _begin(self, subject: str) -> None:
        """Show the first page. The same cell and `subject` make the same view, in any kernel."""
        self._subject = re.sub(r" at 0x\w+", "", f"{type(self).__name__} {subject}")
        self._fresh_work = self._work()
        self._look_for_progress(running_cell(), self._made_before)

    def _look_for_progress(self, cell: str, made_before: list[Any]) -> None:
        alike = sum(getattr(each, "_subject", "") == self._subject for each in made_before)
        self._key = f"{cell} {self._subject}" + (f" #{alike + 1}" if alike else "")
        self._earlier = load(self._key) if cell else []
        if [run.progress for run in self._earlier] == [as_saved(self._progress())]:
            self._earlier = []
        self._show()

    def _attach_to(self, sliders: "View", cell: str, shown_before: list["View"]) -> None:
        """Join a `what_if`, whose cell may have finished long ago."""
        self._sliders = sliders
        self._look_for_progress(cell, shown_before)

    @property
    def _is_in_use(self) -> bool:
        """Has work been done in this run?"""
        return self._touched and self._work() != self._fresh_work

    def _with_offer(self, line: Html, controls: Controls) -> Html:
        """The offer to go on shares the status line's room, so that it makes no view taller."""
        if not self._earlier:
            return row(line, class_="nk-top")
        offer = [controls.button(GO_ON, self._go_on, class_="nk-offer")]
        if len(self._earlier) > 1 or self._is_in_use:
            about = [self._about(run) for run in self._earlier]
            labels = [
                f"{its} ({about[:n].count(its) + 1})".removesuffix(" (1)")
                for n, its in enumerate(about)
            ]

            def choose(label: str) -> None:
                self._chosen_run = labels.index(label)

            offer += [controls.menu(EARLIER, labels, labels[self._chosen_run], choose)]
        looks = "nk-earlier nk-begun" if self._is_in_use else "nk-earlier"
        return row(line, row(offer, class_=looks), class_="nk-top")

    def _about(self, run: Run) -> str:
        holds = "Earlier work"
        with suppress(LookupError, TypeError, ValueError):  # `_go_on` will refuse it
            holds = self._summary(run.progress)
        return f"{holds}, {time_ago(time.time() - run.time)}"

    def _go_on(self) -> None:
        """Take up the chosen run. This one stays on offer in its place, with any that hold more."""
        now = Run(self._run_name, time.time(), "", as_saved(self._progress()))
        displaced, taken = [now] if self._is_in_use else [], self._earlier[self._chosen_run]
        offered = self._earlier
        self._earlier = displaced + [run for run in offered if run.size > taken.size]
        self._run_name = token_hex(6)
        try:
            self._restore(taken.progress)
        except NimkitError:  # such as a strategy's fault, once the game has been taken up
            raise
        except (LookupError, TypeError, ValueError):
            self._run_name, self._earlier = now.name, offered
            self._restore(now.progress)
            raise NimkitError(
                "Your earlier work does not fit this game's rules: change them back, or begin anew."
            ) from None
        finally:
            self._chosen_run = 0

    def _save(self) -> None:
        if self._touched:
            save(self._key, self._run_name, self._progress() if self._is_in_use else None)

    def _show(self) -> None:
        """Save the progress, draw the page again, and send it to the browser."""
        controls = Controls()
        with caching(self._memory):
            self._save()
            page = self._page(controls)
        self._controls = controls
        self._send_page(page)

    def _alert(self, standing: str = "") -> Html:
        """Where a fault is shown: an exception in a click's handler would be seen nowhere."""
        return tag("p", self._problem or standing, class_="nk-alert", role="alert")

    @contextmanager
    def _showing_meanwhile(self) -> Iterator[None]:
        """If the block takes long enough to notice, show the page as it stands at its start.

        Progress appears in the page's `PROGRESS`, if it has one.
        """
        page = self._page(Controls())

        def show_progress(line: str) -> None:
            self._send_page(Html(page.replace(PROGRESS, tag("p", Html(line), class_="nk-note"))))

        timer = threading.Timer(NOTICEABLE, copy_context().run, [self._send_page, page])
        # The browser has no timers, so there it is shown at once.
        self._send_page(page) if IN_BROWSER else timer.start()
        outer = display.set(display.get() and show_progress)  # a view is not yet on show in a cell
        try:
            yield
        finally:
            display.reset(outer)
            timer.cancel()
            if timer.is_alive():
                timer.join()

    def _page(self, controls: Controls) -> Html:
        return tag("div", self._draw(controls), class_=f"nk-stack {NO_MATHS}")

    def _send_page(self, page: Html) -> None:
        revision = self.state["revision"] + (0 if self._clicks_stay_fresh else 1)
        self._clicks_stay_fresh = False
        self.state = {"html": str(page), "revision": revision, "tick": self._tick}

    def _receive(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        self.send({"reply": "heard"})
        quiet = display.set(nowhere)
        try:
            with self._lock:
                fresh = message.get("revision") == self.state["revision"]
                if action := self._controls.action(message.get("key"), message.get("value"), fresh):
                    self._act(action)
        finally:
            display.reset(quiet)
            self.send({"reply": "done"})

    def _act(self, action: Any = lambda: None) -> None:
        self._problem, self._touched = "", True
        for job in (action, self._show):
            self._attempt(job)
        if self._sliders:
            self._sliders._act()

    def _attempt(self, job: Any) -> None:
        try:
            with caching(self._memory):
                job()
        except (Exception, KeyboardInterrupt) as error:
            self._problem = explain(error)
            if job == self._show:  # then keep the last good page, and put the fault above it
                last = Html(self.state["html"].replace('role="alert"', "hidden"))
                self._send_page(tag("div", self._alert(), last, class_="nk-stack"))

    def retire(self) -> None:
        """Free what a widget holds once its cell has been run again. Showing it brings it back."""
        self._memory.clear()
        close(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        reopen(self)
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        with caching(self._memory):
            scene, words = self._still()
        still = still_picture(image(scene), words)
        return data | {"text/plain": _plain_text(scene, words), "text/html": str(still)}, metadata

    def __repr__(self) -> str:
        with caching(self._memory):
            return _plain_text(*self._still())


def _plain_text(scene: Scene, words: str) -> str:
    return f"{scene.alt}\n{words}"


def still_picture(picture: Html, words: str) -> Html:
    """What a saved notebook shows in a widget's place."""
    return card(picture, paragraph(words, " ", tag("i", RUN_IT)))
