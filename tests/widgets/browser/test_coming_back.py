"""Through `nimkit lab`: a student reloads the page, or comes back the next day."""

import json
import re
import shutil
import sys
from contextlib import contextmanager

import nbformat.sign
import pytest
from playwright.sync_api import expect

from tests.commands.test_server import OLD
from tests.widgets.browser.jupyter import (
    GO_ON,
    NOTEBOOK,
    Notebook,
    button,
    cell,
    running,
    says,
    serve,
    wait_for,
)
from tests.widgets.browser.projector import suits_the_back_row

ERRORS = re.compile("model not found|Error displaying|Loading widget|NameError:")


@contextmanager
def lab(folder, *options):
    command = [sys.executable, "-m", "nimkit", "lab", *options]
    shutil.rmtree(folder / "home/JUPYTER_RUNTIME_DIR", ignore_errors=True)
    with serve(folder / "home", folder, command) as server:
        yield server


@pytest.fixture(scope="module")
def today(browser, tmp_path_factory):
    with lab(tmp_path_factory.mktemp("today"), "--instructor") as server:
        yield server


def index_of(notebook, code):
    sources = notebook.page.evaluate(f"{NOTEBOOK}.model.toJSON().cells.map(each => each.source)")
    return next(index for index, source in enumerate(sources) if code in source)


def view_of(notebook, code):
    return notebook.cell(index_of(notebook, code)).locator(".nk").first


def follow_the_advice(notebook, code):
    """Do just what a still picture says, and give the view that this makes."""
    notebook.cell(index_of(notebook, code)).locator(".cm-content").click()
    notebook.page.get_by_role("menuitem", name="Run", exact=True).click()
    notebook.page.get_by_role("menuitem", name="Run All Above Selected Cell").click()
    notebook.page.keyboard.press("Shift+Enter")
    return view_of(notebook, code)


def reload(notebook):
    notebook.save()
    notebook.page.reload()
    notebook.wait_until_idle()


def restart(notebook):
    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    notebook.wait_until_idle()


def shows_only_stills(notebook, how_many):
    page = notebook.page.locator(".jp-Notebook:visible")
    expect(page.get_by_text("This is a still picture.")).to_have_count(how_many)
    expect(page).not_to_contain_text(ERRORS)
    expect(page.locator(".nk")).to_have_count(0)


@pytest.mark.browser
def test_marks_outlast_a_reload_a_restart_and_a_cell_run_too_early(browser, today):
    notebook = Notebook(browser, today, "02-work-backwards.ipynb")
    strip, board = follow_the_advice(notebook, "nk.discover"), view_of(notebook, "nk.play")
    button(board, "Take 1").click()
    button(strip, "Losing").click()
    says(strip, "0 is losing")
    restart(notebook)  # at once, so that no autosave has the marks
    expect(strip).to_contain_text("Python has stopped")
    notebook.select(too_early := index_of(notebook, "nk.discover"))
    notebook.command("notebook:run-cell")
    expect(notebook.cell(too_early)).to_contain_text("NameError")
    reload(notebook)
    assert "jupyter.widget" not in (today.folder / notebook.name).read_text(encoding="utf-8")
    follow_the_advice(notebook, "nk.discover")
    says(strip, "Is pile 0")
    for view in (board, strip):
        button(view, GO_ON).click()
    says(board, "leaving 8")
    says(strip, "Is pile 1")
    button(strip, "Winning").click()
    says(strip, "you can reach 0, which you marked losing")
    assert notebook.errors == []
    notebook.close()


def come_back_to_the_start_notebook(browser, folder, times):
    """Each time there is a new server, and one more move is made."""
    for visit in range(times + 1):
        with lab(folder) as server:
            notebook = Notebook(browser, server, "00-start-here.ipynb")
            shows_only_stills(notebook, 2)
            notebook.command("notebook:run-all-cells")
            board = view_of(notebook, "nk.Sticks(21)")
            says(board, re.compile("^Your turn"))
            if visit:
                button(board, GO_ON).click()
                says(board, f"leaving {16 - (visit - 1) % 3 * 4}")
            if visit % 3 == 0:
                button(board, "Restart").click()
                says(board, re.compile("^Your turn"))
            button(board, "Take 2").click()
            says(board, f"leaving {16 - visit % 3 * 4}")
            expect(notebook.page.locator(".jp-Notebook")).not_to_contain_text(ERRORS)
            notebook.save()
            notebook.page.context.close()


