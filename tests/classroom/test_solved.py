"""What an instructor types in a solved lesson means what they would think."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nimkit.classroom.notebooks.cells import marks_of
from nimkit.classroom.notebooks.solved import Lesson
from tests.notebooks.files import NOTEBOOKS

ANSWER = "x = ...\n# begin solution\nx = 'SECRET'\n## END SOLUTION"
CHECK = "nk.check_exercise(mine, x)"


def lesson(folder, *cells):
    cells = [new_code_cell(each) if isinstance(each, str) else each for each in cells]
    nbformat.write(new_notebook(cells=cells), folder / "mine.ipynb")
    return Lesson(folder / "mine.ipynb")


@pytest.mark.parametrize(
    ("comment", "points"),
    [("", 1), ("# 2 marks", 2), ("# worth 4 points", 4), ("# marks: 3", 3), ("# 1,5 marks", 1.5)],
)
def test_marks_in_a_comment(tmp_path, comment, points):
    [exercise] = lesson(tmp_path, ANSWER, f"{CHECK}  {comment}").exercises
    assert marks_of(exercise.check)["points"] == points


def test_a_check_whose_hidden_test_was_typed_over_gets_another(tmp_path):
    marks = {"grade": True, "grade_id": "a", "points": 10}
    solved = lesson(tmp_path, ANSWER, new_code_cell(CHECK, metadata={"nbgrader": marks})).solved
    assert "assert feedback.share\nround(10 * feedback.share" in solved.cells[1].source


def test_nothing_private_reaches_the_students(tmp_path):
    texts = ["## For instructors", "### Answers\nSECRET", "# SECRET", "## Play"]
    cells = [text if text == "# SECRET" else new_markdown_cell(text) for text in texts]
    whole = new_code_cell(
        "y = 'SECRET'", metadata={"nbgrader": {"solution": True, "grade_id": "y"}}
    )
    blank = lesson(tmp_path, *cells, ANSWER, whole).blank
    assert [cell.source for cell in blank.cells] == ["## Play", "x = ...", ""]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["### BEGIN SOLUTION\nx = 1"], "with no partner"),
        ([ANSWER, f"{CHECK}\n{CHECK}"], "shares its cell"),
        ([f"{ANSWER}\n{CHECK}"], "a cell of its own"),
    ],
)
def test_a_slip_is_refused(tmp_path, cells, words):
    with pytest.raises(ValueError, match=words):
        lesson(tmp_path, *cells)


def test_a_students_version_is_no_solved_lesson():
    with pytest.raises(ValueError, match="the students' version"):
        Lesson(NOTEBOOKS / "02-work-backwards.ipynb")
