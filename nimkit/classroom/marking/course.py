"""A course's folder: nbgrader's layout, and a register of what has been collected and marked."""

import json
import shutil
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from nimkit.classroom import lessons
from nimkit.classroom.marking.identity import Key, key_of, owner_named_in, typed_name
from nimkit.classroom.marking.unplaced import Unplaced
from nimkit.classroom.notebooks.cells import as_bytes, grade_id, read_notebook
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.classroom.releasing.lesson_files import named_by, run_with
from nimkit.core.errors import NimkitError
from nimkit.core.support.prose import listing
from nimkit.referee.files import disk
from nimkit.referee.files.platforms import Owner

CONFIG = """\
import functools

import nbgrader.plugins.export

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "nimkit"

# A cell that runs for longer than this many seconds is stopped, so an endless loop earns 0.
c.Execute.timeout = 30

# Feedback names the exercises, and shows the checks' own words and pictures.
c.GenerateFeedback.exporter_class = "nimkit.classroom.marking.feedback_page.Exporter"

# Otherwise `nbgrader export` uses the computer's own encoding, which may lack a student's letters.
nbgrader.plugins.export.open = functools.partial(open, encoding="utf-8")
"""
OWN_NAMES = (
    *("source", "release", "submitted", "autograded", "feedback", "earlier"),
    *("nbgrader_config.py", "gradebook.db", "grades.csv", "register.json"),
    *("class.html", "class-no-names.html", "unplaced.json", "class-list.csv", "upload.csv"),
)
FORMAT = 2  # of the register


@dataclass
class RegisterEntry:
    """What is known of one student's work on one lesson."""

    file: str = ""  # the download that was taken
    typed: str = ""  # the name inside it
    digest: str = ""  # of that download
    upload: int = 0  # the platform's number or date for it
    seen: list[str] = field(default_factory=list)  # digests of it, and of all that it superseded
    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # for the instructor to look at
    mishaps: list[str] = field(default_factory=list)  # the same, from its latest run
    choice: str = ""  # the same, if another attempt might have been taken
    replaces: dict[str, Any] = field(default_factory=dict)  # its `folder`, `typed` and `earned`
    came_with: str = ""  # the lesson that most of its platform's download was of
    marked: str = ""  # the digest of the copy and the lesson that were marked
    trouble: str = ""  # why it has no mark
    written: str = ""  # the score that we last put in grades.csv
    by_hand: str = ""  # what the instructor put there instead
    earned: list[float] = field(default_factory=list)  # the raw scores put there, the newest last

    @property
    def owner(self) -> Owner | None:
        return owner_named_in(self.file)

    @property
    def key(self) -> Key:
        return key_of(self.owner, self.typed)


