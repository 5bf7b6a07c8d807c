"""grades.csv: nbgrader's columns, with a blank score for what could not be marked.

A typed score is whatever differs from the one that was last written there.
"""

import shutil
from typing import Any

from nimkit.classroom.marking.course import Course, RegisterEntry, digest
from nimkit.classroom.marking.grades_table import COLUMNS, NAME, Row, read_rows, score_in
from nimkit.classroom.marking.spreadsheet import as_csv, number_in
from nimkit.referee.files import disk

Rows = dict[tuple[str, str], dict[str, Any]]


def keep_changes(course: Course, marked: Rows) -> None:
    """Note each score and row that has been typed into the file, and archive it if it was edited.

    Whatever that undoes is listed until the next edit, since the file may be an old copy.
    """
    if not (path := course.folder / NAME).is_file():
        return
    rows = read_rows(course)
    if digest(path.read_bytes()) != course.digests.get(NAME):
        course.undone = []
        kept = shutil.copy2(path, course.archive("grades"))
        print(f"{NAME} was edited. Its scores and new rows are taken, and a copy is in {kept}.")
    before, course.own_rows, told = _typed_scores(course), [], []
    for row in rows:
        submission, typed = (row["student_id"], row["assignment"]), score_in(row["score"])
        record, who = course.records.get(submission), "{} ({})".format(*submission)
        if not record:
            course.own_rows += [{key: row.get(key, "") for key in COLUMNS}] if typed != "" else []
        elif typed == score_in(record.written) or (not record.written and row.is_untouched):
            raw = number_in(row.get("raw_score", ""))
            if record.earned and raw is not None and raw not in record.earned:
                told += [f"{who}: Your raw_score of {raw:g} is not kept. Type it under score."]
        elif _is_out_of_date(row, record, marked.get(submission, {})):
            told += [
                f"{who}: The row in {NAME} was from an earlier run, so "
                f"its {typed} is not taken. If you want it, type it again under score alone."
            ]
        else:
            record.by_hand = record.written = str(typed)
            if typed == "":  # no old copy would have a blank there, so it is meant
                before.pop(who, None)
    after = _typed_scores(course)
    course.undone += told + [
        f"{who}: {NAME} no longer has your {score}. If an old copy was saved, type it again. "
        "This notice goes when you next edit the file."
        for who, score in before.items()
        if score_in(after.get(who, "")) != score_in(score)
    ]


def _typed_scores(course: Course) -> dict[str, str]:
    scores = {submission: record.by_hand for submission, record in course.records.items()}
    # A row that was added for someone who has since handed in is meant to be removed.
    handed_in = {(its.owner.id, lesson) for (_, lesson), its in course.records.items() if its.owner}
    for row in course.own_rows:
        if (row["student_id"], row["assignment"]) in handed_in:
            continue
        scores[row["student_id"] or row["last_name"], row["assignment"]] = row["score"]
    return {f"{who} ({lesson})": score for (who, lesson), score in scores.items() if score}


def _is_out_of_date(row: Row, record: RegisterEntry, now: dict[str, Any]) -> bool:
    """A spreadsheet that was left open during a run saves the old marks over the new."""
    raw = number_in(row.get("raw_score", ""))
    return row.is_untouched and raw in record.earned[:-1] and raw != now.get("raw_score")


def doubt_about(by_hand: str, most: float) -> str:
    """What to say of a score that was typed in."""
    score, odd = number_in(by_hand), ""
    if score is None:
        odd = ", though it is not a number and so is not in the mean"
    elif most and not 0 <= score <= most:
        odd = f", though it is not a number from 0 to {most:g}"
    return f"Your score of {by_hand} in {NAME} stands{odd}: blank it to undo."


def write(course: Course, rows: Rows) -> None:
    lines = []
    for (student, lesson), row in sorted(rows.items(), key=lambda each: each[0][::-1]):
        record = course.records[student, lesson]
        record.written = str(record.by_hand or row.get("score", ""))
        if "raw_score" in row:
            earlier = [each for each in record.earned if each != row["raw_score"]]
            record.earned = [*earlier, row["raw_score"]]
        row = row | {"assignment": lesson, "student_id": student, "score": record.written}
        row["last_name"] = row.get("last_name") or course.name(student)
        lines.append(row)
    content = as_csv(COLUMNS, lines + course.own_rows)
    disk.write_over(course.folder / NAME, content)
    course.digests[NAME] = digest(content)
