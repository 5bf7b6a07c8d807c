"""A solved lesson: the one source of the students' version and of the marks.

An instructor writes only text. What nbgrader needs in the cells' metadata is worked out from it.
"""

import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from nimkit.classroom.notebooks.cells import (
    Cell,
    Notebook,
    defines,
    grade_id,
    marks_of,
    open_notebook,
    opening_of,
    role,
    tags,
)
from nimkit.classroom.notebooks.headings import Heading, headings, instructors_sections
from nimkit.classroom.notebooks.points import points_in
from nimkit.core.errors import NimkitError

MARKER = re.compile(r"(?im)^([ \t]*)#+ *(begin|end) +(solution|hidden tests?)[ \t]*$")
SOLUTION = re.compile(r"^([ \t]*)### BEGIN SOLUTION\n.*?### END SOLUTION$\n?", re.M | re.S)
HIDDEN_TESTS = re.compile(
    r"^[ \t]*### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS$\n?", re.M | re.S
)
CHECK = re.compile(r"^(?:(\w+) *= *)?((?:\w+\.)?check_exercise\(\s*(\w*))", re.M)
LITERAL = r"""(?s:"{3}.*?"{3}|'{3}.*?'{3})|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|[-+\d.,/ ()\[\]]"""
FILLED_IN = re.compile(
    rf"^(?P<start>(student_name|prediction) *= *)(?!\.\.\.)(?:{LITERAL}|True|False)+?(?= *(#.*)?$)",
    re.M,
)
WRITE_HERE = "*Double-click here, and write your answer.*"


@dataclass(frozen=True)
class Exercise:
    """A check cell, with the answer cell before it."""

    title: str
    answer: Cell  # None if there is none
    check: Cell


class Lesson:
    """`.solved` has no cell that is for the instructor alone; `.blank` is the students' version.

    `.numbers` are the places of their cells in the file, and `.left_out` has the other cells.
    A lesson that is `in_a_course` may have been marked, so it neither gains nor loses an exercise.
    """

    def __init__(self, path: Path, *, in_a_course: bool = False) -> None:
        self.path, self.name = path, re.sub(r"[^\w-]+", "-", path.stem).strip("-")
        self.solved = open_notebook(path)
        is_solved = any(MARKER.search(cell.source) for cell in self.solved.cells)
        if "untouched" in self.solved.metadata.nimkit and not is_solved:
            raise NimkitError(f"{path} is the students' version: give the solved notebook.")
        self.solved.metadata.nimkit = {"lesson": self.name}
        cells, self.numbers = self.solved.cells, []
        self.left_out: list[tuple[int, Cell, Heading | None]] = []
        for number, section in enumerate(instructors_sections(cells), 1):
            cell = cells[number - 1]
            if "instructor" in tags(cell) or (section and not (in_a_course and marks_of(cell))):
                self.left_out.append((number, cell, section))
            else:
                self.numbers.append(number)
        self.solved.cells = [cells[number - 1] for number in self.numbers]
        for cell in self.solved.cells:
            _tidy_markers(cell, path)
        _label(self.solved.cells, in_a_course)
        self.blank = deepcopy(self.solved)
        for cell in self.blank.cells:
            cell.source = _without_answers(cell)
            if cell.cell_type == "code":  # the instructor may have tried the lesson
                cell.source = FILLED_IN.sub(r'\g<start>""', cell.source)
            _drop_unused_attachments(cell)
        self.exercises = exercises_in(self.blank)


def exercises_in(notebook: Notebook) -> list[Exercise]:
    """Each exercise, named by its heading."""
    exercises: list[Exercise] = []
    answer, heading, title = None, "", ""
    for cell in notebook.cells:
        for heading in [each.title for each in headings(cell)]:
            title = heading if re.match("exercise|stretch", heading, re.I) else title
        if role(cell) == "answer":
            answer, title = cell, title or heading
        if role(cell) == "check":
            title = title or grade_id(cell)
            taken = title in [each.title for each in exercises]
            exercises += [Exercise(f"{title} ({grade_id(cell)})" if taken else title, answer, cell)]
            title = ""
    return exercises


