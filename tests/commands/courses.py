"""Small lessons and stored courses to mark, and ways to read what `nimkit mark` wrote."""

import csv
import json
import re
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nimkit.classroom.notebooks.cells import as_bytes
from nimkit.classroom.notebooks.solved import Lesson
from tests.classroom.marking.submissions import zipped


def stored(release):
    return json.loads(Path(__file__).with_name(f"marked-by-{release}.json").read_bytes())


def unpack(old):
    for name, text in old["course"].items():
        Path("course", name).parent.mkdir(parents=True, exist_ok=True)
        Path("course", name).write_bytes(text.encode())
    with closing(sqlite3.connect("course/gradebook.db")) as book:
        book.executescript("\n".join(old["gradebook"]))
    zipped("class.zip", old["downloads"])


def grades(course="course", column="score"):
    with Path(course, "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row[column] for row in csv.DictReader(file)}


def words(name):
    return unescape(re.sub(r"<[^>]*>", "", Path("course", name).read_text(encoding="utf-8")))


def own_lesson(*cells):
    cells = [new_code_cell(each) if isinstance(each, str) else each for each in cells]
    opening = [new_markdown_cell("# Mine"), new_code_cell('student_name = ""')]
    nbformat.write(new_notebook(cells=opening + cells), "mine.ipynb")


def exercise(name, value):
    answer = f"{name} = ...\n### BEGIN SOLUTION\n{name} = {value}\n### END SOLUTION"
    return [answer, f"nk.check_exercise(lambda it: (it == {value}, 'No.'), {name})"]


def work(student, change):
    notebook = Lesson(Path("mine.ipynb")).blank
    notebook.cells[1].source = f"student_name = '{student}'"
    change(notebook.cells)
    return as_bytes(notebook)
