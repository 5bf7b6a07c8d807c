"""Notebooks as a class hands them in: every answer right, and each with its own accident."""

from copy import deepcopy
from zipfile import ZipFile

import nbformat
from nbformat.v4 import new_code_cell

from nimkit.classroom.notebooks.cells import grade_id, role
from nimkit.classroom.notebooks.solved import MARKER, Lesson
from tests.notebooks.files import NOTEBOOKS, RELEASED, read

LESSON = "02-work-backwards"


def handed_in(student, lesson=LESSON, accident=None, **answers):
    """A student's copy with the model answers, but for those that are given by their ids."""
    notebook = read(NOTEBOOKS / f"{lesson}.ipynb")
    return filled_in(
        notebook, NOTEBOOKS / f"instructors/{lesson}.ipynb", student, accident, answers
    )


def filled_in(notebook, solved, student, accident=None, answers=()):
    models = {grade_id(cell): cell.source for cell in Lesson(solved).solved.cells}
    models |= {name.replace("_", "-"): source for name, source in dict(answers).items()}
    for cell in notebook.cells:
        if cell.source.startswith("student_name"):
            cell.source = f'student_name = "{student}"'
        if role(cell) in ("answer", "written") and models[grade_id(cell)] is not None:
            cell.source = MARKER.sub("", models[grade_id(cell)]).replace("\n\n#", "\n#")
    if accident:
        accident(notebook)
    return nbformat.v4.writes_json(notebook).encode()


def zipped(path, files):
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return str(path)


def at(notebook, name):
    return next(at for at, cell in enumerate(notebook.cells) if grade_id(cell) == name)


def pasted(name, after=None, source=None):
    def accident(notebook):
        copy = deepcopy(notebook.cells[at(notebook, name)])
        copy.source = source or copy.source
        notebook.cells.insert(at(notebook, after or name) + 1, copy)

    return accident


def split(name, before):
    def accident(notebook):
        first = notebook.cells[at(notebook, name)]
        notebook.cells.insert(at(notebook, name) + 1, second := deepcopy(first))
        cut = first.source.index(before)
        first.source, second.source = first.source[:cut], first.source[cut:]

    return accident


def without(start):
    def accident(notebook):
        notebook.cells = [cell for cell in notebook.cells if not cell.source.startswith(start)]

    return accident


def with_cell(source, where=-3):
    return lambda notebook: notebook.cells.insert(where, new_code_cell(source))


def predicts(text):
    def accident(notebook):
        cell = next(cell for cell in notebook.cells if cell.source.startswith("prediction"))
        cell.source = f"prediction = {text!r}"

    return accident


def no_metadata(notebook):
    notebook.metadata, notebook.nbformat_minor = {}, 2
    for cell in notebook.cells:
        cell.metadata = {}
        del cell["id"]


def answer_as_text(notebook):
    cell = notebook.cells[at(notebook, "is-losing")]
    cell.cell_type = "markdown"
    del cell["outputs"], cell["execution_count"]


def answer_in_a_new_cell(notebook):
    cell = notebook.cells[at(notebook, "is-losing")]
    notebook.cells.insert(at(notebook, "is-losing-check") + 1, new_code_cell(cell.source))
    cell.source = BLANK


def merged_into_its_check(notebook):
    answer = notebook.cells.pop(at(notebook, "my-move"))
    check = notebook.cells[at(notebook, "my-move-check")]
    check.source = f"{answer.source}\n\n{check.source}"


def first_edition(notebook):
    earlier = read(RELEASED / f"{LESSON}.json")
    for cell in earlier.cells:
        if role(cell) == "check":
            notebook.cells[at(notebook, grade_id(cell))].source = cell.source.split("### BEGIN")[0]


BLANK = "def is_losing(n):\n    raise NotImplementedError  # replace this line with your code"
ACCIDENTS = {
    "answer pasted": pasted("my-move"),
    "blank pasted": pasted("is-losing", source=BLANK),
    "check pasted": pasted("labels-check", after="my-move"),
    "answer split": split("my-move", "    return n % 4\n"),
    "check split": split("is-losing-check", "is_losing)"),
    "check deleted": without('feedback = nk.check_exercise("02 my_move"'),
    "imports deleted": without("import "),
    "no metadata": no_metadata,
    "answer as text": answer_as_text,
    "answer in a new cell": answer_in_a_new_cell,
    "merged": merged_into_its_check,
    "exits": with_cell("exit()"),
    "first edition": first_edition,
}
