"""What a step needs is on the screen together, on a projector and on a small laptop."""

import pytest
from playwright.sync_api import expect

from tests.widgets.browser.jupyter import button, inside, says

pytestmark = pytest.mark.browser


@pytest.fixture(params=[(1280, 720), (1366, 650)], ids=str)
def screen(request, notebook):
    notebook.page.set_viewport_size(dict(zip(("width", "height"), request.param, strict=True)))
    yield notebook
    notebook.page.set_viewport_size({"width": 1280, "height": 720})


def fits(notebook, view):
    room = notebook.page.locator(".jp-NotebookPanel-notebook").bounding_box()
    return view.bounding_box()["height"] <= room["height"]


@pytest.mark.parametrize(
    "game", ["Sticks(21)", "TicTacToe()", "Hexapawn()", "Chomp()", "ConnectFour(4, 4, 3)"]
)
def test_a_board_with_its_review(screen, game):
    view = screen.show(f"nk.play(nk.play_out(nk.{game}, nk.random_move, nk.perfect, seed=1))")
    button(view, "Review").click()
    expect(view.get_by_role("group", name="The game, move by move")).to_be_visible()
    assert fits(screen, view)


@pytest.mark.parametrize("game", ["ConnectFour()", "Chomp(1, 5)", "Queen(14, 14)"])
def test_a_board_of_any_size(screen, game):
    view = screen.show(f"nk.play(nk.{game}, hints=True)")
    assert fits(screen, view)
    assert view.locator("button.nk-spot").first.bounding_box()["width"] >= 24


def test_the_tree_of_four_sticks_from_root_to_leaves(screen):
    view = screen.show("nk.explore(nk.Sticks(4), depth=4)")
    assert fits(screen, view) and inside(view.get_by_role("img"), view.get_by_role("group"))


@pytest.mark.parametrize("start", ["Sticks(5)", "TicTacToe(), 'XO..X...O'", "Hexapawn()"])
def test_a_questions_node_with_its_children(screen, start):
    view = screen.show(f"nk.step_through(nk.{start}, quiz=True)")
    view.get_by_role("slider").press("End")
    expect(view.locator("[data-key^=answer]").first).to_be_visible()
    assert fits(screen, view) and inside(view.locator(".nk-reveal"), view.get_by_role("group"))


@pytest.mark.parametrize("columns", ["11", "4"])
def test_discover_with_its_verdict(screen, columns):
    view = screen.show("nk.discover(nk.Sticks(21), 'n is even')")
    view.get_by_role("slider").fill(columns)
    button(view, "Losing").click()
    says(view, "0 is losing")
    assert fits(screen, view) and inside(view.get_by_role("img"), view.get_by_role("group"))


def test_a_trees_boards_grow_to_use_the_width(screen):
    view = screen.show("nk.explore(nk.TicTacToe())")
    assert view.locator("button.nk-spot").last.bounding_box()["width"] > 85
