"""Run and mark each submission that is new or has changed."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from types import SimpleNamespace

from nbformat.v4 import new_output

from nimkit.classroom.marking.course import Course, digest
from nimkit.classroom.marking.gradebook import Marks
from nimkit.classroom.marking.own_cells import UNTOUCHED, is_attempted
from nimkit.classroom.marking.repair import Repair
from nimkit.classroom.notebooks.cells import Notebook, as_bytes, code_cell, defines, grade_id, role
from nimkit.classroom.notebooks.outputs import record_in
from nimkit.classroom.notebooks.runner import run_notebook
from nimkit.classroom.notebooks.solved import Lesson, checkers_in, exercises_in
from nimkit.core.errors import NimkitError
from nimkit.referee.files import disk
from nimkit.referee.record import PASSING

AT_ONCE = min(2, os.cpu_count() or 1)  # more might slow a check past its time limit


def mark_what_changed(course: Course, marks: Marks) -> None:
    """The register is saved after each submission, so stopping loses at most those being run."""
    due = {each: stamp for each in course.submissions() if (stamp := _is_due(course, marks, *each))}
    if due:
        print(
            f"Marking {len(due)}. A cell that never ends holds it up for {marks.seconds} s.",
            flush=True,
        )
    stop = Event()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        try:
            runs = {each: pool.submit(_run, course, *each, marks.seconds, stop) for each in due}
            for number, ((student, lesson), stamp) in enumerate(due.items(), 1):
                record = course.records[student, lesson]
                try:
                    notebook, repair, record.mishaps = runs.pop((student, lesson)).result()
                    marks.save(student, lesson, notebook)
                    disk.write_over(course.place("autograded", student, lesson), as_bytes(notebook))
                    record.repairs = list(dict.fromkeys(record.repairs + repair.made))
                    record.mishaps += repair.doubts
                    record.marked = stamp
                except Exception as error:  # whatever is wrong with one submission, the rest go on
                    record.trouble = str(error) if isinstance(error, NimkitError) else repr(error)
                course.save()
                done = "could not mark" if record.trouble else "marked"
                print(f"  {number} of {len(due)}: {done} {student}, {lesson}", flush=True)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


def _is_due(course: Course, marks: Marks, student: str, name: str) -> str:
    """The stamp that its marks will have, unless they have it or there can be none."""
    record, lesson = course.records[student, name], course.lesson(name)
    record.trouble = ""
    try:
        if not lesson:
            raise NimkitError(
                "this course has no such lesson: mark again with --lesson and its solved notebook"
            )
        if not lesson.exercises:
            return ""
        marks.learn(lesson)
        handed_in = disk.visible_files(course.place("submitted", student, name).parent)
        sources = disk.visible_files(course.source(name).parent)
        stamp = digest(str(marks.seconds).encode(), *map(Path.read_bytes, handed_in + sources))
    except (NimkitError, OSError) as error:
        record.trouble = str(error)
        return ""
    is_marked = course.place("autograded", student, name).exists() and marks.rows([(student, name)])
    return "" if is_marked and record.marked == stamp else stamp


def _run(
    course: Course, student: str, name: str, seconds: float, stop: Event
) -> tuple[Notebook, Repair, list[str]]:
    lesson, submitted = course.lesson(name), course.place("submitted", student, name)
    assert lesson
    repair = Repair(submitted.read_bytes(), lesson)
    if not repair.exercises:
        raise NimkitError("it holds none of the lesson's exercises: ask for the right notebook")
    notebook = repair.notebook
    seen = {grade_id(cell): record_in(cell) for cell in notebook.cells if role(cell) == "check"}
    _add_hidden_tests(notebook, lesson)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for place in (submitted.parent, course.source(name).parent):  # files that it may need
            if place.is_dir():
                shutil.copytree(
                    place, folder, ignore=shutil.ignore_patterns("*.ipynb"), dirs_exist_ok=True
                )
        mishaps = run_notebook(_with_names_restored(notebook), Path(folder), seconds, stop)
    for each in exercises_in(notebook):
        if not is_attempted(each, notebook, lesson.blank):
            each.check.outputs = [new_output("error", ename=UNTOUCHED, evalue="", traceback=[])]
        was_right = seen[grade_id(each.check)].verdict in PASSING
        if was_right and record_in(each.check).verdict not in PASSING:
            mishaps += [f"“{each.title}” was saved as Right, but is not when run from the top."]
    return notebook, repair, mishaps


def _add_hidden_tests(notebook: Notebook, lesson: Lesson) -> None:
    solved = {grade_id(cell): cell for cell in lesson.solved.cells if grade_id(cell)}
    for cell in notebook.cells:
        if model := solved.get(grade_id(cell)):
            cell.metadata["nbgrader"] = dict(model.metadata["nbgrader"])
            if role(model) in ("check", "locked"):
                cell.source = model.source


def _with_names_restored(notebook: Notebook) -> Notebook:
    """The same cells, among others that undo any rebinding of what a check calls."""
    names = "__import__('nimkit.classroom.marking.kernel_names', fromlist=['keep'])"
    checkers = checkers_in(notebook.cells)
    cells = [code_cell(f"{names}.keep_nimkit()")]
    for cell in notebook.cells:
        if role(cell) == "check":
            cells += [code_cell(f"{names}.restore(globals())")]
        cells += [cell]
        if role(cell) == "locked":
            cells += [code_cell(f"{names}.keep(globals(), {[*checkers & set(defines(cell))]})")]
    return SimpleNamespace(cells=cells)
