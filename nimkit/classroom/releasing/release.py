"""`nimkit release`: write the students' version of a solved lesson."""

from collections import defaultdict
from contextlib import suppress
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

from nimkit.classroom.notebooks.cells import (
    Notebook,
    as_bytes,
    defines,
    errors_in,
    marks_of,
    opening_of,
    read_notebook,
    role,
    tags,
    typed_for,
)
from nimkit.classroom.notebooks.headings import headings
from nimkit.classroom.notebooks.outputs import record_in, shown
from nimkit.classroom.notebooks.solved import CHECK, SOLUTION, Lesson, exercises_in
from nimkit.classroom.releasing.leaks import refuse_leaks
from nimkit.classroom.releasing.lesson_files import Files, named_by, run_with
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import count, listing
from nimkit.referee.files.disk import write_over
from nimkit.referee.record import PASSING


def release(solved: Path, out: Path | None = None) -> list[str]:
    """Write it, and give what the instructor should know."""
    lesson, out = Lesson(solved), out or solved.with_name(f"{solved.stem}-students.ipynb")
    if out.exists() and not _is_untouched(out):
        raise NimkitError(f"{out} may hold someone's work: move it away, or choose another --out.")
    _refuse_unclear_sections(lesson)
    refuse_leaks(solved, zip(lesson.numbers, lesson.blank.cells, strict=True))
    model = deepcopy(lesson.solved)
    inputs = run_with(model, named_by(model, solved.parent))
    _refuse_missing_names(lesson, model)
    inputs = {
        name: inputs[name] for name in named_by(lesson.blank, solved.parent) if name in inputs
    }
    blank = for_students(lesson, inputs)
    write_over(out, as_bytes(blank))
    marks = {each.title: marks_of(each.check)["points"] for each in lesson.exercises}
    told = [f"Wrote {out}, with {count(len(marks), 'exercise')} for {_marks(sum(marks.values()))}."]
    told[0] += "".join(f"\n  {title}: {_marks(points)}" for title, points in marks.items())
    told += [f"Removed {listing(_removed(lesson), 'and', most=99) or 'nothing'}."]
    if inputs:
        told += [f"Students also need {listing(inputs, 'and')}, beside their notebook."]
    return told + _warnings(lesson, model, blank)


def _marks(points: float) -> str:
    return "1 mark" if points == 1 else f"{points:g} marks"


def for_students(lesson: Lesson, inputs: Files) -> Notebook:
    """The students' version, with the outputs that give nothing away."""
    notebook = with_outputs(lesson.blank, inputs)
    for cell in notebook.cells:
        answers_a_prediction = "prediction" in cell.source and not typed_for("prediction", cell)
        is_private = "reveal" in tags(cell) or answers_a_prediction or errors_in(cell)
        if cell.cell_type == "code" and is_private:
            cell.outputs, cell.execution_count = [], None
    refuse_leaks(lesson.path, zip(lesson.numbers, notebook.cells, strict=True))
    notebook.metadata.nimkit["untouched"] = _fingerprint(notebook)
    return notebook


def with_outputs(notebook: Notebook, inputs: Files) -> Notebook:
    """A copy that has been run, with still pictures in place of its widgets."""
    run_with(notebook := deepcopy(notebook), inputs)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if "live" in tags(cell):  # plain ipywidgets have no still picture
            cell.outputs, cell.execution_count = [], None
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def _refuse_unclear_sections(lesson: Lesson) -> None:
    for number, cell, section in lesson.left_out:
        if section and SOLUTION.search(cell.source) and "instructor" not in tags(cell):
            raise NimkitError(
                f"Nothing was written, because cell {number} of {lesson.path} is an exercise, but "
                f"lies in the section “{section.title}”: end that with a heading such as "
                f"`{'#' * section.level} Play`, or tag the cell instructor."
            )
        for heading in headings(cell):
            if section and heading.level <= section.level and not heading.opens_its_cell:
                raise NimkitError(
                    f"Nothing was written, because “{section.title}” seems to end in the middle "
                    f"of cell {number} of {lesson.path}, at the heading “{heading.title}”: split "
                    "the cell there, or make that heading a smaller one."
                )


def _refuse_missing_names(lesson: Lesson, model: Notebook) -> None:
    """A section runs to the next heading as large as its own, which may be further than meant."""
    failures = " ".join(shown(cell) + " ".join(errors_in(cell)) for cell in model.cells)
    for number, cell, section in lesson.left_out:
        if names := [name for name in defines(cell) if f"name '{name}' is not" in failures]:
            why = "is tagged instructor: remove the tag"
            if section:
                why = (
                    f"lies in the section “{section.title}”: end that with a heading such as "
                    f"`{'#' * section.level} Play`, above the cells that are for students"
                )
            raise NimkitError(
                f"Nothing was written, because the lesson needs `{names[0]}` from cell {number} of "
                f"{lesson.path}, which {why}."
            )


def _removed(lesson: Lesson) -> list[str]:
    solutions = sum(len(SOLUTION.findall(cell.source)) for cell in lesson.solved.cells)
    parts = [count(solutions, "solution")] if solutions else []
    cells = defaultdict(list)
    for number, _, section in lesson.left_out:
        what = f"the section “{section.title}”" if section else "what is tagged instructor"
        cells[what].append(number)
    for what, numbers in cells.items():
        parts += [f"{what} ({'cells' if numbers[1:] else 'cell'} {listing(numbers, 'and', 99)})"]
    for ours, theirs in zip(lesson.solved.cells, lesson.blank.cells, strict=True):
        gone = ours.get("attachments", {}).keys() - theirs.get("attachments", {}).keys()
        parts += [f"the picture {name}" for name in sorted(gone)]
    return parts


def _warnings(lesson: Lesson, model: Notebook, blank: Notebook) -> list[str]:
    told = [
        f"The cell that begins {opening_of(cell)} fails, with {errors_in(cell)[0]}"
        for cell in model.cells
        if errors_in(cell) and role(cell) != "check" and "raises-exception" not in tags(cell)
    ]
    for ours, theirs in zip(exercises_in(model), exercises_in(blank), strict=True):
        if errors := errors_in(ours.check):
            is_right = record_in(ours.check).verdict in PASSING
            why = f"its hidden test raised {errors[0]}" if is_right else shown(ours.check)
            told += [f"Your solution to “{ours.title}” fails: {why or errors[0]}"]
        elif not theirs.check.outputs and CHECK.search(theirs.check.source):
            told += [
                f"The check of “{theirs.title}” shows students nothing, or an error: set the "
                "answer to ... above its solution block."
            ]
        if record_in(theirs.check).verdict in PASSING:
            told += [f"“{theirs.title}” passes untouched: put its answer in a solution block."]
    checked = [each.answer for each in exercises_in(model)]
    told += [
        f"The solution in cell {number} earns no marks: if it should, follow it with "
        "a cell in which a line begins with nk.check_exercise."
        for number, cell in zip(lesson.numbers, model.cells, strict=True)
        if role(cell) == "answer" and cell not in checked
    ]
    if not any(typed_for("student_name", cell) for cell in blank.cells):
        told += ['No cell for students asks for a name: add one that holds student_name = "".']
    return told


def _is_untouched(path: Path) -> bool:
    with suppress(NimkitError):
        notebook = read_notebook(path.read_bytes())
        return bool(notebook.metadata.nimkit.get("untouched") == _fingerprint(notebook))
    return False


def _fingerprint(notebook: Notebook) -> str:
    return sha256(ascii([cell.source for cell in notebook.cells]).encode()).hexdigest()[:16]