@pytest.mark.browser
def test_a_new_server_shows_no_error_and_offers_the_game(browser, tmp_path):
    come_back_to_the_start_notebook(browser, tmp_path, times=1)


@pytest.mark.thorough
def test_three_cold_returns_on_a_busy_machine(browser, tmp_path):
    with running([sys.executable, "-c", "while True: pass"], tmp_path / "load"):
        come_back_to_the_start_notebook(browser, tmp_path, times=3)


@pytest.mark.deployment
def test_slow_saves_raise_no_dialog_and_keep_what_was_typed(browser, today):
    notebook = Notebook(browser, today)
    notebook.page.evaluate("""() => {
        const contents = window.jupyterapp.serviceManager.contents;
        const save = contents.save.bind(contents), pause = done => setTimeout(done, 5000);
        contents.save = (...all) => save(...all).finally(() => new Promise(pause));
    }""")
    notebook.cell(0).locator(".cm-content").click()
    file = today.folder / notebook.name
    for words in (" # first ", " # second "):

        def type_until_saved(words=words):
            notebook.page.keyboard.type(words, delay=100)
            return words in file.read_text(encoding="utf-8")

        wait_for(type_until_saved, "an autosave")
    expect(notebook.page.locator(".jp-Dialog")).to_have_count(0)
    notebook.close()


@pytest.mark.browser
def test_demonstrations_suit_the_back_row_and_reopen_at_their_questions(browser, today):
    def run_all():
        notebook.command("notebook:run-all-cells")
        expect(slides).to_have_count(14)
        says(connect_four, "Your turn")

    def looks():
        texts = [each.replace(GO_ON, "").split() for each in slides.all_inner_texts()]
        return texts, [round(each.bounding_box()["height"]) for each in slides.all()]

    notebook = Notebook(browser, today, "instructors/demonstrations.ipynb")
    notebook.page.evaluate("window.jupyterapp.shell.expandLeft()")
    slides = notebook.page.locator(".nk-slide")
    corners, connect_four = slides.nth(2), slides.nth(10).locator(".nk").first
    run_all()
    questions = looks()
    for slide in slides.all():
        suits_the_back_row(slide)
    for board, move in [
        (corners, cell(corners, 2)),
        (connect_four, connect_four.locator(".nk-spot")),
    ]:
        opening = board.get_by_role("status").inner_text()
        for _ in range(2):
            button(board, "Restart").click()
            expect(board.get_by_role("status")).to_have_text(opening)
            move.first.click()
            expect(board.get_by_role("status")).not_to_contain_text(re.compile("thinking"))
            expect(board.get_by_role("status")).not_to_have_text(opening)
    button(slides.nth(0), "Take 2").click()
    button(slides.nth(1), "Losing").click()
    slides.nth(1).get_by_role("slider").fill("4")
    says(slides.nth(1), "4 columns")
    cell(corners, 3).click()
    button(corners, "Review").click()
    expect(corners).to_contain_text("Move 4 threw it away")
    for nodes in (6, 8, 10, 11, 12, 13, 14):  # the whole tree
        slides.nth(3).locator("[aria-expanded=false]").first.click()
        expect(slides.nth(3).locator("button.nk-spot")).to_have_count(nodes)
    slides.nth(4).get_by_role("checkbox", name="Quiz").check()
    for _ in range(6):
        answers = slides.nth(4).locator("[data-key^=answer]")
        (answers if answers.count() else button(slides.nth(4), "Forward")).first.click()
        notebook.wait_until_idle()
        suits_the_back_row(slides.nth(4))
    slides.nth(7).locator(".noUi-handle").press("ArrowRight")
    for reveal in button(slides, "Show the answer").all():
        reveal.click()
    answers = {6: "Beatable", 7: "Nim-sum", 9: "Place", 10: "*2", 11: "depth 4", 12: "Roll the die"}
    for number, words in answers.items():
        expect(slides.nth(number - 1)).to_contain_text(words)
    for slide in slides.all():
        suits_the_back_row(slide)
    restart(notebook)
    reload(notebook)
    run_all()
    expect(button(slides, GO_ON)).to_have_count(14)
    texts, heights = looks()
    assert (texts, heights) == (questions[0], pytest.approx(questions[1], abs=1))
    notebook.close()


