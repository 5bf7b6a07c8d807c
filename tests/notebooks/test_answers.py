"""Each answer in answers.py is told the truth, and nbgrader awards what the student is shown."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import determine_grade

from nimkit.classroom.notebooks.cells import grade_id, tags
from nimkit.classroom.notebooks.outputs import record_in
from nimkit.classroom.notebooks.solved import Lesson
from tests.notebooks.answers import ANSWERS, RIGHT
from tests.notebooks.files import NOTEBOOKS, RELEASED, SOLVED, names_before, read, run_here
from tests.notebooks.test_lessons import graded, shown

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
        is_right = {feedback.passed, feedback.record().verdict == "right", told.startswith(RIGHT)}
        assert is_right == {words == RIGHT}, answer
        for offered in told.splitlines():
            if offered.startswith("nk."):
                eval(offered, names)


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
