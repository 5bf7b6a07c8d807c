"""Whose is a notebook that was handed in, and which lesson is it?

The register holds each student's `name`, the `key` that their submissions share, the fullest name
that they have `typed`, and what the platform said: their name `on_platform`, and the `task`.
One known by name alone may gain an `account`.
"""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from nimkit.classroom import lessons
from nimkit.classroom.marking.course import Course, digest
from nimkit.classroom.notebooks.cells import Notebook, read_notebook, typed_for
from nimkit.classroom.notebooks.headings import headings
from nimkit.core.errors import NimkitError, brief
from nimkit.referee.files.disk import text_of
from nimkit.referee.files.downloads import Download
from nimkit.referee.files.platforms import Owner

LONGEST_ID = 60  # characters, each of up to 4 bytes; a folder's name may have 255 bytes
WINDOWS_DEVICES = r"con|prn|aux|nul|com\d|lpt\d"  # no folder there may have such a name
STROKES = str.maketrans(dict(zip("øłđðħı", "olddhi", strict=True)) | {"æ": "ae", "œ": "oe"})


@dataclass(eq=False)
class Submission:
    """One copy of one lesson."""

    download: Download
    content: bytes  # in plain UTF-8, the only form that nbgrader reads
    lesson: str
    typed_name: str
    owner: Owner | None
    work: tuple[str, ...]  # the text of each cell that the student added or changed

    @property
    def is_blank(self) -> bool:
        return not self.work

    @property
    def full_name(self) -> str:
        """The name in the notebook. If that is just "Sam", a file or folder may say "Sam Lee"."""
        typed, path = _words(self.typed_name), self.download.name
        for part in (*path.parts[:-1], path.stem) if len(typed) == 1 and not self.owner else ():
            if typed < _words(part) and len(_words(part)) == 2 and part.istitle():
                return part
        return self.typed_name

    @property
    def upload(self) -> int:
        return self.owner.upload if self.owner else 0

    @property
    def digest(self) -> str:
        """The same for two copies that are the same."""
        return digest(self.content)

    @property
    def misnamed(self) -> bool:
        """Has the name in the notebook nothing in common with the platform's?"""
        theirs = unaccented(self.owner.name).replace("-", "") if self.owner else ""
        words = unaccented(self.typed_name).split("-")
        return bool(theirs and self.typed_name) and not any(word in theirs for word in words)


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
    known = course.lesson(lesson)
    given = {cell.source for cell in known.blank.cells} if known else set()
    own = [cell for cell in notebook.cells if cell.source.strip() and cell.source not in given]
    work = [
        cell.source for cell in own if "\n" in cell.source or not typed_for("student_name", cell)
    ]
    name = _typed_name(notebook, download)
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


def by_student(
    submissions: list[Submission], course: Course
) -> dict[tuple[str, str], list[Submission]]:
    """The copies of each student's work on each lesson. New students join the register."""
    _drop_false_owners(submissions)
    _link_accounts(submissions, course)
    copies: dict[tuple[str, str], list[Submission]] = defaultdict(list)
    for each in sorted(
        submissions, key=lambda each: (bool(each.owner), _key(each), -len(_words(each.full_name)))
    ):
        known = course.students_with(_key(each))
        records = {student: course.records.get((student, each.lesson)) for student in known}
        fits = [student for student, its in records.items() if its and each.digest in its.seen][:1]
        fits = fits or [student for student in known if _may_be(each, course.students[student])]
        if len(fits) > 1:
            fits = [one for one in fits if course.students[one].get("typed") == each.full_name]
        student = fits[0] if fits else _register(each, course)
        about = course.students[student]
        if _words(each.full_name) > _words(_typed_so_far(about, each)):
            about |= {"name": _fullest_name(each), "typed": each.full_name}
        copies[student, each.lesson].append(each)
    return dict(sorted(copies.items()))


def _may_be(submission: Submission, about: dict[str, str]) -> bool:
    """Does nothing speak against it being this student's, whose key it has?"""
    one, other = _words(submission.full_name), _words(_typed_so_far(about, submission))
    if not (owner := submission.owner) or (one and other):
        return one <= other or other <= one
    # Blackboard's Lab_2_e_gu and Lab_2_f_gu both end in gu, so only a number is a sure id there.
    is_sure = owner.id.isdigit() or about.get("task", owner.task) == owner.task
    return is_sure and about.get("on_platform", owner.name) == owner.name


