"""Repairs and choices between copies, without running anything."""

import gc
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from nimkit.classroom.marking.collect import collect
from nimkit.classroom.marking.collect import handed_in as downloads_in
from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.repair import Repair
from nimkit.classroom.notebooks.cells import grade_id
from nimkit.classroom.notebooks.solved import Lesson
from tests.classroom.marking.submissions import ACCIDENTS, LESSON, handed_in, pasted, zipped
from tests.notebooks.files import NOTEBOOKS, SOLVED

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("path", SOLVED, ids=lambda path: path.stem)
def test_a_clean_submission_is_left_as_it_is(path):
    repair = Repair(work := handed_in("A", path.stem), Lesson(path))
    assert (repair.content, repair.made, repair.doubts) == (work, [], [])


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_a_repaired_copy_needs_no_more(accident):
    lesson = Lesson(SOLVED[1])
    repair = Repair(handed_in("A", accident=ACCIDENTS[accident]), lesson)
    assert (bool(repair.made), Repair(repair.content, lesson).made) == (True, [])


def test_submissions_can_be_repaired_in_two_threads(request):
    def let_the_other_run(phase, details):
        time.sleep(0.001)

    def repair(depth):  # Python 3.11.7's parser mixes up threads at different depths
        return repair(depth - 1) if depth else Repair(work, lesson).made

    work, lesson = handed_in("A"), Lesson(SOLVED[1])
    gc.callbacks.append(let_the_other_run)
    request.addfinalizer(gc.callbacks.pop)
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(repair, range(60))) == [[]] * 60


@pytest.mark.parametrize("top", ["%%writefile stick.py\n", "# mine\n%%writefile $program\n", ""])
def test_the_homework_is_saved_where_its_check_looks(top):
    work = handed_in("A", SOLVED[-1].stem, program=f"{top}print(1)")
    cell = next(c for c in Repair(work, Lesson(SOLVED[-1])).cells if c.source.endswith("print(1)"))
    assert cell.source.replace("# mine\n", "") == "%%writefile $program\nprint(1)"


def collected(folder, *heaps):
    course = Course(folder / "course")
    for files in heaps:
        heap = Path(zipped(folder / "a.zip", files))
        collect(heap, downloads_in(heap, course), course, replace=True)
    return {student: record for (student, _), record in course.records.items()}


def test_a_blank_copy_never_takes_the_place_of_work(tmp_path):
    blank, done = (NOTEBOOKS / f"{LESSON}.ipynb").read_bytes(), handed_in("Student A")
    first = {"studenta_7_6001_w.ipynb": done, "studenta_7_6002_w.ipynb": blank}
    records = collected(tmp_path, first, {"studenta_7_6003_w.ipynb": blank + b" "})
    assert [record.file for record in records.values()] == ["studenta_7_6001_w.ipynb"]


def test_a_name_that_is_defined_in_another_exercises_cell_stays_there():
    helper = "def is_losing(n):\n    return n % 4 == 0\n\n\ndef my_move(n):\n    return 1"
    work = handed_in("A", is_losing=None, my_move=helper)
    assert Repair(work, Lesson(SOLVED[1])).content == work


def test_an_answer_that_was_made_from_a_pasted_cell_is_its_own_exercises():
    mine = "def my_move(n):\n    return 1"
    work = handed_in("A", accident=pasted("is-losing", "my-move", mine), my_move=None)
    labels = {grade_id(cell): cell.source for cell in Repair(work, Lesson(SOLVED[1])).cells}
    assert (labels["my-move"], labels["is-losing"][:13]) == (mine, "def is_losing")
