"""Read a file that was handed in: which lesson it is, whose it is, and what work is in it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from nimkit.classroom import lessons
from nimkit.classroom.marking.course import Course, digest
from nimkit.classroom.marking.identity import Key, as_id, key_of, typed_name
from nimkit.classroom.notebooks.cells import Notebook, read_notebook, typed_for
from nimkit.classroom.notebooks.headings import headings
from nimkit.core.errors import NimkitError
from nimkit.referee.files.disk import text_of
from nimkit.referee.files.downloads import Download
from nimkit.referee.files.platforms import Owner


@dataclass(eq=False)
class Submission:
    """One copy of one lesson."""

    download: Download
    content: bytes  # in plain UTF-8, the only form that nbgrader reads
    lesson: str
    typed: str  # the name inside
    owner: Owner | None
    work: tuple[str, ...]  # the text of each cell that the student added or changed

    @property
    def key(self) -> Key:
        return key_of(self.owner, self.typed)

    @property
    def is_blank(self) -> bool:
        return not self.work

    @property
    def upload(self) -> int:
        return self.owner.upload if self.owner else 0

    @cached_property
    def digest(self) -> str:
        """The same for two copies that are the same."""
        return digest(self.content)


def may_be_a_notebook(name: str) -> bool:
    """Browsers rename files, so the suffix may be another, or none."""
    return bool(re.search(r"\.ipynb|\.json$|\.txt$|^[^.]*$", name, re.I))


def read_submission(download: Download, course: Course, by_heading: dict[str, str]) -> Submission:
    """The submission in a file, or a `NimkitError` that says what stands in the way."""
    if download.problem or not may_be_a_notebook(download.name.name):
        fault = "it is not a notebook, so it is not marked: if it is their work, ask for the .ipynb"
        raise NimkitError(download.problem or fault)
    content = text_of(download.content).encode()
    notebook = read_notebook(content)
    lesson = notebook.metadata.nimkit.get("lesson")
    if not (isinstance(lesson, str) and re.fullmatch(r"\w[\w-]{0,99}", lesson)):
        lesson = by_heading.get(_heading(notebook))  # an editor has dropped the metadata
    if not lesson:
        raise NimkitError(
            "it does not say which lesson it is: put its heading back in the first text cell"
        )
    if not ((name := typed_name(notebook)) or download.owner):
        raise NimkitError('it has no name: fill in student_name = "..." in its first code cell')
    known = course.lesson(lesson)
    given = {cell.source for cell in known.blank.cells} if known else set()
    own = [cell for cell in notebook.cells if cell.source.strip() and cell.source not in given]
    work = [
        cell.source for cell in own if "\n" in cell.source or not typed_for("student_name", cell)
    ]
    return Submission(download, content, lesson, name, download.owner, tuple(work))


def lessons_by_heading(course: Course) -> dict[str, str]:
    """Each heading that names a lesson of ours or of this course, with that lesson."""
    found = {}
    for path in [
        *lessons.lessons_folder().glob("*.ipynb"),
        *course.folder.glob("source/*/*.ipynb"),
    ]:
        with suppress(NimkitError, OSError):
            found[_heading(read_notebook(path.read_bytes())) or path.stem] = path.stem
    return found


def _heading(notebook: Notebook) -> str:
    return next((as_id(each.title) for cell in notebook.cells for each in headings(cell)), "")
