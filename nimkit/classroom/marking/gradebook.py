"""All that is asked of nbgrader: to know each lesson, and to keep each submission's marks."""

import logging
import os
import sysconfig
import warnings
from copy import deepcopy
from typing import Any

from nbgrader.api import Gradebook, MissingEntry
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import (
    AssignLatePenalties,
    CheckCellMetadata,
    ClearSolutions,
    ComputeChecksums,
    GetGrades,
    LockCells,
    SaveAutoGrades,
    SaveCells,
)
from sqlalchemy import URL
from traitlets.config.loader import PyFileConfigLoader

from nimkit.classroom.marking.course import Course, digest
from nimkit.classroom.notebooks.cells import Notebook, as_bytes
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.core.errors import NimkitError

QUIET = logging.Logger(__name__, logging.CRITICAL)
# SQLAlchemy has three harmless things to say of each submission that nbgrader adds.
warnings.filterwarnings("ignore", "Object of type <Submitted", module="nbgrader.api")


class Marks:
    """A course's gradebook.db. A mark that was changed by hand there is never touched."""

    def __init__(self, course: Course) -> None:
        self._course, root = course, str(course.folder.resolve())
        try:
            self._config = PyFileConfigLoader("nbgrader_config.py", root).load_config()
        except Exception as error:
            raise NimkitError(
                f"nbgrader_config.py fails ({error}): mend it, or remove it."
            ) from None
        self._folders = CourseDirectory(config=self._config)
        self._folders.root = root
        # As text, a folder's name with ? or % in it would be read as part of an address.
        ours = URL.create("sqlite", database=str(course.folder.resolve() / "gradebook.db"))
        self._url = self._config.CourseDirectory.get("db_url") or ours
        self.seconds = self._config.Execute.get("timeout") or 30
        # nbgrader makes a gradebook by calling alembic, which an inactive environment hides.
        scripts = sysconfig.get_path("scripts")
        os.environ["PATH"] = os.pathsep.join([scripts, os.environ.get("PATH", os.defpath)])

    def _open(self) -> Any:
        return Gradebook(self._url, self._folders.course_id or "default_course")

    def learn(self, lesson: Lesson) -> None:
        """Have nbgrader take in a lesson's exercises, unless it has this very edition."""
        edition, digests = digest(as_bytes(lesson.solved)), self._course.digests
        with self._open() as book:
            is_known = lesson.name in [each.name for each in book.assignments]
            if is_known and digests.get(lesson.name) == edition:
                return
            book.update_or_create_assignment(lesson.name)
        # These are the steps of `nbgrader generate_assignment` that concern the gradebook.
        notebook = deepcopy(lesson.solved)
        try:
            for step in (LockCells, ClearSolutions, CheckCellMetadata, ComputeChecksums, SaveCells):
                step(config=self._config, log=QUIET).preprocess(
                    notebook, self._about("", lesson.name)
                )
        except Exception as error:
            raise NimkitError(
                f"nbgrader refuses {lesson.name} ({error}): if it has gained or lost exercises "
                "since it was marked, put the earlier edition back, or mark into a new course"
            ) from None
        digests[lesson.name] = edition

    def save(self, student: str, lesson: str, notebook: Notebook) -> None:
        """Award the marks for a notebook that has been run, less any penalty for lateness."""
        submitted = self._course.place("submitted", student, lesson).parent
        when = self._folders.get_existing_timestamp(str(submitted))
        with self._open() as book:
            book.update_or_create_student(student)
            timestamp = {"timestamp": when} if when else {}
            work = book.update_or_create_submission(lesson, student, **timestamp)
            for grade in (grade for each in work.notebooks for grade in each.grades):
                grade.auto_score = None  # an earlier version may have had a cell that this lacks
            book.db.commit()
        for step in (SaveAutoGrades, AssignLatePenalties):
            step(config=self._config, log=QUIET).preprocess(notebook, self._about(student, lesson))

    def fill_in(self, student: str, lesson: str, notebook: Notebook) -> None:
        """Put the marks and comments, as they now stand, in a notebook's metadata."""
        GetGrades(log=QUIET).preprocess(notebook, self._about(student, lesson))

    def _about(self, student: str, lesson: str) -> dict[str, Any]:
        names = {"student": student, "assignment": lesson, "notebook": lesson}
        return {"nbgrader": names | {"db_url": self._url}}

    def rows(self, submissions: list[tuple[str, str]]) -> dict[tuple[str, str], dict[str, Any]]:
        """What `nbgrader export` would write for each of these that has been marked."""
        rows = {}
        with self._open() as book:
            for student, lesson in submissions:
                try:
                    work = book.find_submission(lesson, student)
                except MissingEntry:
                    continue
                person, penalty = work.student, work.late_submission_penalty
                rows[student, lesson] = {
                    "duedate": work.assignment.duedate,
                    "timestamp": work.timestamp,
                    **{key: getattr(person, key) for key in ("last_name", "first_name", "email")},
                    "raw_score": round(work.score, 4),
                    "late_submission_penalty": penalty,
                    "score": round(max(0.0, work.score - penalty), 4),
                    "max_score": work.max_score,
                }
        return rows
