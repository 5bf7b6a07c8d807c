"""From a heap of downloads to exported grades, through the real nbgrader."""

import csv
import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests.notebooks.refresh import NOTEBOOKS, SOLVED, for_students, read

LESSON = "02-work-backwards"
BORROWED = {
    "is_losing(n)": "return nk.solve(game).value(n) < 0",
    "my_move(n)": "return nk.mod4(game, n)",
    "moves_left(n)": "return nk.solve(game).distance(n)",
}


def solution_cells(notebook):
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]


def handed_in(student, rewrite):
    solved = read(NOTEBOOKS / "instructors" / f"{LESSON}.ipynb")
    notebook = read(NOTEBOOKS / f"{LESSON}.ipynb")
    notebook.cells[1].source = f'student_name = "{student}"'
    for cell, model in zip(solution_cells(notebook), solution_cells(solved), strict=True):
        cell.source = rewrite(cell.source, model.source)
    return notebook


def filled_with(body):
    return lambda blank, model: re.sub("raise NotImplementedError.*", body, blank).replace(
        "...", '"win"'
    )


def borrowing(blank, model):
    return next((f"def {f}:\n    {body}" for f, body in BORROWED.items() if f in blank), blank)


def test_grades(tmp_path):
    downloads, course = tmp_path / "downloads", tmp_path / "my-course"
    downloads.mkdir()
    students = {
        "right": lambda blank, model: model,
        "empty": lambda blank, model: blank,
        "wrong": filled_with("return 2"),
        "endless": filled_with("while True:\n        pass"),
        "borrowed": borrowing,
    }
    for number, (student, rewrite) in enumerate(students.items()):
        nbformat.write(handed_in(student, rewrite), downloads / f"{LESSON} ({number}).ipynb")
    guide = (NOTEBOOKS.parent / "docs/teaching.md").read_text(encoding="utf-8")
    folder = tmp_path
    for step in re.search(r"^nimkit course.*?(?=\n```)", guide, re.M | re.S)[0].splitlines():
        if step.startswith("cd "):
            folder /= step.removeprefix("cd ")
        else:
            subprocess.run([sys.executable, "-m", *step.split()], cwd=folder, check=True)
    with (course / "grades.csv").open(encoding="utf-8", newline="") as file:
        grades = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert grades == dict.fromkeys(students, ("0.0", "8.0")) | {"right": ("8.0", "8.0")}


@pytest.mark.parametrize("path", SOLVED[2:], ids=lambda path: path.stem)
def test_no_untouched_exercise_passes_its_hidden_tests(path, tmp_path):
    notebook = read(path)
    blanks = solution_cells(for_students(notebook))
    for cell, blank in zip(solution_cells(notebook), blanks, strict=True):
        cell.source = blank.source
    resources = {"metadata": {"path": str(tmp_path)}}
    NotebookClient(notebook, timeout=120, allow_errors=True, resources=resources).execute()
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.metadata.get("nbgrader", {}).get("grade"):
            assert cell.outputs[-1].output_type == "error", cell.source
