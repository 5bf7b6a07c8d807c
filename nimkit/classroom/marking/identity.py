"""Whose is a notebook that was handed in, and which lesson is it?"""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from nimkit.classroom import lessons
from nimkit.classroom.cells import Notebook, headings, read_notebook, typed_for
from nimkit.classroom.marking.course import Course, digest
from nimkit.support.downloads import Download, Owner
from nimkit.support.errors import NimkitError, brief
from nimkit.support.files import text_of

LONGEST_ID = 60  # characters, each of up to 4 bytes; a folder's name may have 255 bytes
WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no folder there may have such a name


@dataclass
class HandIn:
    """One copy of one lesson."""

    download: Download
    content: bytes  # in plain UTF-8, the only form that nbgrader reads
    lesson: str
    typed_name: str
    owner: Owner | None

    @property
    def digest(self) -> str:
        """The same for two copies that are the same."""
        return digest(self.content)


def may_be_a_notebook(name: str) -> bool:
    """Browsers rename files, so the suffix may be another, or none."""
    return bool(re.search(r"\.ipynb|\.json$|\.txt$|^[^.]*$", name, re.I))


def read_hand_in(download: Download, by_heading: dict[str, str]) -> HandIn:
    """The hand-in in a file, or a `NimkitError` that says what stands in the way."""
    if download.problem or not may_be_a_notebook(download.name.name):
        raise NimkitError(download.problem or "it is not a notebook: ask for the .ipynb file")
    content = text_of(download.content).encode()
    notebook = read_notebook(content)
    lesson = notebook.metadata.nimkit.get("lesson")
    if not (isinstance(lesson, str) and re.fullmatch(r"\w[\w-]{0,99}", lesson)):
        lesson = by_heading.get(_heading(notebook))  # an editor has dropped the metadata
    if not lesson:
        raise NimkitError(
            "it does not say which lesson it is: put its heading back in the first text cell"
        )
    return HandIn(download, content, lesson, _typed_name(notebook, download), download.owner)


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
    return next((as_id(title) for cell in notebook.cells for title in headings(cell)), "")


def _typed_name(notebook: Notebook, download: Download) -> str:
    fault = 'it has no name: fill in student_name = "..." in its first code cell'
    for name in (each for cell in notebook.cells for each in typed_for("student_name", cell)):
        if re.match(r"[\w.]+\(", name):
            fault = f"student_name is the code {brief(name)}: type the name"
        elif not re.fullmatch(r"|none|(type-)?your-(full-)?name(-here)?", as_id(name)):
            return " ".join(name.strip("\"'“”‘’ ").split())[:100]
    if not download.owner:
        raise NimkitError(fault)
    return ""


def by_student(hand_ins: list[HandIn], course: Course) -> dict[tuple[str, str], list[HandIn]]:
    """The copies of each student's work on each lesson. New students join the register."""
    # One upload has one author. So if a file name has two, it only looks like Canvas's.
    authors = defaultdict(set)
    for each in hand_ins:
        if each.owner and each.owner.upload and each.typed_name:
            authors[each.owner.number, each.owner.upload].add(as_id(each.typed_name))
    for each in hand_ins:
        if (
            each.owner
            and each.typed_name
            and len(authors[each.owner.number, each.owner.upload]) > 1
        ):
            each.owner = None
    ids = {about["key"]: student for student, about in course.students.items()}
    copies = defaultdict(list)
    for each in sorted(
        hand_ins, key=lambda each: (bool(each.owner), _key(each), not each.typed_name)
    ):
        if (key := _key(each)) not in ids:
            name = each.typed_name or (each.owner.name if each.owner else "")
            ids[key] = _new_id(name, each.owner, course)
            course.students[ids[key]] = {"name": name, "key": key}
        copies[ids[key], each.lesson].append(each)
    return dict(sorted(copies.items()))


def _key(hand_in: HandIn) -> str:
    """What two hand-ins of one student share, and those of two students do not."""
    owner = hand_in.owner
    return f"{_spelling(owner.name)} #{owner.number}" if owner else _spelling(hand_in.typed_name)


def _new_id(name: str, owner: Owner | None, course: Course) -> str:
    plain = as_id(name) or "student"
    # A folder that the register does not know was collected by name alone, and stays theirs.
    is_there = plain not in course.students and (course.folder / "submitted" / plain).is_dir()
    wanted = f"{plain[:50]}-{owner.number}" if owner and not is_there else plain
    others = (f"{wanted[:55]}_{number}" for number in range(2, len(course.students) + 3))
    return next(each for each in (wanted, *others) if each not in course.students)


def _spelling(name: str) -> str:
    letters = unicodedata.normalize("NFKC", re.sub("['’`´]", "", name)).casefold()
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join("".join(kept).split())


def as_id(name: str) -> str:
    """A folder name that is safe on every system, and the same however the name was typed.

    >>> as_id("  Stúdent   A. "), as_id("学生 甲"), as_id("../Aux")
    ('student-a', '学生-甲', 'aux_')
    """
    letters = unicodedata.normalize("NFD", _spelling(name))
    letters = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", letters)  # accents on Latin letters
    safe = unicodedata.normalize("NFC", letters)[:LONGEST_ID]
    return safe + "_" if re.fullmatch(WINDOWS_DEVICES, safe) else safe
