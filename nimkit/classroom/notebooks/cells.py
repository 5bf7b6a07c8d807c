"""Read a notebook that any editor has saved, and tell what each of its cells is."""

import json
import re
from pathlib import Path
from typing import Any, TypeAlias

import nbformat

from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import text_of

Notebook: TypeAlias = Any  # nbformat's nodes, whose attributes no type checker can know
Cell: TypeAlias = Any
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
DEFINITION = re.compile(
    r"^(?:(?:def|class) +(\w+)|(\w[\w, ]*?) *(?::[^=\n]+)?=(?!=)|(%%writefile)"
    r"|(?:from \S+ )?import +(?:[\w.]+ as )?([\w, ]+))",
    re.M,
)


def read_notebook(content: bytes) -> Notebook:
    """A valid notebook with this file's text, and its outputs and metadata if they are whole."""
    try:
        saved = json.loads(text_of(content))
        cells = [_read_cell(cell) for cell in saved["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise NimkitError(
            "it is empty, cut short or not a notebook: ask for a new download of the .ipynb file"
        ) from None
    ours = _dict(_dict(saved.get("metadata")).get("nimkit"))
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL, "nimkit": ours})
    notebook.cells = cells
    return nbformat.from_dict(notebook)


def open_notebook(path: Path) -> Notebook:
    """The same for an instructor's own file."""
    try:
        return read_notebook(path.read_bytes())
    except NimkitError:
        raise NimkitError(f"{path} is not a whole notebook: restore it or remove it.") from None


def _read_cell(saved: Any) -> Cell:
    kind = saved.get("cell_type") if saved.get("cell_type") in ("code", "markdown") else "raw"
    source = "".join(saved.get("source") or "").replace("\r\n", "\n")
    bare: dict[str, Any] = {"cell_type": kind, "id": "", "metadata": {}, "source": source}
    bare["source"] = source.encode(errors="replace").decode()  # JSON can hold half an emoji
    if kind == "code":
        bare |= {"execution_count": None, "outputs": []}
    extras = ("execution_count", "outputs") if kind == "code" else ("attachments",)
    whole = bare | {key: saved[key] for key in ("metadata", *extras) if key in saved}
    trial = {"cells": [whole | {"id": "a"}], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}
    is_valid = nbformat.validator.isvalid(trial)
    cell = nbformat.v4.to_notebook_json(trial).cells[0] if is_valid else bare
    return nbformat.from_dict(cell | {"id": str(saved.get("id", ""))})


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_bytes(notebook: Notebook) -> bytes:
    """A notebook's file. Each cell gets an id of its own, the same every time."""
    seen: set[str] = set()
    for number, cell in enumerate(notebook.cells):
        if cell.id in seen or not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", cell.id):
            cell.id = f"cell-at-{number}"
        while cell.id in seen:
            cell.id += "-2"
        seen.add(cell.id)
    return f"{nbformat.writes(notebook)}\n".encode(errors="replace")


def code_cell(source: str) -> Cell:
    """A new cell, with no id yet."""
    return nbformat.v4.new_code_cell(source, id="added")


def marks_of(cell: Cell) -> dict[str, Any]:
    """What nbgrader knows of a cell."""
    return _dict(cell.metadata.get("nbgrader"))


def grade_id(cell: Cell) -> str:
    """A cell's name in nbgrader's gradebook, if it has one."""
    return str(marks_of(cell).get("grade_id", ""))


def role(cell: Cell) -> str:
    """ "check", "answer" (in code), "written" (in words), "locked", or nothing."""
    marks = marks_of(cell)
    if marks.get("solution"):
        return "answer" if cell.cell_type == "code" else "written"
    if marks.get("grade") and cell.cell_type == "code":
        return "check"
    return "locked" if marks.get("locked") and cell.cell_type == "code" else ""


def tags(cell: Cell) -> set[str]:
    return set(cell.metadata.get("tags", ()))


def defines(cell: Cell) -> list[str]:
    """The names that a cell gives a value to, found even if it is not valid Python.

    >>> defines(code_cell("import nimkit as nk\\na, b = 1, 2\\ndef f(n:\\n    c = 3"))
    ['nk', 'a', 'b', 'f']
    """
    found = ["".join(each) for each in DEFINITION.findall(cell.source)]
    names = re.findall(r"[%\w]+", " ".join(found)) if cell.cell_type == "code" else []
    return names[:1] if names[:1] == ["%%writefile"] else names


def opening_of(cell: Cell) -> str:
    """A cell's first words, in quotes, by which a person can find it."""
    first_line = cell.source.strip().partition("\n")[0]
    return f"“{first_line[:50]}”"


def errors_in(cell: Cell) -> list[str]:
    """Each error among a cell's outputs, as in "KeyError: 3"."""
    return [f"{each.ename}: {each.evalue}" for each in cell.get("outputs", ()) if "ename" in each]


def typed_for(name: str, cell: Cell) -> list[str]:
    """What a cell sets a variable to, as it was typed: with or without its quotes.

    >>> typed_for("guess", code_cell('guess = "#1"  # why\\nguess = first'))
    ['#1', 'first']
    """
    values = []
    for typed in re.findall(rf"(?mi)^[ \t]*{name}[ \t]*(?::[ \t]*str[ \t]*)?=(.*)", cell.source):
        quoted = re.match(r"""\s*[fru]?(["'])(.*?)\1\s*(#|$)""", typed)
        values.append((quoted[2] if quoted else typed.partition("#")[0]).strip())
    return values if cell.cell_type == "code" else []
