"""grades.csv: nbgrader's columns, with a blank score for what could not be marked."""

import csv
import io
import re
import shutil
from collections.abc import Container
from typing import Any

from nimkit.classroom.marking.course import Course, Record, digest
from nimkit.support import files

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)
NAME = "grades.csv"
Rows = dict[tuple[str, str], dict[str, Any]]


def keep_changes(course: Course, marked: Rows) -> list[str]:
    """Note each score and row that has been typed into the file, and shelve it if it was edited.

    Tell of whatever it undoes, since the file may be an old copy.
    """
    path = course.folder / NAME
    if not path.is_file() or digest(content := path.read_bytes()) == course.digests.get(NAME):
        return []
    kept = shutil.copy2(path, course.shelf("grades"))
    print(f"{NAME} was changed. New rows and `score` stay; other columns' changes are in {kept}.")
    before, course.own_rows, told = _typed_scores(course), [], []
    text = files.text_of(content)
    between = re.search(r"student_id\W*?([,;\t])", text)  # a spreadsheet may save it another way
    for row in csv.DictReader(io.StringIO(text), delimiter=between[1] if between else ","):
        hand_in = (row.get("student_id") or "").strip(), (row.get("assignment") or "").strip()
        typed = _value((row.get("score") or "").strip())
        # `nbgrader export` writes this file too, with no names, and its scores may be stale.
        if "score" not in row or (
            not row.get("last_name") and typed == _value(row.get("raw_score"))
        ):
            continue
        if hand_in in marked or hand_in in course.records:
            record = course.records.setdefault(hand_in, Record())
            now = marked.get(hand_in, {})
            if _is_out_of_date(row, record, now):
                told += [
                    f"{hand_in[0]} ({hand_in[1]}): The row in {NAME} was from an earlier run, so "
                    f"its {typed} is not taken. If you want it, type it again under score alone."
                ]
            elif typed == "" or typed not in map(_value, (record.written, now.get("score"))):
                record.by_hand = str(typed)
        elif typed != "":
            course.own_rows += [{key: row.get(key) or "" for key in COLUMNS}]
    course.digests[NAME] = digest(content)
    after = _typed_scores(course)
    return told + [
        f"{who}: {NAME} no longer has your {score}. If an old copy was saved, type it again."
        for who, score in before.items()
        if _value(after.get(who)) != _value(score)
    ]


def _typed_scores(course: Course) -> dict[str, str]:
    scores = {hand_in: record.by_hand for hand_in, record in course.records.items()}
    for row in own_rows(course, course.records):
        scores[row["student_id"] or row["last_name"], row["assignment"]] = row["score"]
    return {f"{who} ({lesson})": score for (who, lesson), score in scores.items() if score}


def _is_out_of_date(row: dict[str, str], record: Record, now: dict[str, Any]) -> bool:
    """A spreadsheet that was left open during a run saves the old marks over the new."""
    raw, penalty, score = (
        _value(row.get(key)) for key in ("raw_score", "late_submission_penalty", "score")
    )
    if not (isinstance(raw, float) and isinstance(penalty, float)):
        return False
    is_untouched = score == round(max(0.0, raw - penalty), 4)
    return is_untouched and raw in record.earned and raw != now.get("raw_score")


def doubt_about(by_hand: str, most: float | None) -> str:
    """What to say of a score that was typed in."""
    score = _value(by_hand)
    is_odd = most is not None and not (isinstance(score, float) and 0 <= score <= most)
    odd = f", though it is not a number from 0 to {most:g}" if is_odd else ""
    return f"Your score of {by_hand} in {NAME} stands{odd}: blank it to undo."


def own_rows(course: Course, hand_ins: Container[tuple[str, str]]) -> list[dict[str, str]]:
    """The rows that the instructor added, and that no hand-in has taken the place of."""
    return [
        row for row in course.own_rows if (row["student_id"], row["assignment"]) not in hand_ins
    ]


def _value(score: Any) -> float | str:
    text = str(score).replace(",", ".")
    return float(text) if re.fullmatch(r"-?\d+(\.\d*)?", text) else str(score)


def write(course: Course, rows: Rows) -> None:
    writer = csv.DictWriter(text := io.StringIO(), COLUMNS, lineterminator="\n")
    writer.writeheader()
    for (student, lesson), row in sorted(rows.items(), key=lambda each: each[0][::-1]):
        record = course.records[student, lesson]
        record.written = str(record.by_hand or row.get("score", ""))
        if "raw_score" in row:
            record.earned = sorted({*record.earned, row["raw_score"]})
        row = row | {"assignment": lesson, "student_id": student, "score": record.written}
        row["last_name"] = row.get("last_name") or course.name(student)
        writer.writerow({key: _as_text(value) for key, value in row.items()})
    writer.writerows(own_rows(course, rows))
    content = text.getvalue().encode(errors="replace")
    files.write_over(course.folder / NAME, content)
    course.digests[NAME] = digest(content)


def _as_text(value: Any) -> Any:
    """A spreadsheet would take text that begins with one of these signs for a formula."""
    is_text = isinstance(value, str) and isinstance(_value(value), str)
    return f"'{value}" if is_text and re.match(r"\s*[-=+@]", value) else value
