"""One student on the site. Python is slow to start there, so the tests share a kernel."""

import csv
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import nimkit as nk
from nimkit.classroom.notebooks.cells import tags
from nimkit.commands.main import main
from tests.classroom.test_homework import text_of
from tests.commands.test_server import OLD
from tests.notebooks.files import PROJECT, SOLVED, read
from tests.notebooks.test_lessons import shown
from tests.widgets.browser.jupyter import GO_ON, NOTEBOOK, button, cell, says, win_at_sticks
from tests.widgets.browser.test_coming_back import (
    ERRORS,
    follow_the_advice,
    index_of,
    take_up_the_old_games,
    view_of,
)

pytestmark = pytest.mark.deployment


def test_no_solution_is_shipped_not_even_in_a_wheel(built):
    texts = [path.read_bytes() for path in built.rglob("*.ipynb")]
    with ZipFile(next(built.rglob("nimkit-*.whl"))) as wheel:
        assert "nimkit/widgets/view.js" in wheel.namelist()
        assert not [name for name in wheel.namelist() if "lessons/" in name]
    assert len(texts) > 12
    assert not [text for text in texts if b"SOLUTION" in text or b"HIDDEN TESTS" in text]


def test_the_link_opens_the_start_page_and_a_game_is_won(student):
    expect(student.page.get_by_role("link", name="template")).to_be_visible()
    student.command("notebook:run-all-cells")
    win_at_sticks(view_of(student, "nk.Sticks(21)"))
    board = view_of(student, "nk.play(nk.TicTacToe())")
    cell(board, 0).click()
    says(board, "played cell 4")


@pytest.fixture
def notebook(student):
    """The start page's kernel, with nothing in it but nimkit."""
    student.replace_cells(["%reset -f\nimport nimkit as nk"])
    return student


def test_a_tablet_runs_and_downloads_from_the_toolbar(notebook):
    def tap(label):
        target = toolbar.locator("jp-button").filter(has=page.get_by_text(label, exact=True))
        assert target.bounding_box()["height"] >= 44
        target.tap()

    page, sources = notebook.page, ["runs += 1\nruns", "nk.play(nk.Sticks(runs))"]
    toolbar = page.locator(".jp-NotebookPanel-toolbar:visible")
    notebook.run("runs = 0")
    notebook.replace_cells(sources)
    page.set_viewport_size({"width": 810, "height": 1080})
    expect(page.locator("#filebrowser")).to_be_visible()
    notebook.cell(0).locator(".cm-content").tap()
    tap("Run")
    expect(notebook.cell(0).locator(".jp-OutputArea-output")).to_have_text("2")
    expect(notebook.cell(1)).to_contain_text("1 stick left")
    tap("Run all")
    expect(notebook.cell(1)).to_contain_text("3 sticks left")
    notebook.cell(0).locator(".cm-line").last.tap()
    page.keyboard.press("Control+End")
    page.keyboard.type(" # not saved")
    with page.expect_download() as download:
        tap("Download")
    page.set_viewport_size({"width": 1280, "height": 720})
    assert download.value.suggested_filename == "00-start-here.ipynb"
    first, second = read(download.value.path()).cells
    assert first.source.endswith("runs # not saved") and shown(first) == "3"
    assert sorted(second.outputs[0].data) == ["text/html", "text/plain"]  # and no live widget


def code_for_students(path):
    cells = [each for each in read(path).cells if each.cell_type == "code"]
    return [each for each in cells if "instructor" not in tags(each)]


@pytest.mark.parametrize("path", [*SOLVED, PROJECT], ids=lambda path: path.stem)
def test_a_solved_lesson_gives_its_saved_text(notebook, path):
    saved = code_for_students(path)
    notebook.replace_cells([each.source for each in saved])
    for before, after in zip(saved, notebook.cells(), strict=True):
        assert [each for each in after.outputs if "ename" in each] == []
        is_plot = "(a plot)" in shown(after) or "plt.show()" in after.source
        if not is_plot and not tags(before) & {"live", "nbval-ignore-output"}:
            assert shown(after).split() == shown(before).split(), after.source


def test_the_teaching_views_answer_clicks(notebook):
    tree = notebook.show("nk.explore(nk.Sticks(4))")
    tree.get_by_role("button", name="Take 1: 3").click()
    expect(tree).to_contain_text("At 3, MIN has 3 moves")
    search = notebook.show("nk.step_through(nk.Sticks(4))")
    button(search, "Forward").click()
    expect(search).to_contain_text("2 of ")
    strip = notebook.show("nk.discover(nk.Sticks(12))")
    button(strip, "Losing").click()
    says(strip, "0 is losing")
    square = "nk.what_if(lambda n: f'{n * n} squares', n=IntSlider(4))"
    slider = notebook.run(f"from ipywidgets import IntSlider\n{square}")
    slider.locator(".noUi-handle").press("ArrowRight")
    expect(slider).to_contain_text("25 squares")


