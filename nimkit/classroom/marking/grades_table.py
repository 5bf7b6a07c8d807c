"""Read grades.csv as a spreadsheet saved it, or stop if it cannot be read for sure."""

import csv
from typing import NoReturn

from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.spreadsheet import number_in, read_table
from nimkit.core.errors import NimkitError

COLUMNS = (
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
)
NEEDED = ("assignment", "student_id", "score")
NAME = "grades.csv"


class Row(dict[str, str]):
    """One line's cells, by their columns' names."""

    @property
    def is_untouched(self) -> bool:
        """Is the score just what the row's other numbers make it?"""
        raw, score = number_in(self.get("raw_score", "")), number_in(self["score"])
        penalty = number_in(self.get("late_submission_penalty", "")) or 0
        return raw is not None and score == round(max(0, raw - penalty), 4)


def score_in(text: str) -> float | str:
    """A score in a form to compare: its number, or else its words."""
    number = number_in(text)
    return text if number is None else number


def read_rows(course: Course) -> list[Row]:
    """The file's rows. It changes nothing, so `mark` can call it first of all."""
    if not (path := course.folder / NAME).is_file():
        return []

    def stop(cause: str, cure: str) -> NoReturn:
        raise NimkitError(f"{path} is left as it is, because {cause}: {cure}, and mark again.")

    try:
        header, lines = read_table(path.read_bytes(), COLUMNS, NEEDED)
    except csv.Error:
        stop("it has a stray quotation mark, or is not text", "save it again as CSV")
    if not header:
        stop("no line has the headers assignment, student_id and score", "put them back")
    if header.count("score") > 1:
        stop("two columns are headed score", "rename the one that does not count")
    known = {(who.casefold(), what.casefold()): (who, what) for who, what in course.records}
    fewest = min(map(len, lines.values()), default=0)  # every line may end in a comma
    rows: dict[int, Row] = {}
    scores: dict[tuple[str, str], float | str] = {}
    for number, cells in lines.items():
        row = Row(zip(header, cells + [""] * len(header), strict=False))
        submission = row["student_id"], row["assignment"]
        submission = known.get((submission[0].casefold(), submission[1].casefold()), submission)
        row["student_id"], row["assignment"] = submission
        if any(cells[len(header) :]) or len(cells) > max(len(header), fewest):
            stop(f"line {number} has more cells than there are headers", "write 7,5 as 7.5")
        if any(header[len(cells) :]) and row.get("raw_score"):
            stop(f"line {number} has fewer cells than there are headers", "put back its commas")
        score = score_in(row["score"])
        if submission[0] and scores.setdefault(submission, score) != score:
            stop(f"line {number} gives {submission[0]} a second score", "delete one of the rows")
        # `nbgrader export` writes this file too, with no names, and its scores may be stale.
        if not (row.get("last_name") == "" and row.is_untouched):
            rows[number] = row
    missing = [each for each, its in course.records.items() if its.written and each not in scores]
    added = [(row["student_id"], row["assignment"]) for row in course.own_rows]
    for number, row in rows.items():
        submission = row["student_id"], row["assignment"]
        if missing and row.get("raw_score") and submission not in (*course.records, *added):
            stop(
                f"line {number} is for “{submission[0]}” in “{submission[1]}”, which this "
                f"course lacks, while the row of {missing[0][0]} in {missing[0][1]} has gone",
                "put back what the spreadsheet changed, or clear raw_score if you added the row",
            )
    return list(rows.values())
