"""grades.csv: nbgrader's columns, with a blank score for what could not be marked."""

import csv
import io
import re
import shutil
from typing import Any

from nimkit.classroom.marking.course import Course, digest
from nimkit.support import files

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)
NAME = "grades.csv"
Rows = dict[tuple[str, str], dict[str, Any]]


def keep_changes(course: Course, marked: Rows) -> None:
    """Note each score that has been typed into the file, and shelve the file if it was edited."""
    path = course.folder / NAME
    if not path.is_file() or digest(content := path.read_bytes()) == course.digests.get(NAME):
        return
    shutil.copy2(path, course.shelf("grades"))
    text = files.text_of(content)
    between = re.search(r"student_id\W*?([,;\t])", text)  # a spreadsheet may save it another way
    for row in csv.DictReader(io.StringIO(text), delimiter=between[1] if between else ","):
        hand_in = (row.get("student_id") or "").strip(), (row.get("assignment") or "").strip()
        typed, record = (row.get("score") or "").strip(), course.records.get(hand_in)
        if record and "score" in row:
            # `nbgrader export` writes this file too, and gives 0 for whatever it has not marked.
            ours = record.written, marked.get(hand_in, {}).get("score", 0)
            if not typed or _value(typed) not in map(_value, ours):
                record.by_hand = str(_value(typed))
    course.digests[NAME] = digest(content)


def _value(score: Any) -> float | str:
    text = str(score).replace(",", ".")
    return float(text) if re.fullmatch(r"\d+(\.\d*)?", text) else str(score)


def write(course: Course, rows: Rows) -> None:
    """Write the file, in UTF-8."""
    writer = csv.DictWriter(text := io.StringIO(), COLUMNS, lineterminator="\n")
    writer.writeheader()
    for (student, lesson), row in sorted(rows.items(), key=lambda each: each[0][::-1]):
        record = course.records[student, lesson]
        record.written = str(record.by_hand or row.get("score", ""))
        row = row | {"assignment": lesson, "student_id": student, "score": record.written}
        row["last_name"] = row.get("last_name") or course.name(student)
        writer.writerow({key: _as_text(value) for key, value in row.items()})
    content = text.getvalue().encode(errors="replace")
    files.write_over(course.folder / NAME, content)
    course.digests[NAME] = digest(content)


def _as_text(value: Any) -> Any:
    """A spreadsheet would take text that begins with one of these signs for a formula."""
    return f"'{value}" if isinstance(value, str) and re.match(r"\s*[-=+@]", value) else value
