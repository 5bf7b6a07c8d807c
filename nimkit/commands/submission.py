"""Read a notebook that was handed in: whose is it, and which lesson?"""

import json
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from nimkit.games.errors import NimkitError, brief
from nimkit.referee.decoding import decode

Notebook: TypeAlias = dict[str, Any]
LONGEST_ID = 60  # characters, each of up to 4 bytes; a folder's name may have 255 bytes
WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no folder there may have such a name
NAME_LINE = re.compile(r"^[ \t]*student_name[ \t]*(?::[ \t]*str[ \t]*)?=(.*)", re.M | re.I)


@dataclass(frozen=True)
class Submission:
    """One student's copy of one lesson."""

    path: Path
    student: str
    lesson: str
    content: bytes  # in plain UTF-8, the only form that nbgrader reads
    saved: float  # when the file was last changed


def read_submission(path: Path, lessons_by_heading: dict[str, str]) -> Submission:
    """The submission in a file, or a `NimkitError` that says what stands in the way."""
    text, notebook = read_notebook(path)
    lesson = lesson_of(notebook, lessons_by_heading)
    return Submission(path, student_of(notebook), lesson, text.encode(), path.stat().st_mtime)


def read_notebook(path: Path) -> tuple[str, Notebook]:
    """A notebook's text and its content. Browsers rename files, so the suffix may be any."""
    if path.is_dir():
        raise NimkitError(
            "it is a link or a locked folder: collect from it directly, once it opens"
        )
    if path.suffix.lower() == ".zip":
        raise NimkitError("it is a zip archive: unpack it and collect again")
    named_as_one = ".ipynb" in path.name.lower()
    if not (path.is_file() and (named_as_one or path.suffix.lower() in (".json", ".txt", ""))):
        raise NimkitError("it is not a notebook: ask for the .ipynb file")
    text = decode(path.read_bytes())
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError):
        notebook = None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not (isinstance(cells, list) and all(isinstance(cell, dict) for cell in cells)):
        fault = "empty, cut short or damaged" if named_as_one else "not a notebook"
        raise NimkitError(f"it is {fault}: ask for a new download of the .ipynb file")
    return text, notebook


def lesson_of(notebook: Notebook, lessons_by_heading: dict[str, str]) -> str:
    """The lesson in the metadata or, where an editor has dropped that, in the heading."""
    try:
        lesson = notebook["metadata"]["nimkit"]["lesson"]
    except (KeyError, TypeError):
        lesson = None
    if isinstance(lesson, str) and re.fullmatch(r"\w[\w-]{0,99}", lesson):
        return lesson
    heading = heading_of(notebook)
    if heading in lessons_by_heading:
        return lessons_by_heading[heading]
    raise NimkitError(
        "it does not say which lesson it is: put the lesson's heading back in its first text cell"
    )


def heading_of(notebook: Notebook) -> str:
    """The first heading, in the form of an id."""
    heading = re.search(r"^ *#+(.+)", _text_of(notebook, "markdown"), re.M)
    return as_id(heading[1]) if heading else ""


def student_of(notebook: Notebook) -> str:
    """The id for the first name that is filled in."""
    for typed in NAME_LINE.findall(_text_of(notebook, "code")):
        quoted = re.match(r"""\s*[fru]?(["'])(.+?)\1\s*(#|$)""", typed)
        name = quoted[2] if quoted else typed.partition("#")[0]
        if not quoted and re.match(r"\s*[\w.]+\(", name):
            raise NimkitError(f"student_name is the code {brief(name.strip())}: type the name")
        student = as_id(name)
        if student and not re.fullmatch(r"none|(type-)?your-(full-)?name(-here)?", student):
            return student
    raise NimkitError('it has no name: fill in student_name = "..." in its first code cell')


def as_id(name: str) -> str:
    """A folder name that is safe on every system, and the same however the name was typed.

    >>> as_id("  Stúdent   A. "), as_id("学生 甲"), as_id("../Aux")
    ('student-a', '学生-甲', 'aux_')
    """
    letters = unicodedata.normalize("NFKD", re.sub("['’`´]", "", name)).casefold()
    letters = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", letters)  # accents on Latin letters
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    words = unicodedata.normalize("NFC", "".join(kept)).split()
    safe = "-".join(words)[:LONGEST_ID]
    return safe + "_" if re.fullmatch(WINDOWS_DEVICES, safe) else safe


def _text_of(notebook: Notebook, kind: str) -> str:
    sources = [cell.get("source") for cell in notebook["cells"] if cell.get("cell_type") == kind]
    texts = ("".join(map(str, each)) if isinstance(each, list) else str(each) for each in sources)
    return "\n".join(texts)