def _tidy_markers(cell: Cell, path: Path) -> None:
    def tidy(found: re.Match[str]) -> str:
        kind = "SOLUTION" if found[3].lower() == "solution" else "HIDDEN TESTS"
        return f"{found[1]}### {found[2].upper()} {kind}"

    cell.source = MARKER.sub(tidy, cell.source)
    if marks_of(cell).get("solution") and not MARKER.search(cell.source):  # as nbgrader takes it
        cell.source = f"### BEGIN SOLUTION\n{cell.source}\n### END SOLUTION"
    if lone := MARKER.search(_without_answers(cell)):
        raise NimkitError(
            f"In {path}, the cell that begins `{cell.source.splitlines()[0][:40]}` has a "
            f"`{lone[0].strip()}` with no partner: give each BEGIN line its END line."
        )


def _without_answers(cell: Cell) -> str:
    def stub(found: re.Match[str]) -> str:
        if cell.cell_type == "markdown":
            return f"{WRITE_HERE}\n"
        if found[1]:
            return f"{found[1]}raise NotImplementedError  # replace this line with your code\n"
        return "# Write your program here.\n" if cell.source.startswith("%%writefile") else ""

    return HIDDEN_TESTS.sub("", SOLUTION.sub(stub, cell.source)).rstrip("\n")


def _drop_unused_attachments(cell: Cell) -> None:
    """A pasted picture is kept apart from the text that shows it, which may have been an answer."""
    for name in list(cell.get("attachments", ())):
        if not re.search(rf"attachment:{re.escape(name)}(?![\w.-])", unquote(cell.source)):
            del cell.attachments[name]


def checkers_in(cells: list[Cell]) -> set[str]:
    """The names of the lesson's own checking functions."""
    return {found[3] for cell in cells for found in CHECK.finditer(cell.source)}


def _label(cells: list[Cell], in_a_course: bool) -> None:
    """Give nbgrader's metadata to each cell that needs it and has none."""
    checkers = checkers_in(cells)
    taken, name = set(map(grade_id, cells)), "exercise"

    def label(cell: Cell, wanted: str, **marks: object) -> None:
        wanted = re.sub(r"[^a-zA-Z0-9]+", "-", wanted)
        names = (wanted, *(f"{wanted}-{number}" for number in range(2, len(cells) + 2)))
        taken.add(unused := next(each for each in names if each not in taken))
        plain = dict.fromkeys(["grade", "locked", "solution", "task"], False)
        cell.metadata.nbgrader = plain | {"grade_id": unused, "schema_version": 3} | marks

    for cell in cells:
        is_answer, check = SOLUTION.search(cell.source), CHECK.search(cell.source)
        if check and cell.cell_type == "code" and CHECK.search(cell.source, check.end()):
            raise NimkitError(
                f"`{check[2]}…` shares its cell with another check: give each its own."
            )
        if marks_of(cell):
            if check and role(cell) == "check":
                _add_hidden_test(cell, check, marks_of(cell)["points"])
            continue
        is_test = bool(HIDDEN_TESTS.search(cell.source)) and not in_a_course
        if cell.cell_type == "markdown" and is_answer:
            label(cell, "written", solution=True, grade=True, points=0)
        elif cell.cell_type == "code" and is_answer and (check or is_test):
            what = f"`{check[2]}…`" if check else f"The hidden test under {opening_of(cell)}"
            raise NimkitError(f"{what} is in its answer's cell: give it a cell of its own.")
        elif cell.cell_type == "code" and is_answer:
            label(cell, name := next(iter(defines(cell)), "answer").strip("%"), solution=True)
        elif cell.cell_type == "code" and (check or is_test):
            points = points_in(cell.source)
            label(cell, f"{name}-check", grade=True, locked=True, points=points)
            if check:
                _add_hidden_test(cell, check, points)
        elif checkers & set(defines(cell)):
            label(cell, "checks", locked=True)
            cell.metadata.jupyter = {"source_hidden": True}


def _add_hidden_test(cell: Cell, check: re.Match[str], points: float) -> None:
    """nbgrader gives a cell that does not raise the number that it ends on, or full marks.

    An instructor's own test may reuse the feedback's name, so the verdict is asserted before it.
    """
    feedback = check[1] or "feedback"
    begin = "\n### BEGIN HIDDEN TESTS\n"
    passes = f"{begin}assert {feedback}.share\n"
    ending = f"{passes}round({points:g} * {feedback}.share, 2)\n### END HIDDEN TESTS"
    if not cell.source.endswith(ending):
        rest = cell.source[check.end() :].rstrip().replace(begin, passes)
        cell.source = f"{cell.source[: check.start()]}{feedback} = {check[2]}{rest}{ending}"
