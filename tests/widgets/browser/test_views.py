"""explore, step_through and discover in a real JupyterLab, on a 1280 by 720 screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.widgets.browser.jupyter import button, inside, says

pytestmark = pytest.mark.browser
TEXTBOOK = "nk.NumberTree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])"


def test_explore_stays_legible_from_the_empty_board_to_a_finished_game(notebook):
    view, board = notebook.show("nk.explore(nk.TicTacToe())"), ["."] * 9
    for turn, number in enumerate((4, 0, 2, 6, 3, 5, 1, 7, 8)):
        board[number] = "XO"[turn % 2]
        rows = "/".join("".join(board[at : at + 3]) for at in (0, 3, 6))
        node = view.locator(f"button[aria-label^='Cell {number}: {rows}']")
        assert inside(node, view.get_by_role("group"))
        assert node.bounding_box()["width"] > 48
        node.press("Enter")
        says(view, f"has {8 - turn} move" if turn < 8 else "the game is over")
    says(view, "the game is over. Its value for MAX is 0.")
    assert view.bounding_box()["height"] < 620


def test_explore_merges_hides_and_reroots(notebook):
    view = notebook.show("nk.explore(nk.TicTacToe())")
    view.get_by_label("Merge equivalent moves").check()
    expect(view.locator(".nk-spot")).to_have_count(4)
    view.get_by_label("Show values").uncheck()
    says(view, "What is its value?")
    view.get_by_label(re.compile("^Cell 4")).click()
    says(view, "2 of them distinct")
    button(view, "Make this the root").click()
    says(view, "MAX (O) has 8 moves")


def test_step_through_forward_back_scrub_and_play(notebook):
    view = notebook.show(f"nk.step_through({TEXTBOOK})")
    for name, step in [("Forward", 2), ("Back", 1)] * 25:
        button(view, name).click()
        expect(view.get_by_role("slider")).to_have_value(str(step))
    for _ in range(11):
        button(view, "Forward").press("Enter")
    says(view, "so the search cuts 2 moves")
    expect(view.get_by_role("img")).to_have_count(1)
    view.get_by_role("slider").press("End")
    says(view, "the root has the value 3")
    view.get_by_role("slider").fill("20")
    button(view, "Play").click()
    says(view, "the root has the value 3")
    expect(view).to_contain_text("Entered 11 nodes and saved 2.")


def test_the_quiz_names_the_slip(notebook):
    view = notebook.show(f"nk.step_through({TEXTBOOK}, quiz=True)")
    view.get_by_role("slider").press("End")
    button(view, "12").click()
    says(view, "that is the maximum, and this is a MIN node")
    button(view, "3").click()
    says(view, "Right.")
    view.get_by_role("slider").press("End")
    button(view, "Keep looking").click()
    says(view, "MAX gains nothing by coming here")


def test_a_tree_that_fits_its_frame_does_not_scroll(notebook):
    view = notebook.show("nk.step_through(nk.NumberTree([[[4, 7], [9, 2]], 1]), prune=False)")
    view.get_by_role("slider").fill("4")
    says(view, "the game is over with the value 4")
    assert view.get_by_role("group", name="Tree").evaluate("frame => frame.scrollTop") == 0


def test_after_any_steps_the_pictures_are_those_that_python_drew(notebook):
    view = notebook.show("view = nk.step_through(nk.TicTacToe(), 'XO..X...O')\nview")
    for step in (2, 3, 40, 238, 39, 1, 120):
        view.get_by_role("slider").fill(str(step))
        expect(view).to_contain_text(f"{step} of 238")
    notebook.run("open('page.html', 'w', encoding='utf-8').write(view.state['html'])")
    html = (notebook.server.folder / "page.html").read_text(encoding="utf-8")
    shown, drawn = view.evaluate(
        """(view, html) => [view, new DOMParser().parseFromString(html, "text/html")]
            .map(page => Array.from(page.querySelectorAll("svg"), svg => svg.innerHTML))""",
        html,
    )
    assert shown == drawn and len(drawn) == 2


def test_discover(notebook):
    view = notebook.show("nk.discover(nk.Sticks(8))")
    for pile in range(9):
        button(view, "Winning" if pile % 4 else "Losing").press("Enter")
        says(view, f"{pile} is ")
    view.get_by_role("slider").fill("4")
    says(view, "each column is all winning or all losing")
    view.get_by_label("Conjecture").fill("n % 4 == 0")
    view.get_by_label("Conjecture").press("Enter")
    expect(view).to_contain_text("It holds.")
    view.get_by_label("The last move").select_option("loses")
    expect(view).to_contain_text("The smallest counterexample is 0")
    expect(view).to_contain_text("Whoever takes the last stick loses.")


def test_figures_have_alt_text(notebook):
    output = notebook.run("nk.plot_positions(nk.Sticks(8), fold=4);")
    expect(output.get_by_alt_text("Losing: 0, 4 and 8")).to_be_visible()
    edited = notebook.run("nk.plot_positions(nk.Sticks(8)).set_title('Mine');")
    expect(edited.locator("img[src^='data:image/png']")).to_be_visible()


def test_a_what_if_slider_redraws_one_figure(notebook):
    output = notebook.run("""import ipywidgets
nk.what_if(lambda k: nk.plot_positions(nk.Sticks(8), fold=k), k=ipywidgets.IntSlider(3))""")
    output.get_by_role("slider").press("ArrowRight")
    expect(output.get_by_alt_text("in rows of 4")).to_be_visible()
    expect(output.locator("img")).to_have_count(1)


def test_a_matplotlib_figure_under_sliders_follows_the_theme(notebook):
    output = notebook.run("""import ipywidgets
curve = nk.learning_curve(nk.Menace(nk.Sticks(5)))
nk.what_if(lambda k: nk.plot_learning(curve[:k]), k=ipywidgets.IntSlider(3))""")
    notebook.theme("Dark")
    expect(output.locator("img")).to_have_css("filter", re.compile("invert"))
    notebook.theme("Light")
    expect(output.locator("img")).to_have_css("filter", "none")