DEEP = "import functools\n@functools.cache\ndef mine(n): return mine(n + 1)"
SLIPS = {
    "def mine(n):\n  while True: pass": "too slow or endless",
    "def mine(n):\n  while 1:\n    try:\n      while 1: print(n)\n    except: pass": "or endless",
    "import time\ndef mine(n): time.sleep(999)": "Line 2: def mine",
    "def mine(n): return nk.solve(nk.ConnectFour(), limit=10**12).value()": "or endless",
    DEEP: "went deeper than Python allows",
    f"import sys\nsys.setrecursionlimit(10**6)\n{DEEP}": "went deeper than Python allows",
    "def mine(n): exit()": "raised SystemExit",
    "import random\ndef mine(n): return random.choice([])": "Line 2: def mine",
}


@pytest.mark.parametrize("code", SLIPS)
def test_a_slip_gets_its_sentence(notebook, code):
    report = notebook.run(f"{code}\nprint(nk.check(nk.Sticks(5), mine, seconds=1))")
    expect(report).to_contain_text(SLIPS[code])


def test_the_kernel_outlives_slips_in_a_cell_a_click_a_check_and_a_tournament(notebook):
    expect(notebook.run(f"{DEEP}\nmine(0)")).to_contain_text("RecursionError")
    slider = notebook.run("import ipywidgets\nnk.what_if(mine, n=ipywidgets.IntSlider())")
    slider.locator(".noUi-handle").press("ArrowRight")
    notebook.run("def endless(n):\n  while True: pass")
    inner = "lambda strategy: nk.check(nk.Sticks(5), strategy)"
    expect(notebook.run(f"nk.check_exercise({inner}, endless, seconds=1)")).to_contain_text(
        "too slow for this check"
    )
    hoarder = "lambda: [bytes(10**6) + b'.' for _ in range(900)]"
    expect(notebook.run(f"nk.check_exercise({hoarder})")).to_contain_text("needed more memory")
    entries = "[mine, endless, nk.mod4]"
    forfeits = notebook.value(f"[*nk.tournament(nk.Sticks(9), {entries}, seconds=1).forfeits]")
    assert forfeits == "['mine', 'endless']"


