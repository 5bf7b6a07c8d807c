import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.widgets.browser.jupyter import button

pytestmark = pytest.mark.browser
BOARDS = [
    "nk.play(nk.Sticks(22), hints=True, moves=[1])",
    "nk.play(nk.TicTacToe(), hints=True, moves=[0])",
    "nk.play(nk.TicTacToe((4, 4, 4)))",
    "nk.play(nk.Nim(3, 4, 9), hints=True)",
    "nk.play(nk.NumberTree([[1, 2], [0, 5]]), lambda position: 7, moves=[0])",
    "nk.play(nk.ConnectFour(4, 4), None, hints=True, moves=[1, 1, 2, 2])",
    "nk.play(nk.Chomp(), hints=True, moves=[(1, 1)])",
    "nk.play(nk.Hexapawn(), hints=True)",
    "nk.play(nk.Queen(14, 14))",
    "nk.discover(nk.Sticks(21), 'n > 3')",
    "nk.play(nk.TicTacToe(), moves=[0, 4, 1, 2, 3])",
]
TREES = [
    "nk.explore(nk.TicTacToe(), depth=2)",
    "nk.step_through(nk.Sticks(5), quiz=True)",
]


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(notebook, theme):
    notebook.theme(theme)
    views = [notebook.show(code) for code in BOARDS + TREES]
    button(views[len(BOARDS) - 1], "Review").click()
    expect(views[len(BOARDS) - 1]).to_contain_text("threw it away")
    views[0].get_by_text("Settings").click()
    dark = views[0].evaluate("view => getComputedStyle(view).colorScheme") == "dark"
    assert dark == (theme == "Dark")
    results = Axe().run(notebook.page, context=".nk", options={}).response
    serious = [each for each in results["violations"] if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    assert {"button-name", "color-contrast"} <= {each["id"] for each in results["passes"]}


def test_views_fit_a_400_pixel_screen(own_notebook):
    own_notebook.page.set_viewport_size({"width": 400, "height": 800})
    for code in BOARDS + TREES:
        view = own_notebook.show(code)
        box = view.bounding_box()
        assert box["x"] + box["width"] <= 400, code
        assert view.evaluate("view => view.scrollWidth <= view.clientWidth"), code


def test_nothing_moves_when_motion_is_reduced(notebook):
    view = notebook.show(BOARDS[0])
    moving = """view => [...view.querySelectorAll('*')].map(each => getComputedStyle(each))
        .some(style => parseFloat(style.transitionDuration) || style.animationName != 'none')"""
    for setting, expected in (("reduce", False), ("no-preference", True)):
        notebook.page.emulate_media(reduced_motion=setting)
        assert view.evaluate(moving) == expected
