"""Where the notebooks are, and how to run their code without a kernel."""

import ast
import linecache
import re
from pathlib import Path

import nbformat

from nimkit.classroom.notebooks.solved import SOLUTION, Lesson

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLVED = [p for p in sorted(NOTEBOOKS.glob("instructors/*.ipynb")) if p.stem != "demonstrations"]
TEMPLATE = NOTEBOOKS / "instructors/your-own/template.ipynb"
RELEASED = Path(__file__).with_name("released")  # the solved lessons' code, in format 1
SHOWS = re.compile(r"plt\.|plot_|print|display|feedback|nk\.(play|what_if|explore|step_)")


def read(path):
    return nbformat.read(path, as_version=4)


def run_here(cell, names):
    """Run a cell's code in this process. It may be `%%writefile $name`."""
    magic, _, text = cell.partition("\n")
    if magic.startswith("%%writefile $"):
        Path(names[magic.partition("$")[2]]).write_text(text, encoding="utf-8")
    else:
        file = f"<cell {hash(cell)}>"  # feedback quotes the student's lines, as a kernel lets it
        linecache.cache[file] = len(cell), None, cell.splitlines(keepends=True), file
        exec(compile(cell, file, "exec"), names)


def names_before(path, check_id):
    """What the lesson has defined when a check's cell is reached, its answer, and the check."""
    names, answer = {"__name__": "lesson"}, None
    for cell in Lesson(path).solved.cells:
        if cell.id == check_id:
            return names, answer, cell.source
        if cell.cell_type != "code" or "_feedback" in cell.source:
            continue
        answer = cell.source if SOLUTION.search(cell.source) else answer
        if cell.source.startswith("%%writefile $"):
            run_here(cell.source, names)
            continue
        for statement in ast.parse(cell.source.replace("%%", "#")).body:
            code = ast.unparse(statement)
            if code.startswith(("def ", "class ", "import ")) or not SHOWS.search(code):
                exec(code, names)
