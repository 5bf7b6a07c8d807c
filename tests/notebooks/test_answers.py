"""Each answer in answers.py is told the truth, and nbgrader awards what the student is shown."""

import os
import re
from pathlib import Path

import ipywidgets
import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import determine_grade

import nimkit as nk
from nimkit.classroom.notebooks.cells import grade_id, tags
from nimkit.classroom.notebooks.outputs import record_in
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.widgets.view import View
from tests.notebooks.answers import ANSWERS, BORROWED, RIGHT
from tests.notebooks.files import (
    NOTEBOOKS,
    RELEASED,
    SOLVED,
    names_before,
    read,
    run_here,
    run_what_follows,
)
from tests.notebooks.test_lessons import graded, shown
from tests.widgets.clicking import click, text

pytestmark = pytest.mark.slow
EXERCISES = [
    pytest.param(path, exercise.check, id=f"{path.stem[:2]} {grade_id(exercise.check)}")
    for path in SOLVED[1:]
    for exercise in Lesson(path).exercises
]


def run(notebook, folder, **options):
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, timeout=120, resources=resources, **options).execute()


def by_id(cells):
    return {cell.metadata.nbgrader.grade_id: cell for cell in cells}


def earns_marks(cell):
    score, most = determine_grade(cell)
    return score == most


def test_every_exercise_has_answers():
    checks = {path.stem: by_id(graded(read(path), "grade")).keys() for path in SOLVED[1:]}
    assert {lesson: table.keys() for lesson, table in ANSWERS.items()} == checks


@pytest.mark.parametrize(("path", "check"), EXERCISES)
def test_each_answer_is_told_the_truth(path, check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, _, _ = names_before(path, check.id)
    call = check.source.splitlines()[0].partition(" = ")[2]
    for answer, words in ANSWERS[path.stem][grade_id(check)]:
        run_here(answer, names)
        feedback = eval(call, names)
        told = repr(feedback)
        assert words in told, answer
        assert not (words == BORROWED and "called itself" in told), answer
        is_right = {feedback.passed, feedback.record().verdict == "right", told.startswith(RIGHT)}
        assert is_right == {words == RIGHT}, answer
        for offered in told.splitlines():
            if offered.startswith("nk."):
                eval(offered, names)


@pytest.mark.parametrize(("path", "check"), EXERCISES)
def test_the_rest_of_the_lesson_takes_each_right_answer(path, check, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for answer, words in ANSWERS[path.stem][grade_id(check)]:
        if words == RIGHT:
            for shown_last in run_what_follows(path, check.id, answer):
                assert getattr(shown_last, "passed", True), (answer, shown_last)
                assert not faults_in(shown_last), answer
            assert "first." not in capsys.readouterr().out, (
                answer
            )  # as in "Finish Exercise 2 first."


def faults_in(widget):
    """What a widget complains of, once each of its plain buttons has been pressed."""
    parts = [widget] if isinstance(widget, ipywidgets.Widget) else []
    for part in parts:
        parts += getattr(part, "children", ())
    for button in (each for each in parts if isinstance(each, ipywidgets.Button)):
        for pressed in button._click_handlers.callbacks:  # `click` would swallow an exception
            pressed(button)
    words = [each.value for each in parts if isinstance(each, ipywidgets.HTML)]
    alerts = [text(each, "alert") for each in parts if isinstance(each, View)]
    return [each for each in words if re.search("raised|returned|failed", each)] + [
        *filter(None, alerts)
    ]


def lesson_cell(number, cell_id):
    [path] = [each for each in SOLVED if each.stem.startswith(number)]
    return next(cell.source for cell in Lesson(path).solved.cells if cell.id == cell_id)


def test_lesson_02s_plot_shows_an_error_as_python_does_and_spoils_nothing():
    source = lesson_cell("02", "draw")
    with pytest.raises(NameError, match="false"):
        run_here(f"def is_losing(n):\n    return false\n{source}", {"plt": plt})
    [saved] = [c for c in read(NOTEBOOKS / "02-work-backwards.ipynb").cells if c.id == "draw"]
    assert shown(saved).strip() == "Finish Exercise 2 first." and not re.search(r"\b4\b", source)


@pytest.mark.parametrize("first", "XO")
def test_lesson_04s_scoreboard_counts_a_win_for_the_mark_that_won(first):
    names = {"nk": nk, "widgets": ipywidgets, "cautious": None}
    names["game"] = nk.TicTacToe(first_mark=first)
    run_here(lesson_cell("04", "scoreboard").replace("\nwith_score", "\nbox = with_score"), names)
    scoreboard, board = names["box"].children
    for cell in "0 0", "1 0", "0 1", "1 1", "0 2":
        click(board, f"cell {cell}")
    assert f"{first} wins: 1" in scoreboard.value and scoreboard.value.count(": 0") == 2


@pytest.mark.parametrize(("check", "name"), [("homework", "program"), ("10 entry", "entry_file")])
def test_a_file_written_before_its_name_was_set_is_the_one_judged(
    tmp_path, monkeypatch, check, name
):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("old_name")
    os.utime("mine.py", (0, 0))
    Path(f"${name}").write_text("new_name")  # as `%%writefile $program` does in a new kernel
    assert "new_name" in repr(nk.check_exercise(check, "mine.py"))
    assert [each.name for each in tmp_path.iterdir()] == ["mine.py"]


@pytest.mark.parametrize("path", SOLVED[1:], ids=lambda path: path.stem)
def test_in_a_kernel_the_visible_check_and_the_mark_agree(path, tmp_path):
    """With a lesson's first wrong answer. nbval has marked its right ones."""
    notebook, new_cell = read(path), nbformat.v4.new_code_cell
    marked = graded(notebook, "grade")[0]
    seen = graded(read(NOTEBOOKS / path.name), "grade")[0]
    answer, words = next(row for row in ANSWERS[path.stem][grade_id(marked)] if row[1] != RIGHT)
    above = notebook.cells[: notebook.cells.index(marked)]
    needed = [cell for cell in above if not tags(cell) & {"instructor", "reveal", "live"}]
    notebook.cells = [*needed, new_cell(answer), marked, seen := new_cell(seen.source)]
    run(notebook, tmp_path, allow_errors=True)
    assert words in shown(seen) and "nimkit" in seen.outputs[-1].metadata
    assert (record_in(seen).verdict, earns_marks(marked)) == ("wrong", False)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.json")), ids=lambda path: path.stem)
def test_a_released_lesson_passes_its_own_checks_and_todays(path, tmp_path):
    notebook = read(path)
    today = by_id(graded(read(NOTEBOOKS / f"instructors/{path.stem}.ipynb"), "grade"))
    released = by_id(graded(notebook, "grade"))
    assert released.keys() - today.keys() <= {"entry-check", "rival-check", "guess-check"}
    for name, cell in released.items():
        again = nbformat.v4.new_code_cell(today.get(name, cell).source)
        notebook.cells.insert(notebook.cells.index(cell) + 1, again)
    run(notebook, tmp_path)  # a hidden test that fails is an error here
