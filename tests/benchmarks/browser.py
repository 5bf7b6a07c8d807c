"""From a click to the changed page, in Chromium and a real JupyterLab."""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.measure import verdict

# Click, and time the wait for the first frame after the page has changed.
TIMED_CLICK = """button => new Promise(done => {
    const began = performance.now();
    new MutationObserver((changes, observer) => {
        observer.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    }).observe(button.closest(".nk > div"),
        {subtree: true, childList: true, characterData: true, attributes: true});
    button.click();
})"""
BIG_TREE = (
    "nk.NumberTree([[[[(7 * a + 5 * b + 3 * c + d) % 11 for d in range(3)] for c in range(3)] "
    "for b in range(4)] for a in range(4)])"
)  # 213 nodes
CLICKS = {
    "nk.play(nk.Sticks(21), hints=True)": ["Take 2", "Undo"],
    "nk.play(nk.TicTacToe(), hints=True)": ["Cell 4", "Undo"],
    "nk.play(nk.Nim(), hints=True)": ["Take 1 from heap 0", "Undo"],
    "nk.play(nk.Chomp(), hints=True)": ["Row 1, column 2,", "Undo"],
    "nk.play(nk.Hexapawn(), hints=True)": ["Row 2, column 0,", "Row 1, column 0,", "Undo"],
    "nk.play(nk.ConnectFour(), None)": ["Row 0, column 3,", "Undo"],
    "nk.play(nk.Queen(14, 14), hints=True)": ["Row 9, column 14,", "Undo"],
    "nk.play(nk.Chomp(15, 15), None)": ["Row 9, column 14,", "Undo"],
    "nk.discover(nk.Sticks(21))": ["Pile 3,", "Pile 5,"],
    "nk.explore(nk.TicTacToe())": ["Cell 4: .../.X./..."],
    "nk.step_through(nk.TicTacToe(), 'XO..X...O')": ["Forward"],
    "nk.step_through(nk.TicTacToe(), '......XXO')": ["Forward"],  # 400 boards, the most allowed
    f"nk.step_through({BIG_TREE})": ["Forward"],
}
TREES = [f"nk.step_through({BIG_TREE})", "nk.explore(nk.TicTacToe(), 'XO..X...O', depth=5)"]


def run():
    from tests.widgets.browser.jupyter import Notebook, chromium, serve

    with (
        tempfile.TemporaryDirectory() as folder,
        serve(Path(folder, "home"), folder) as server,
        chromium() as browser,
    ):
        notebook = Notebook(browser, server)
        met = [time_clicks(notebook, code, names) for code, names in CLICKS.items()]
        return all(met + [time_tree(notebook, code) for code in TREES])


def time_clicks(notebook, code, names):
    view, times = notebook.show(code), []
    for name in (names * 60)[:60]:
        times.append(view.get_by_role("button", name=name).evaluate(TIMED_CLICK))
        time.sleep(0.1)  # a person's pace
    notebook.clear()
    slow = quantiles(times, n=20)[-1]
    figures = f"median {median(times):3.0f} ms, 95th percentile {slow:3.0f} ms"
    print(f"{code[:46]:48}{figures}: {verdict(slow < 100)}")
    return slow < 100


def time_tree(notebook, code):
    began = time.perf_counter()
    view = notebook.show(code)
    seconds = time.perf_counter() - began
    nodes = view.locator("[role=img] rect[height='24.0']").count()  # each has one badge
    notebook.clear()
    print(f"{code[:46]:48}{nodes} nodes appear in {seconds:.2f} s: {verdict(seconds < 1)}")
    return seconds < 1
