"""Where the notebooks are, and how to run their code without a kernel."""

import ast
import linecache
import re
from pathlib import Path

import nbformat

from nimkit.classroom.notebooks.cells import tags
from nimkit.classroom.notebooks.solved import SOLUTION, Lesson
from nimkit.referee.feedback import judged

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
SOLVED = [p for p in sorted(NOTEBOOKS.glob("instructors/*.ipynb")) if p.stem != "demonstrations"]
PROJECT = NOTEBOOKS / "project.ipynb"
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
        else:
            _run_definitions(cell.source, names)


def run_what_follows(path, check_id, answer):
    """Run each later cell that rests on an answer, and give what each shows.

    Of the other cells only the definitions are run, which is far quicker.
    """
    names, model, _ = names_before(path, check_id)
    run_here(answer, names)
    cells = [cell for cell in Lesson(path).solved.cells if cell.cell_type == "code"]
    cells = cells[[cell.id for cell in cells].index(check_id) :]
    resting, shown = _names_in(model, ast.Store), []
    names["display"] = lambda *things: shown.extend(things)
    for name in re.findall(r"\w+_feedback", path.read_text(encoding="utf-8")):
        names[name] = judged(True)  # nbval has seen the other exercises' model answers pass
    for cell in (each for each in cells if "instructor" not in tags(each)):
        source = cell.source.partition("### BEGIN HIDDEN")[0]
        if source.startswith("%%"):
            run_here(source, names)
        elif not resting & _names_in(source, ast.Load):
            resting -= _names_in(source, ast.Store)
            _run_definitions(source, names)
        elif not source.startswith("feedback =") or cell.id != check_id:
            resting |= _names_in(source, ast.Store) - {"feedback"}
            *statements, last = ast.parse(source).body
            run_here(ast.unparse(statements), names)
            if isinstance(last, ast.Expr) or source.startswith("feedback ="):
                shown.append(eval(ast.unparse(last.value), names))
            else:
                run_here(ast.unparse(last), names)
    return shown


def _names_in(source, use):
    """Those that a cell reads, or those that it sets outside any function."""
    body = [] if source.startswith("%%") else ast.parse(source).body
    defined = [each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    inside = body if use is ast.Load else [each for each in body if each not in defined]
    nodes = [node for each in inside for node in ast.walk(each) if isinstance(node, ast.Name)]
    found = {node.id for node in nodes if isinstance(node.ctx, use)}
    return found if use is ast.Load else found | {each.name for each in defined}


def _run_definitions(source, names):
    for statement in ast.parse(source.replace("%%", "#")).body:
        code = ast.unparse(statement)
        if code.startswith(("def ", "class ", "import ")) or not SHOWS.search(code):
            exec(code, names)
