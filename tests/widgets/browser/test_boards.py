"""Games with a grid, in a real JupyterLab."""

import inspect
import io
from importlib.metadata import version

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.student_games import Bar, Toads
from tests.widgets.browser.jupyter import Notebook, button, says, square

pytestmark = pytest.mark.browser
OWN_GAMES = inspect.getsource(Bar) + inspect.getsource(Toads)


@pytest.mark.parametrize(
    ("game", "moves", "ending"),
    [
        ("nk.ConnectFour()", [[(0, n % 2)] for n in range(7)], "X wins."),
        ("nk.Chomp()", [[(1, 1)], [(0, 1)], [(1, 0)]], "Player 1 wins."),
        ("nk.Hexapawn()", [[(2, 0), (1, 0)], [(0, 2), (1, 2)], [(1, 0), (0, 1)]], "X wins."),
        ("nk.Queen()", [[(1, 2)], [(1, 1)], [(0, 0)]], "Player 1 wins."),
        ("Bar()", [[(0, 1)], [(1, 0)]], "Player 2 wins."),
        ("Toads()", [[(0, 1), (0, 2)], [(0, 3), (0, 1)], [(0, 2), (0, 3)]], "Player 2's turn."),
    ],
)
def test_a_game_by_mouse(notebook, game, moves, ending):
    view = notebook.show(f"{OWN_GAMES}\nnk.play({game}, None)")
    for *picks, last in moves:
        before = view.get_by_role("status").inner_text()
        for pick in picks:
            square(view, *pick).click()
            expect(view).to_contain_text("Picked row")
        square(view, *last).click()
        expect(view.get_by_role("status")).not_to_have_text(before, use_inner_text=True)
    says(view, ending)


def test_the_computer_answers_on_the_full_board_and_says_that_it_guessed(notebook):
    view = notebook.show("nk.play(nk.ConnectFour())")
    square(view, 0, 3).click()
    expect(view).to_contain_text("and guessed")
    expect(square(view, 5, 3)).to_have_accessible_name("Row 5, column 3, X")


def test_from_and_to_by_keyboard_with_a_change_of_mind(notebook):
    view, press = notebook.show("nk.play(nk.Hexapawn(), None)"), notebook.page.keyboard.press
    square(view, 2, 0).press("Enter")
    expect(square(view, 1, 0)).to_have_accessible_name("Row 1, column 0, empty, target")
    press("Enter")
    expect(square(view, 1, 0)).to_have_accessible_name("Row 1, column 0, empty")
    press("ArrowRight")
    press("Space")
    expect(view).to_contain_text("Picked row 2, column 1")
    press("ArrowUp")
    press("Enter")
    says(view, "X played (2, 1) to (1, 1).")
    expect(square(view, 1, 1)).to_be_focused()


MIDDLE_IS_UNDER = """(...both) => {
    const [a, b] = both.map(each => each.getBoundingClientRect());
    const [x, y] = [a.x + a.width / 2, a.y + a.height / 2];
    return b.left < x && x < b.right && b.top < y && y < b.bottom;
}"""


def test_pointing_shows_what_a_move_would_change(notebook):
    view = notebook.show("nk.play(nk.Chomp(), None)")
    bite = view.locator(".nk-preview rect")
    square(view, 1, 3).hover()
    expect(bite).to_have_count(1)
    covered = [
        (row, column)
        for row in range(4)
        for column in range(5)
        if square(view, row, column).evaluate(MIDDLE_IS_UNDER, bite.element_handle())
    ]
    assert covered == [(row, column) for row in (1, 2, 3) for column in (3, 4)]
    square(view, 0, 0).hover()
    expect(bite).to_have_count(0)


def test_by_touch(browser, server):
    notebook = Notebook(browser, server, has_touch=True, viewport={"width": 800, "height": 1100})
    view = notebook.show("nk.play(nk.Hexapawn())")
    square(view, 2, 0).tap()
    square(view, 1, 0).tap()
    says(view, "You played (2, 0) to (1, 0).")
    view = notebook.show("nk.play(nk.Sticks(9), None)")
    view.locator("[data-key='stick 6']").tap()
    says(view, "took 3, leaving 6")
    notebook.close()


def test_a_beginner_sees_three_controls_until_the_settings_are_opened(notebook):
    view = notebook.show("nk.play(nk.Queen())")
    expect(button(view, "Restart")).to_be_visible()
    folded = [view.get_by_label("Opponent"), view.locator("code")]
    assert not any(each.is_visible() for each in folded)
    view.get_by_text("Settings").click()
    square(view, 4, 7).click()
    says(view, "The computer played")
    assert all(each.is_visible() for each in folded)


@pytest.mark.skipif(version("jupyterlab").startswith("4.2."), reason="images get no theme there")
def test_a_report_follows_the_theme(notebook):
    picture, brightness = notebook.run("nk.check(nk.Hexapawn(), nk.random_move)").locator("img"), []
    for theme in ("Dark", "Light"):
        notebook.theme(theme)
        brightness += [Image.open(io.BytesIO(picture.screenshot())).convert("L").getpixel((9, 9))]
    assert brightness[0] < 60 < 200 < brightness[1]


def test_hints_in_a_big_game_mark_a_guess_and_thinking_is_not_clipped(notebook):
    view = notebook.show("nk.play(nk.ConnectFour(6, 13), hints=True)")
    expect(view.get_by_text("is only a guess")).to_be_visible()
    square(view, 5, 6).click()
    status = view.get_by_role("status")
    clipped = (
        """line => line.innerText.includes("thinking") && [line.scrollWidth > line.clientWidth]"""
    )
    seen = notebook.page.wait_for_function(clipped, arg=status.element_handle())
    assert seen.json_value() == [False]
    says(view, "Your turn")  # the hints are still to come
    square(view, 5, 0).click()
    says(view, "You played “column 0”")
