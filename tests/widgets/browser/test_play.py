"""Whole games in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.student_games import NASTY
from tests.widgets.browser.jupyter import button, cell, says, win_at_sticks


@pytest.mark.slow  # and not `browser`, so that plain `pytest` plays one game
def test_the_stick_game(notebook):
    view = notebook.show("board = nk.play(nk.Sticks(21))\nboard")
    win_at_sticks(view)
    assert notebook.value("board.match.winner") == "1"
    button(view, "Restart").click()
    view.get_by_text("Settings").click()
    view.get_by_label("Sticks", exact=True).fill("14")
    view.get_by_label("Opponent").select_option("mod4")
    view.get_by_label("Sticks", exact=True).press("Enter")
    view.get_by_label("Who starts").select_option("Opponent")
    says(view, "The computer took 2, leaving 12.")
    expect(view).to_contain_text("14 = 3×4 + 2, so I take 2")


@pytest.mark.browser
def test_tic_tac_toe_with_hints_a_loss_and_a_review(notebook):
    view = notebook.show("nk.play(nk.TicTacToe(), nk.newell_simon)")
    cell(view, 0).click()
    says(view, "The computer played cell 4. Your turn (X).")
    cell(view, 4).click()
    says(view, "You can't place there")
    cell(view, 1).click()
    says(view, "played cell 2")
    view.get_by_label("Hints").check()
    expect(cell(view, 3)).to_have_attribute("aria-description", "loss in 2 moves")
    cell(view, 3).click()
    says(view, "The computer wins.")
    button(view, "Review").click()
    expect(view).to_contain_text("Playing cell 6 would have been right")
    button(view, "Play on from just before it").click()
    expect(cell(view, 3)).to_have_attribute("aria-label", "Cell 3, empty")


@pytest.mark.browser
def test_two_people_draw(notebook):
    view = notebook.show("nk.play(nk.TicTacToe(), None)")
    for number in (4, 0, 2, 6, 3, 5, 1, 7, 8):
        cell(view, number).click()
        says(view, f"played cell {number}.")
    says(view, "It's a draw.")
    button(view, "Undo").click()
    says(view, "X's turn.")


HALVING = """
class Halving(nk.Game):
    start = 3
    def moves(self, n):
        return {"take one": n - 1, "halve": n // 2} if n else {}
"""
ENTER, RIGHT, DOWN, LEFT = "Enter", "ArrowRight", "ArrowDown", "ArrowLeft"


@pytest.mark.parametrize(
    ("game", "turns", "ending"),
    [
        ("nk.Sticks(5)", [["Tab", "Tab", ENTER], ["Shift+Tab", "Space"]], "Player 2 wins."),
        (
            "nk.TicTacToe()",
            [[ENTER], [DOWN, ENTER], [RIGHT, ENTER], [RIGHT, ENTER], [DOWN, ENTER]],
            "X wins.",
        ),
        ("nk.Nim(2, 1)", [[RIGHT, ENTER], [ENTER], [ENTER]], "Player 1 wins."),
        ("nk.TicTacToe((2, 2, 2))", [[ENTER], [RIGHT, RIGHT, ENTER], [LEFT, ENTER]], "X wins."),
        ("Halving()", [["Tab", ENTER], [ENTER]], "Player 2 wins."),
    ],
)
@pytest.mark.browser
def test_by_keyboard_alone(notebook, game, turns, ending):
    view = notebook.show(f"{HALVING}\nnk.play({game}, None)")
    view.get_by_role("button").first.focus()
    for keys in turns:
        before = view.get_by_role("status").inner_text()
        for key in ["b", *keys]:  # outside a board, b would insert a cell
            notebook.page.keyboard.press(key)
        expect(view.get_by_role("status")).not_to_have_text(before)
    says(view, ending)
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(2)


@pytest.mark.browser
def test_text_stays_text(notebook):
    view = notebook.show(f"""
text = {NASTY!r}
class Nasty(nk.Game):
    start = "$x$ <b>"
    def moves(self, position):
        return {{text: position + "!"}} if len(position) < 10 else {{}}
def rude(position):
    raise ValueError(text)
rude.__name__ = "<i>$y$"
nk.play(Nasty(), rude)
""")
    button(view, NASTY).click()
    expect(view.get_by_role("alert")).to_contain_text(
        f"At $x$ <b>!, <i>$y$ raised ValueError: {NASTY}"
    )
    report = notebook.run("nk.check(Nasty(), rude)")
    table = notebook.run("nk.tournament(Nasty(), {text: nk.perfect, 'b': rude})")
    expect(
        notebook.run("from IPython.display import Latex\nLatex('$z$')").locator("mjx-container")
    ).to_be_visible()
    for output in (report, table):
        expect(output).to_contain_text(NASTY)
        expect(output.locator("mjx-container, script, i")).to_have_count(0)
    assert notebook.page.evaluate("window.hacked") is None
