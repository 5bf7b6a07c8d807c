"""Tell the cells that a student changed or added from those that the lesson supplied."""

import re

from nimkit.classroom.marking.repair import HARMLESS_EXIT
from nimkit.classroom.notebooks.cells import (
    Cell,
    Notebook,
    errors_in,
    grade_id,
    opening_of,
    role,
    tags,
)
from nimkit.classroom.notebooks.solved import Exercise

UNTOUCHED = "NotImplementedError"  # the error that stands for the check of an untouched exercise
FORM = r"\s*(student_name|prediction) *=.*"  # a cell that is filled in, and is no answer


def own_cells(exercise: Exercise | None, notebook: Notebook, blank: Notebook) -> list[Cell]:
    """Those since the check before, and the exercise's answer if that lies further up.

    With no exercise, they are those after the last check.
    """
    given = {_lines(cell.source) for cell in blank.cells} | {_lines(HARMLESS_EXIT), ()}
    stubs = {
        grade_id(cell): {_lines(cell.source)} for cell in blank.cells if role(cell) == "answer"
    }
    answer = exercise and exercise.answer and grade_id(exercise.answer)
    cells: list[Cell] = []
    for cell in notebook.cells:
        if exercise and grade_id(cell) == grade_id(exercise.check):
            break
        if role(cell) == "check":
            cells = [each for each in cells if grade_id(each) == answer]
        elif role(cell) != "locked" and _lines(cell.source) not in stubs.get(grade_id(cell), given):
            cells.append(cell)
    return cells


def is_attempted(exercise: Exercise, notebook: Notebook, blank: Notebook) -> bool:
    code = [cell for cell in own_cells(exercise, notebook, blank) if cell.cell_type == "code"]
    return any(role(cell) or not re.fullmatch(FORM, cell.source.rstrip()) for cell in code)


def errors_in_supplied_cells(notebook: Notebook, blank: Notebook) -> list[str]:
    """They can cost marks for right answers. A student may have added lines to such a cell."""
    told: list[str] = []
    supplied = [
        cell
        for cell in blank.cells
        if cell.cell_type == "code" and role(cell) in ("", "locked") and cell.source.strip()
    ]
    for cell in (each for each in notebook.cells if role(each) in ("", "locked")):
        lines = set(_lines(cell.source))
        models = [its for its in supplied if its.id == cell.id or lines >= set(_lines(its.source))]
        # An unfinished answer is no fault of the cell, and one fault leaves many names undefined.
        expected = (UNTOUCHED, "NameError") if told else (UNTOUCHED,)
        for error in errors_in(cell) if models else ():
            if not error.startswith(expected) and "raises-exception" not in tags(models[0]):
                told += [f"The lesson's cell that begins {opening_of(cell)} raised {error[:200]}"]
    return told


def _lines(source: str) -> tuple[str, ...]:
    return tuple(line.rstrip() for line in source.splitlines() if line.strip())