PROGRAMS = {
    "showy": text_of("showy.py"),
    "wrong": text_of("plain.py").replace("n % 4 or 1", "1"),
    "borrowed": "print('Hello')\nimport nimkit",
    "crash": "print('Hello')\npirnt()",
    "leaves": "print('Hello')\ninput()\nexit('Bye')",
    "stubborn": "while True:\n  try: int(input('?'))\n  except: print('Again')",
    "flood": "while True: print('again')",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_homework_gets_the_report_that_a_laptop_gives(notebook, name, tmp_path):
    (tmp_path / "stick.py").write_text(PROGRAMS[name], "utf-8")
    notebook.run(f"%%writefile stick.py\n{PROGRAMS[name]}")
    report = notebook.value("nk.check_stick('stick.py', own_work=True)")
    assert report.split() == str(nk.check_stick(tmp_path / "stick.py", own_work=True)).split()


def test_an_endless_homework_is_stopped(notebook):
    notebook.run("%%writefile stick.py\nwhile True: pass")
    assert "still running after 0.5 s" in notebook.value("nk.check_stick('stick.py', seconds=0.5)")


@pytest.mark.parametrize("code", ["!stick", "%%bash\nls", "nk.check_exercise('homework', 'a.sh')"])
def test_bash_says_where_to_go(notebook, code):
    notebook.run("%%writefile a.sh\necho Hello")
    expect(notebook.run(code)).to_contain_text(re.compile("no terminal and no bash.*use Binder"))


def test_a_program_played_by_hand_can_exit_and_cannot_flood_the_page(notebook):
    notebook.run("%%writefile a.py\nprint('Bye')\nexit()\nprint('Still here')")
    expect(notebook.run("%run a.py")).to_have_text("Bye")
    flood = notebook.run("for n in range(4000): print(n)")
    expect(flood).to_contain_text(re.compile("Line 1: for n in.*so much printing", re.S))
    assert notebook.value("1 + 1") == "2"


def test_interrupt_offers_a_restart(notebook):
    notebook.run("while True: pass", wait=False)
    notebook.page.wait_for_function(f"{NOTEBOOK}.sessionContext.session.kernel.status === 'busy'")
    notebook.page.locator("[data-command='notebook:interrupt-kernel']").click()
    notebook.page.get_by_role("button", name="Confirm Kernel Restart").click()
    expect(notebook.cell(1)).not_to_contain_text("[*]")
    notebook.save()
    notebook.page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def test_work_outlasts_a_reload_and_a_closed_tab_and_the_download_is_marked(student, tmp_path):
    def answer(marker, code):
        at = index_of(student, marker)
        student.page.evaluate(f"code => {cells}[{at}].setSource(code)", code)
        student.select(at)
        student.command("notebook:run-cell")

    def verdict():
        student.select(check := index_of(student, '"02 is_losing"'))
        student.command("notebook:run-cell")
        return student.cell(check).locator(".jp-OutputArea")

    cells = f"{NOTEBOOK}.model.sharedModel.cells"
    student.open("02-work-backwards.ipynb")
    answer("student_name =", 'student_name = "Student A"')
    student.select(index_of(student, "nk.discover") + 1)
    student.command("notebook:run-all-above")
    button(view_of(student, "nk.play"), "Take 1").click()
    says(view_of(student, "nk.play"), "leaving 8")
    button(view_of(student, "nk.discover"), "Losing").click()
    cell(student.show("nk.play(nk.TicTacToe())"), 0).click()
    says(view_of(student, "nk.TicTacToe()"), "played cell 4")
    answer("def is_losing", "def is_losing(n):\n    return n % 2 == 0")
    expect(verdict()).to_contain_text("Not yet.")
    answer("def is_losing", "def is_losing(n):\n    return n % 4 == 0")
    expect(verdict()).to_contain_text("Right.")

    for come_back in (student.page.reload, student.new_tab):
        student.page.wait_for_function(f"!{NOTEBOOK}.model.dirty", timeout=5_000)  # by itself
        come_back()
        student.wait_for("02-work-backwards.ipynb")
        expect(student.cell(index_of(student, '"02 is_losing"'))).to_contain_text("Right.")
        expect(student.cell(index_of(student, "nk.TicTacToe()"))).to_contain_text("still picture")
        expect(student.page.locator("body")).not_to_contain_text(ERRORS)
    board = follow_the_advice(student, "nk.TicTacToe()")
    for view in (board, view_of(student, "nk.discover"), view_of(student, "nk.play")):
        button(view, GO_ON).click()
    says(board, "played cell 4")
    says(view_of(student, "nk.discover"), "Is pile 1 winning")
    says(view_of(student, "nk.play"), "leaving 8")  # or the next click is for an old page
    button(view_of(student, "nk.play"), "Take 3").click()
    says(view_of(student, "nk.play"), "leaving 4")

    expect(student.page.locator("body")).not_to_contain_text("another tab")
    student.save()
    student.page.get_by_role("menuitem", name="File", exact=True).click()
    with student.page.expect_download() as download:
        student.page.get_by_role("menuitem", name="Download", exact=True).click()
    download.value.save_as(tmp_path / "in" / download.value.suggested_filename)
    assert "jupyter.widget" not in (tmp_path / "in/02-work-backwards.ipynb").read_text("utf-8")
    assert main(["mark", str(tmp_path / "in"), "--into", str(tmp_path / "course")]) == 0
    [row] = csv.DictReader((tmp_path / "course/grades.csv").read_text("utf-8-sig").splitlines())
    assert row["last_name"] == "Student A"
    assert (float(row["score"]), float(row["max_score"])) == (2, 8)  # is_losing, and nothing else


def test_a_notebook_saved_by_05f7fc4_keeps_its_games(student):
    old = OLD.read_text("utf-8").replace('"name": "python3"', '"name": "python"')
    student.page.evaluate(
        """async text => {
            const { contents } = window.jupyterapp.serviceManager, content = JSON.parse(text);
            for (const cell of content.cells) cell.metadata.trusted = true;
            await contents.save("mine", { type: "directory" });
            await contents.save("mine/old.ipynb", { type: "notebook", format: "json", content });
        }""",
        old,
    )
    student.open("mine/old.ipynb")
    take_up_the_old_games(student)


def test_a_second_tab_starts_only_when_the_first_has_closed(student):
    second = student.context.new_page()
    second.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    second.goto(student.server.url)
    expect(second.get_by_role("dialog")).to_contain_text("already open in another tab")
    assert second.evaluate("window.jupyterapp === undefined")  # so there is nothing to save with
    student.page.close()
    expect(second.get_by_role("menuitem", name="File", exact=True)).to_be_visible()
    expect(second.locator("body")).not_to_contain_text("another tab")
    assert second.evaluate("window.askedToKeep")
