"""`nimkit release`: write the students' version of a solved lesson."""

from contextlib import suppress
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from nimkit.classroom.cells import Notebook, as_bytes, read_notebook, tags, typed_for
from nimkit.classroom.notebook_runner import run_notebook
from nimkit.classroom.outputs import record_in, shown
from nimkit.classroom.solved import Lesson, exercises_in
from nimkit.referee.record import PASSING
from nimkit.support.errors import NimkitError
from nimkit.support.files import write_over
from nimkit.support.prose import count

SECONDS = 60  # for a cell


def release(solved: Path, out: Path | None = None) -> list[str]:
    """Write it, and give what the instructor should know."""
    lesson, out = Lesson(solved), out or solved.with_name(f"{solved.stem}-students.ipynb")
    if out.exists() and not _is_untouched(out):
        raise NimkitError(f"{out} may hold someone's work: move it away, or choose another --out.")
    model = with_outputs(lesson.solved, solved.parent)
    write_over(out, as_bytes(blank := for_students(lesson, solved.parent)))
    marks = sum(each.check.metadata.nbgrader["points"] for each in lesson.exercises)
    told = [f"Wrote {out}, with {count(len(lesson.exercises), 'exercise')} for {marks:g} marks."]
    for ours, theirs in zip(exercises_in(model), exercises_in(blank), strict=True):
        if errors := [each.ename for each in ours.check.outputs if "ename" in each]:
            told += [f"Your solution to “{ours.title}” fails: {shown(ours.check) or errors[0]}"]
        if record_in(theirs.check).verdict in PASSING:
            told += [f"“{theirs.title}” passes untouched: put its answer in a solution block."]
        if not theirs.check.outputs:
            told += [
                f"The check of “{theirs.title}” shows students nothing, or an error: set the "
                "answer to ... above its solution block."
            ]
    if not any(typed_for("student_name", cell) for cell in blank.cells):
        told += ['No cell asks for a name: add one that holds student_name = "".']
    return told


def for_students(lesson: Lesson, beside: Path) -> Notebook:
    """The students' version, with the outputs that give nothing away."""
    notebook = with_outputs(lesson.blank, beside)
    for cell in notebook.cells:
        answers_a_prediction = "prediction" in cell.source and not typed_for("prediction", cell)
        fails = any("ename" in each for each in cell.get("outputs", ()))
        if cell.cell_type == "code" and ("reveal" in tags(cell) or answers_a_prediction or fails):
            cell.outputs, cell.execution_count = [], None
    notebook.metadata.nimkit["untouched"] = _fingerprint(notebook)
    return notebook


def with_outputs(notebook: Notebook, beside: Path) -> Notebook:
    """A copy that has been run, with still pictures in place of its widgets."""
    notebook = deepcopy(notebook)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        run_notebook(notebook, Path(folder), SECONDS, beside=str(beside.resolve()))
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if "live" in tags(cell):  # plain ipywidgets have no still picture
            cell.outputs, cell.execution_count = [], None
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    return notebook


def _is_untouched(path: Path) -> bool:
    with suppress(NimkitError):
        notebook = read_notebook(path.read_bytes())
        return bool(notebook.metadata.nimkit.get("untouched") == _fingerprint(notebook))
    return False


def _fingerprint(notebook: Notebook) -> str:
    return sha256(ascii([cell.source for cell in notebook.cells]).encode()).hexdigest()[:16]
