"""upload.csv: the marks, in the form that the class list's platform imports.

It follows Canvas's gradebook_importer.rb and Moodle's importgradeslib.php. Each changes whatever
column it is given, so the file has none but the lessons' own.
"""

import re
from collections import Counter, defaultdict

from nimkit.classroom.marking.class_list import CANVAS, MOODLE, POINTS, ClassList, id_in
from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.grades_table import score_in
from nimkit.classroom.marking.spreadsheet import as_csv, number_in
from nimkit.classroom.marking.student_work import StudentWork
from nimkit.core.support.prose import listing
from nimkit.referee.files import disk

NAME = "upload.csv"


class Upload:
    """`.columns` has each lesson's header, and `.notices` are for the class page."""

    def __init__(self, listed: ClassList, works: list[StudentWork], course: Course) -> None:
        self._listed, self._course = listed, course
        self._ids = {
            student: id_
            for (student, _), record in course.records.items()
            if (id_ := listed.id_of(record.owner))
        }
        works = [work for work in works if work.most]
        self.notices: list[str] = []
        self.columns = self._columns(works)
        self._rows = {id_: dict(row) for id_, row in listed.rows.items()}
        self._points = {"Student": POINTS}
        for lesson, column in self.columns.items():
            self._fill(lesson, column, [work for work in works if work.lesson == lesson])

    def write(self) -> None:
        if self._listed.platform == "Canvas":
            content = as_csv(
                [*CANVAS, *self.columns.values()], [self._points, *self._rows.values()]
            )
        else:
            blank = {} if self.columns else {"Grade": ""}
            content = as_csv(MOODLE, [row | blank for row in self._rows.values()])
        disk.write_over(self._course.folder / NAME, content)

    def _id(self, work: StudentWork) -> str:
        """A row that was typed into grades.csv has the platform's id, or the course's."""
        if record := self._course.records.get((work.student, work.lesson)):
            return self._listed.id_of(record.owner)
        id_ = self._ids.get(work.student) or id_in(work.student)
        return id_ if id_ in self._listed.rows else ""

    def _columns(self, works: list[StudentWork]) -> dict[str, str]:
        if self._listed.platform == "Canvas":  # it writes "title (id)", and imports either
            titles = {re.sub(r" *\(\d+\)$", "", each.lower()): each for each in self._listed.header}
            lessons = sorted({work.lesson for work in works})
            return {lesson: titles.get(lesson.lower(), lesson) for lesson in lessons}
        # A worksheet is for one assignment, and its ids are in no other.
        counts = Counter(work.lesson for work in works if self._id(work))
        chosen = [lesson for lesson, _ in counts.most_common(1)]
        for lesson in sorted({*counts, *(work.lesson for work in works[:1])} - set(chosen)):
            who = [work.student for work in works if work.lesson == lesson and self._id(work)]
            self.notices += [
                f"{listing(who, 'and')} ({lesson}): Not in {NAME}, which has the marks of "
                f"{chosen[0]}. A Moodle worksheet holds one lesson."
                if who
                else f"{lesson}: No submission is on the class list, so {NAME} has none of its "
                "marks. Give --class-list the worksheet of that very assignment."
            ]
        return dict.fromkeys(chosen, "Grade")

    def _fill(self, lesson: str, column: str, works: list[StudentWork]) -> None:
        listed, theirs, replaced = self._listed, defaultdict(list), []
        for work in works:
            theirs[self._id(work)].append(work)
        for id_, row in self._rows.items():
            before, row[column] = row.get(column, ""), self._score(theirs[id_])
            # Moodle passes over a blank, but Canvas clears the mark with it.
            is_changed = score_in(before) != score_in(row[column])
            if before not in ("", "N/A") and is_changed and (row[column] or column != "Grade"):
                replaced += [f"{self._name(id_)}: {before} by {row[column] or 'a blank'}"]
        absent = [self._name(id_) for id_ in self._rows if not theirs[id_]]
        strangers = [work.student or work.name for work in theirs[""]]
        for words, who in {
            "On the class list, but handed in nothing, or no notebook": absent,
            f"Not on the class list, and so not in {NAME}": strangers,
            f"{NAME} will replace these marks, unless you type them in grades.csv": replaced,
        }.items():
            self.notices += [f"{lesson}: {words}: {'; '.join(who)}."] if who else []
        most, out_of = works[0].most, number_in(listed.points.get(column, ""))
        if out_of in (None, most):
            self._points[column] = f"{most:g}"
        else:
            self.notices += [
                f"{lesson}: Its marks are out of {most:g}, but {listed.platform} has it out of "
                f"{out_of:g}. Change that to {most:g} before you import: nothing is scaled."
            ]

    def _name(self, id_: str) -> str:
        return f"{self._listed.name(id_)} (id {id_})".strip()

    def _score(self, works: list[StudentWork]) -> str:
        """One student's, or a blank if it is not known for sure."""
        scores = {score_in(work.score) for work in works} or {""}
        if len(scores) > 1:
            why = "they are one student on the class list. Give them the same score in grades.csv"
        elif isinstance(score := scores.pop(), float):
            return f"{round(score, 2):g}"
        elif not score or (score.upper() == "EX" and self._listed.platform == "Canvas"):
            return score.upper()  # EX is Canvas's word for excused
        else:
            why = f"“{score}” is not a number"
        who = listing([work.student for work in works], "and")
        self.notices += [f"{who} ({works[0].lesson}): Left blank in {NAME}, since {why}."]
        return ""
