"""In a real kernel, what a student is shown and what nbgrader awards are one verdict."""

import nbformat
import pytest
from nbclient import NotebookClient
from nbgrader.utils import determine_grade

from nimkit.classroom.notebooks.cells import tags
from nimkit.classroom.notebooks.outputs import record_in
from tests.notebooks.answers import ANSWERS, RIGHT
from tests.notebooks.files import NOTEBOOKS, RELEASED, SOLVED, read
from tests.notebooks.test_lessons import graded, shown

RUN_WHAT_IT_OFFERS = """
for _line in repr({}).splitlines():
    if _line.startswith("nk."):
        eval(_line)
"""


def run(notebook, folder, **options):
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, timeout=120, resources=resources, **options).execute()


def by_id(cells):
    return {cell.metadata.nbgrader.grade_id: cell for cell in cells}


def earns_marks(cell):
    score, most = determine_grade(cell)
    return score == most


@pytest.mark.parametrize("path", SOLVED[1:], ids=lambda path: path.stem)
def test_the_visible_check_and_the_mark_agree(path, tmp_path):
    notebook, table = read(path), ANSWERS[path.stem]
    visible = by_id(graded(read(NOTEBOOKS / path.name), "grade"))
    assert table.keys() == visible.keys()
    new_cell, cells, trials = nbformat.v4.new_code_cell, [], []
    for cell in notebook.cells:
        if cell.cell_type != "code" or tags(cell) & {"instructor", "reveal", "live"}:
            continue
        about = cell.metadata.get("nbgrader", {})
        if about.get("solution"):
            model = cell.source
        if not about.get("grade"):
            cells += [cell]
            continue
        for answer, words in table[about.grade_id]:
            # The marker meets an answer fresh; a student may run its check again and again.
            marked = new_cell(cell.source, metadata=cell.metadata)
            seen = new_cell(visible[about.grade_id].source)
            offered = new_cell(RUN_WHAT_IT_OFFERS.format(seen.source.split()[0]))
            cells += [new_cell(answer), marked, seen, offered]
            trials += [(answer, words, marked, seen, offered)]
        cells += [new_cell(model)]  # later exercises build on this one
    notebook.cells = cells
    run(notebook, tmp_path, allow_errors=True)
    faults = [
        f"{answer}\nwas told: {shown(seen)}\nmarked: {earns_marks(marked)}"
        for answer, words, marked, seen, offered in trials
        if words not in shown(seen)
        or any("ename" in output for output in offered.outputs)
        or (record_in(seen).verdict == "right") != (words == RIGHT)
        or "nimkit" not in seen.outputs[-1].metadata
        or {shown(seen).startswith(RIGHT), earns_marks(marked)} != {words == RIGHT}
    ]
    assert not faults, "\n\n".join(faults)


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
