"""The files that students find on the site: the shipped lessons, and an instructor's own."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from nbformat.v4 import new_markdown_cell

from nimkit.classroom.lessons import START, UNMARKED, shipped_files
from nimkit.classroom.marking.course import course_owning
from nimkit.classroom.notebooks.cells import as_bytes, open_notebook, read_notebook, typed_for
from nimkit.classroom.notebooks.outputs import record_in
from nimkit.classroom.notebooks.solved import MARKER
from nimkit.classroom.releasing.leaks import refuse_by_name, refuse_leaks_in_file
from nimkit.classroom.releasing.release import release
from nimkit.core.errors import NimkitError
from nimkit.drawing.html import tag
from nimkit.referee.files.disk import visible_files, write_over
from nimkit.referee.record import PASSING

KERNEL = {"display_name": "Python (Pyodide)", "language": "python", "name": "python"}


def write_contents(folder: Path, own: list[Path]) -> list[str]:
    """Fill `folder`, and give what the instructor should know about their own lessons."""
    shipped, added, told = shipped_files(instructor=False), _by_name(own), []
    for name, path in (shipped | added).items():
        if _is_solved(path, name):
            _, *doubts = release(path, folder / name)
            told += [f"Added {name}, without its solutions.", *(f"  {each}" for each in doubts)]
        else:
            refuse_leaks_in_file(path)
            write_over(folder / name, path.read_bytes())
            told += [f"Added {name} as it is."] if name in added else []
    links = [name for name in added if name.suffix == ".ipynb" and name not in shipped]
    for path in folder.rglob("*.ipynb"):
        notebook = read_notebook(path.read_bytes())
        if path == folder / START and links:
            notebook.cells.insert(1, new_markdown_cell(_list_of(links), id="your-class"))
        notebook.metadata.kernelspec = KERNEL
        path.write_bytes(as_bytes(notebook))
    return told


def _by_name(paths: list[Path]) -> dict[Path, Path]:
    """Each file, by its name on the site. What a folder holds goes beside the shipped lessons."""
    named: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise NimkitError(f"{path} does not exist: give --lesson a notebook, file or folder.")
        for file in visible_files(path) if path.is_dir() else [path]:
            name = file.relative_to(path if path.is_dir() else path.parent)
            _refuse_marking(file, is_named=file == path)
            if sign := re.search("[#?%:]", str(name)):  # JupyterLite reads a name as an address
                raise NimkitError(
                    f"The site could not open {name}: rename it without the {sign[0]} sign."
                )
            if not named.setdefault(name, file).samefile(file):
                raise NimkitError(f"{named[name]} and {file} have one name: rename one of them.")
    return named


def _refuse_marking(file: Path, *, is_named: bool) -> None:
    """Nothing of a marking course is published, but for one lesson that is asked for by name."""
    is_a_lesson = is_named and file.suffix == ".ipynb"
    if course := course_owning(file, but=("source", "release") if is_a_lesson else ()):
        raise NimkitError(
            f"{file} is part of the marking course {course}, which holds grades and students' "
            "work: give --lesson only what students may see."
        )
    with suppress(BadZipFile), ZipFile(file) as archive:
        if any(re.search(r"(?i)\.(ipynb|zip)$", name) for name in archive.namelist()):
            raise NimkitError(
                f"{file} may hold solutions or students' work: leave it out, or unpack it."
            )


def _is_solved(path: Path, name: Path) -> bool:
    """Is this a notebook that has not been released? One that has been worked in is refused."""
    notebook = open_notebook(path) if path.suffix == ".ipynb" else None
    if notebook and any(MARKER.search(cell.source) for cell in notebook.cells):
        return True
    refuse_by_name(path, name)  # since no solution will be taken out of it
    if not notebook:
        return False
    is_released = "untouched" in notebook.metadata.nimkit or path.name in UNMARKED
    for cell in notebook.cells:
        is_answered = is_released and record_in(cell).verdict in PASSING
        if is_answered or any(typed_for("student_name", cell)):
            raise NimkitError(
                f"{path} has a student's name or a right answer in it: leave it out, or give a "
                "copy that nobody has worked in."
            )
    return not is_released


def _list_of(names: list[Path]) -> str:
    links = [tag("li", tag("a", name.stem, href=quote(name.as_posix()))) for name in names]
    return f"## For your class\n\n{tag('ul', links)}"