class Course:
    """Nothing is written until it is asked for, and each file is written whole or not at all."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._lessons = folder, dict[str, Lesson | None]()
        self._register = folder / "register.json"
        try:
            saved = json.loads(self._register.read_bytes()) if self._register.exists() else {}
            self.records = {
                (each.pop("student"), each.pop("lesson")): RegisterEntry(**each)
                for each in saved.get("records", ())
            }
            self.names = {who: about["name"] for who, about in saved.get("students", {}).items()}
        except (ValueError, TypeError, KeyError, AttributeError):
            raise NimkitError(
                f"{self._register} is damaged: restore it, or remove it and mark again."
            ) from None
        self.own_rows: list[dict[str, str]] = saved.get("own_rows", [])  # added to grades.csv
        self.undone: list[str] = saved.get("undone", [])  # by the last edit of grades.csv
        self.digests: dict[str, str] = saved.get("digests", {})  # of what we last read or wrote
        self.unplaced = Unplaced(folder / "unplaced.json", saved.get("unplaced", {}))
        self._read_names(everywhere=saved.get("format") != FORMAT)

    def _read_names(self, *, everywhere: bool) -> None:
        """A register of format 1 lacks the typed names, and any lacks what was put in by hand."""
        new = [each for each in self.submissions() if each not in self.records]
        for student, lesson in [*self.records, *new] if everywhere else new:
            record = self.records.setdefault((student, lesson), RegisterEntry())
            record.typed = "" if record.owner else self.name(student)
            with suppress(OSError, NimkitError):
                content = self.place("submitted", student, lesson).read_bytes()
                record.digest = record.digest or digest(content)
                record.typed = typed_name(read_notebook(content)) or record.typed
            self.take_name(student, record)

    def take_name(self, student: str, record: RegisterEntry) -> None:
        """A row has the platform's name for it, or the typed one where that gives only an id."""
        owner = record.owner
        if owner and not owner.name:
            self.names[student] = record.typed or self.names.get(student, owner.id)
        else:
            self.names.setdefault(student, owner.name if owner else record.typed)

    def save(self) -> None:
        records = [
            {"student": student, "lesson": lesson} | asdict(record)
            for (student, lesson), record in sorted(self.records.items())
        ]
        students = {student: {"name": name} for student, name in self.names.items()}
        parts: dict[str, Any] = {"format": FORMAT, "students": students, "records": records}
        parts |= {"own_rows": self.own_rows, "undone": self.undone, "digests": self.digests}
        self.unplaced.save()
        disk.write_over(self._register, json.dumps(parts, indent=1).encode())

    def lay_out(self) -> dict[Path, bool]:
        """Write whichever of the settings and our marked lessons are lacking, and say which."""
        solved = lessons.lessons_folder() / lessons.INSTRUCTORS
        marked = [each for each in map(Lesson, sorted(solved.glob("*.ipynb"))) if each.exercises]
        if not marked:
            raise NimkitError(
                f"There are no solved lessons in {solved}: install a nimkit that has them."
            )
        wanted = {self.source(lesson.name): as_bytes(lesson.solved) for lesson in marked}
        wanted[self.folder / "nbgrader_config.py"] = CONFIG.encode()
        disk.make_folder(self.folder)
        return {path: disk.write_new(path, content) for path, content in wanted.items()}

    def add(self, lesson: Lesson) -> None:
        """Take in an instructor's own lesson or a new edition, with the files that it reads."""
        source = self.source(lesson.name)
        if any(its.marked for (_, name), its in self.records.items() if name == lesson.name):
            _refuse_other_exercises(lesson, source)
        named = named_by(lesson.solved, lesson.path.parent)
        named = {name: file for name, file in named.items() if not self.owns(file)}
        inputs = run_with(deepcopy(lesson.solved), named) if named else {}
        wanted = {source.parent / name: file.read_bytes() for name, file in inputs.items()}
        for place, content in (wanted | {source: as_bytes(lesson.solved)}).items():
            if place.exists() and place.read_bytes() != content:
                shutil.copy2(place, self.archive("source", lesson.name))
            disk.write_over(place, content)

    def source(self, lesson: str) -> Path:
        """Where a solved lesson belongs."""
        return self.folder / "source" / lesson / f"{lesson}.ipynb"

    def lesson(self, name: str) -> Lesson | None:
        """The course's lesson of this name, or else ours."""
        if name not in self._lessons:
            ours = lessons.lessons_folder() / lessons.INSTRUCTORS / f"{name}.ipynb"
            paths = [path for path in (self.source(name), ours) if path.is_file()]
            self._lessons[name] = Lesson(paths[0], in_a_course=True) if paths else None
        return self._lessons[name]

    def place(self, step: str, student: str, lesson: str) -> Path:
        """Where a submission belongs when it is "submitted" or "autograded", or has "feedback"."""
        suffix = ".html" if step == "feedback" else ".ipynb"
        return self.folder / step / student / lesson / f"{lesson}{suffix}"

    def submissions(self) -> list[tuple[str, str]]:
        """Each student and lesson with a submitted notebook, whoever put it there."""
        found = sorted(self.folder.glob("submitted/*/*/*.ipynb"))
        return [(path.parts[-3], path.stem) for path in found if path.stem == path.parent.name]

    def name(self, student: str) -> str:
        return str(self.names.get(student, student))

    def archive(self, *names: str) -> Path:
        """A new, numbered folder for something that is being replaced."""
        folders = (self.folder.joinpath("earlier", *names, str(number)) for number in count(1))
        disk.make_folder(folder := next(each for each in folders if not each.exists()))
        return folder

    def owns(self, path: Path) -> bool:
        """Is this file the course's own? The course may lie among the downloads."""
        whole = path.parent.resolve() / path.name
        return any(whole.is_relative_to(self.folder.resolve() / name) for name in OWN_NAMES)


def _refuse_other_exercises(lesson: Lesson, source: Path) -> None:
    """nbgrader would refuse them too, but only once the marked edition had been replaced."""
    marked = Lesson(source, in_a_course=True) if source.exists() else lesson
    now, then = ({grade_id(each.check) for each in its.exercises} for its in (lesson, marked))
    if now != then:
        raise NimkitError(
            f"{lesson.path} has gained or lost {listing(sorted(now ^ then), 'and')} since it was "
            "marked: leave out --lesson, or mark into a new course."
        )


def course_owning(path: Path, but: tuple[str, ...] = ()) -> Path | None:
    """The course whose own file this is, if there is one, `but` for some of its folders."""
    for part in (whole := path.resolve(), *whole.parents):
        signs = (part.parent / name for name in ("nbgrader_config.py", "gradebook.db"))
        if part.name in OWN_NAMES and part.name not in but and any(map(Path.exists, signs)):
            return part.parent
    return None


def digest(*contents: bytes) -> str:
    """A short fingerprint."""
    return sha256(b"".join(contents)).hexdigest()[:24]
