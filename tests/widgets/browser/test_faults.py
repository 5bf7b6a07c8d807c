"""What goes wrong in a real class."""

import pytest
from playwright.sync_api import expect

from tests.widgets.browser.jupyter import NOTEBOOK, button, cell, says, wait_for

pytestmark = pytest.mark.browser
STICKS = "board = nk.play(nk.Sticks(21), nk.mod4)\nboard"


def test_errors_in_the_page_are_noticed(own_notebook):
    view = own_notebook.show(STICKS)
    view.evaluate("board => new Promise(done => setTimeout(() => { done(); board.no.type; }))")
    own_notebook.run("board.state = {'html': '', 'revision': 0}")
    wait_for(lambda: view.count() and len(own_notebook.errors) >= 2, "both errors")
    assert "reading 'type'" in own_notebook.errors[0]
    assert "reading 'nodeName'" in own_notebook.errors[1]


def test_a_double_click_plays_one_move(notebook):
    view = notebook.show(STICKS)
    button(view, "Take 2").dblclick(delay=150)
    says(view, "leaving 16")
    assert notebook.value("board.match.moves") == "(2, 3)"


def test_without_our_settings_a_reload_keeps_the_live_board(own_notebook):
    view = own_notebook.show(STICKS)
    own_notebook.command("docmanager:save")
    button(view, "Take 2").click()
    says(view, "leaving 16")
    own_notebook.page.goto(own_notebook.address)
    own_notebook.wait_until_idle()
    says(view, "leaving 16")
    button(view, "Take 1").click()
    says(view, "leaving 12")


def test_after_a_restart_a_board_says_so(own_notebook):
    view = own_notebook.show(STICKS)
    own_notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    own_notebook.wait_until_idle()
    expect(view).to_contain_text("Python has stopped")
    expect(button(view, "Take 1")).to_be_disabled()


def test_after_a_shut_down_a_board_says_so(own_notebook):
    view = own_notebook.show(STICKS)
    own_notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")
    expect(view).to_contain_text("Python has stopped")


def test_two_boards_and_two_views_of_one(notebook):
    one = notebook.show("board = nk.play(nk.TicTacToe(), None)\nboard")
    same, other = notebook.show("board"), notebook.show("nk.play(nk.TicTacToe(), None)")
    cell(one, 4).click()
    says(same, "X played cell 4")
    cell(same, 0).click()
    says(one, "O played cell 0")
    cell(other, 8).click()
    says(other, "X played cell 8")
    assert notebook.value("board.match.position") == "O...X...."


WAIT = """
import os, time
def wait_for(name):
    while not os.path.exists(name):
        time.sleep(0.02)
"""


def test_clicks_during_a_running_cell_are_not_doubled(notebook):
    view = notebook.show(f"{WAIT}\n{STICKS}")
    running = notebook.run("print('busy', flush=True)\nwait_for('cell-done')", wait=False)
    expect(running).to_contain_text("busy")
    button(view, "Take 2").evaluate("button => { button.click(); button.click(); }")
    (notebook.server.folder / "cell-done").touch()
    says(view, "leaving 16")
    assert notebook.value("board.match.moves") == "(2, 3)"


def test_clicks_during_a_long_think_are_not_misplayed(notebook):
    slow = "lambda n: wait_for('thought') or 1"
    view = notebook.show(f"{WAIT}\nboard = nk.play(nk.Sticks(21), {slow}, seconds=99)\nboard")
    button(view, "Take 2").click()
    says(view, "The computer is thinking")
    button(view, "Take 3").click(force=True)
    (notebook.server.folder / "thought").touch()
    says(view, "leaving 18")
    assert notebook.value("board.match.moves") == "(2, 1)"


def test_restart_while_it_thinks_and_two_quick_undos_all_count(notebook):
    slow = "lambda n: wait_for('pondered') or 1"
    view = notebook.show(f"{WAIT}\nboard = nk.play(nk.Sticks(21), {slow}, seconds=99)\nboard")
    button(view, "Take 2").click()
    says(view, "The computer is thinking")
    button(view, "Restart").click()
    (notebook.server.folder / "pondered").touch()
    expect(view.get_by_role("status")).to_have_text("Your turn.")
    for left in (19, 17, 15):
        button(view, "Take 1").click()
        says(view, f"leaving {left}")
    button(view, "Undo").dblclick()
    says(view, "leaving 19")


def test_an_endless_opponent_leaves_the_kernel_alive(notebook):
    code = "def endless(n):\n    while True: pass\nnk.play(nk.Sticks(21), endless, seconds=0.5)"
    view = notebook.show(code)
    button(view, "Take 1").click()
    expect(view.get_by_role("alert")).to_contain_text("Line 2: while True: pass")
    assert notebook.value("1 + 1") == "2"


def test_running_a_cell_100_times_does_not_pile_up_widgets(own_notebook):
    page = own_notebook.page
    own_notebook.show("nk.play(nk.TicTacToe(), hints=True)")
    live = "len(ipywidgets.widgets.widget._instances)"
    own_notebook.run("import gc, ipywidgets\nfrom nimkit.core.solver.general import Solver")
    before = own_notebook.value(live)
    own_notebook.select(1)
    for _ in range(100):
        own_notebook.command("notebook:run-cell")
    assert own_notebook.value(live) == before
    own_notebook.run("gc.collect();")
    assert own_notebook.value("sum(isinstance(each, Solver) for each in gc.get_objects())") == "1"
    wait_for(lambda: page.locator(".nk").count() == 1, "one board")
    cell(page.locator(".nk"), 0).click()
    says(page.locator(".nk"), "played cell 4")