def _typed_so_far(about: dict[str, str], submission: Submission) -> str:
    """A register of 05f7fc4 has only the name, which is the platform's if none was typed."""
    is_the_platforms = submission.owner and about["name"] == submission.owner.name
    return about.get("typed", "" if is_the_platforms else about["name"])


def _register(submission: Submission, course: Course) -> str:
    owner, name = submission.owner, _fullest_name(submission)
    plain = as_id(name) or "student"
    # A folder that the register does not know was collected by name alone, and stays theirs.
    is_there = plain not in course.students and (course.folder / "submitted" / plain).is_dir()
    wanted = f"{plain[:40]}-{as_id(owner.id)[:19]}" if owner and not is_there else plain
    about = {"name": name, "key": _key(submission), "typed": submission.full_name}
    if owner:
        about["name"] = f"{name} ({owner.name})" if submission.misnamed else name or _label(owner)
        about |= {"on_platform": owner.name, "task": owner.task}
    return add_student(wanted, about, course)


def _label(owner: Owner) -> str:
    """Blackboard's title stays, since it may end in the first part of the id."""
    return f"{owner.task}_{owner.id}" if owner.task else owner.id


def add_student(wanted: str, about: dict[str, str], course: Course) -> str:
    """Put them in the register, under an id that nobody has."""
    others = (f"{wanted[:55]}_{number}" for number in range(2, len(course.students) + 3))
    student = next(each for each in (wanted, *others) if each not in course.students)
    course.students[student] = about
    return student


def _fullest_name(submission: Submission) -> str:
    """The name in the notebook, unless that is blank or only a part of the platform's."""
    theirs = submission.owner.name if submission.owner else ""
    return theirs if _words(submission.typed_name) < _words(theirs) else submission.full_name


def _drop_false_owners(submissions: list[Submission]) -> None:
    """A name such as work_2_2026_final.ipynb only looks like Canvas's, if two authors use it."""
    uploads = defaultdict(list)
    for each in submissions:
        if each.owner and each.owner.platform == "Canvas" and each.typed_name:
            uploads[each.owner.id, each.upload].append(each)
    for same in uploads.values():
        for each in same if len({as_id(each.typed_name) for each in same}) > 1 else ():
            each.owner = None


def _link_accounts(submissions: list[Submission], course: Course) -> None:
    """A notebook that was taken under a name alone, and comes again from a platform, links them."""
    for each in submissions:
        for student in course.students_with(_spelling(each.typed_name)) if each.owner else ():
            record = course.records.get((student, each.lesson))
            if record and record.digest == each.digest:
                course.students[student].setdefault("account", _key(each))


def _words(name: str) -> set[str]:
    return set(unaccented(name).split("-")) - {""}


def _key(submission: Submission) -> str:
    return platform_key(submission.owner) if submission.owner else _spelling(submission.typed_name)


def platform_key(owner: Owner) -> str:
    """Moodle's ids hold for one assignment only, so its key has the name too."""
    return f"{_spelling(owner.name) if owner.platform == 'Moodle' else owner.platform} {owner.id}"


def _spelling(name: str) -> str:
    letters = unicodedata.normalize("NFKC", re.sub("['’`´]", "", name)).casefold()
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in letters)
    return "-".join("".join(kept).split())


def unaccented(name: str) -> str:
    """A name as an English keyboard gives it. Unlike an id, it loses the strokes through letters.

    >>> unaccented("Ødd Łé Đæ")
    'odd-le-dae'
    """
    return as_id(name).translate(STROKES)


def as_id(name: str) -> str:
    """A folder name that is safe on every system, and the same however the name was typed.

    >>> as_id("  Stúdent   A. "), as_id("学生 甲"), as_id("../Aux")
    ('student-a', '学生-甲', 'aux_')
    """
    letters = unicodedata.normalize("NFD", _spelling(name))
    letters = re.sub(r"(?<=[a-z])[\u0300-\u036f]+", "", letters)  # accents on Latin letters
    safe = unicodedata.normalize("NFC", letters)[:LONGEST_ID]
    return safe + "_" if re.fullmatch(WINDOWS_DEVICES, safe) else safe
