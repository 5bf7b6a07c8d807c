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
    {
        "": 1,
        "# 2 marks": 2,
        "# worth 4 points": 4,
        "# marks: 3": 3,
        "# 1,5 marks": 1.5,
        "# .5 marks": 0.5,
        "# [10pts]": 10,
        "# Exercise 4 (2 marks)": 2,
        "# Exercise 4: marks = 3": 3,
        "# Exercise 4": 1,
        "# it marks one pile": 1,
    }.items(),
)
def test_marks_in_a_comment(tmp_path, comment, points):
    [exercise] = lesson(tmp_path, ANSWER, f"{CHECK}  {comment}").exercises
    assert marks_of(exercise.check)["points"] == points


@pytest.mark.parametrize(
    "comment",
    [
        *("1/2 mark", "1 1/2 marks", "½ mark", "Exercise 4 marks: 3", "two marks", "half a mark"),
        *("2-3 marks", "-1 marks", "2 marks each", "2 marks\n# 3 marks", "2 and a half marks"),
    ],
)
def test_a_comment_that_cannot_be_read_for_sure_is_refused(tmp_path, comment):
    with pytest.raises(ValueError, match="not clear how many marks"):
        lesson(tmp_path, ANSWER, f"{CHECK}  # {comment}")


@pytest.mark.parametrize(
    "value", ['"Dr O\'A"', "'#1'", '"""a\nb"""', "4", "[1, 'a']", '"a", "b"', "True"]
)
def test_what_the_instructor_filled_in_is_blank(tmp_path, value):
    cells = [f'{name} = {value}  # "a" or "b"' for name in ("student_name", "prediction")]
    code = "prediction = model.predict(4)"
    blank = lesson(tmp_path, *cells, code).blank
    assert [cell.source for cell in blank.cells] == [
        'student_name = ""  # "a" or "b"',
        'prediction = ""  # "a" or "b"',
        code,
    ]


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
        ([f"{ANSWER}\n# begin hidden tests\nassert x\n# end hidden tests"], "a cell of its own"),
    ],
)
def test_a_slip_is_refused(tmp_path, cells, words):
    with pytest.raises(ValueError, match=words):
        lesson(tmp_path, *cells)


def test_a_students_version_is_no_solved_lesson():
    with pytest.raises(ValueError, match="the students' version"):
        Lesson(NOTEBOOKS / "02-work-backwards.ipynb")