def take_up_the_old_games(notebook):
    """With the notebook that 05f7fc4 saved just opened."""
    shows_only_stills(notebook, 0)
    expect(notebook.cell(7)).to_contain_text("To see this widget, run the cells above it")
    notebook.command("notebook:run-all-cells")
    for index, words in enumerate(["leaving 16", "Is pile 2", "At 4", "2 of 34", "leaving 4"], 1):
        button(notebook.cell(index), GO_ON).click()
        expect(notebook.cell(index)).to_contain_text(words)
    expect(notebook.cell(3).locator("button.nk-spot")).to_have_count(7)
    expect(button(notebook.page, GO_ON)).to_have_count(0)


@pytest.mark.browser
def test_a_notebook_saved_by_05f7fc4_keeps_its_games(browser, today):
    file = shutil.copy(OLD, today.folder / "old.ipynb")
    home = today.folder.parent / "home/JUPYTER_DATA_DIR"
    nbformat.sign.NotebookNotary(data_dir=str(home)).sign(nbformat.read(file, 4))
    notebook = Notebook(browser, today, file.name)
    assert notebook.page.evaluate(f"{NOTEBOOK}.model.cells.get(1).trusted")
    assert file.read_bytes() == OLD.read_bytes()
    take_up_the_old_games(notebook)
    notebook.save()
    assert "jupyter.widget" not in file.read_text(encoding="utf-8")
    notebook.close()


@pytest.mark.browser
def test_whoever_saves_widget_state_keeps_that_choice(browser, tmp_path):
    settings = tmp_path / "home/JUPYTERLAB_SETTINGS_DIR/@jupyter-widgets/jupyterlab-manager"
    settings.mkdir(parents=True)
    (settings / "plugin.jupyterlab-settings").write_text(json.dumps({"saveState": True}))
    with lab(tmp_path) as server:
        notebook = Notebook(browser, server)
        board = notebook.show("nk.play(nk.Sticks(21), nk.mod4)")
        button(board, "Take 2").click()
        says(board, "leaving 16")
        reload(notebook)
        button(board, "Take 1").click()
        says(board, "leaving 12")
        assert "widgets" in json.loads((server.folder / notebook.name).read_bytes())["metadata"]
        notebook.close()


@pytest.mark.browser
def test_run_all_in_the_start_notebook_ends_on_a_game(browser, today):
    notebook = Notebook(browser, today, "00-start-here.ipynb")
    notebook.command("notebook:run-all-cells")
    expect(cell(notebook.page.locator(".nk").last, 4)).to_be_in_viewport()
    notebook.close()


@pytest.mark.browser
def test_interrupt_stops_an_endless_click(browser, today):
    notebook = Notebook(browser, today)
    other = notebook.show("nk.play(nk.Sticks(21), nk.mod4)")
    stuck = notebook.show("""
class Stuck(nk.Game):
    start = 2
    def moves(self, n):
        while n == 1 and is_stuck: pass
        return {"step": n - 1}
is_stuck = False  # while the game is checked
nk.play(Stuck(), None)
""")
    notebook.run("is_stuck = True")
    button(stuck, "step").click()
    expect(stuck).to_contain_text("Working")
    notebook.command("notebook:interrupt-kernel")
    expect(stuck.get_by_role("alert")).to_contain_text("Interrupted. Nothing is lost.")
    button(other, "Take 2").click()
    says(other, "leaving 16")
    notebook.close()


@pytest.mark.skipif(sys.platform == "win32", reason="the command is for a Unix shell")
@pytest.mark.browser
def test_the_terminal_finds_our_commands_though_the_output_is_redirected(browser, today):
    notebook = Notebook(browser, today)
    notebook.command("terminal:create-new")
    typed = "command -v stick python > found.part; mv found.part found\r"
    notebook.page.evaluate(
        f"typed => {NOTEBOOK}.content.session.send({{type: 'stdin', content: [typed]}})", typed
    )
    found = wait_for(lambda: [(today.folder / "found").read_text()], "the shell")[0]
    assert found.splitlines()[0].endswith("/stick")
    notebook.close()


@pytest.mark.browser
def test_no_setting_of_the_users_is_written(today):
    settings = today.folder.parent / "home" / "JUPYTER_CONFIG_DIR"
    assert [path.name for path in settings.rglob("*") if path.name != "migrated"] == []
