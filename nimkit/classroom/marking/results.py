"""Read from a marked notebook how each exercise went."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nbgrader.utils import determine_grade

from nimkit.classroom.marking.own_cells import UNTOUCHED, own_cells
from nimkit.classroom.notebooks.cells import Cell, Notebook, errors_in, grade_id, marks_of, role
from nimkit.classroom.notebooks.outputs import record_in, shown
from nimkit.classroom.notebooks.solved import Exercise, Lesson
from nimkit.drawing.html import Html
from nimkit.referee.record import PASSING

SIGNS = {"right": "✓", "part": "◐", "wrong": "✗", "not attempted": "–", "missing": "?"}
HIDDEN = "A hidden test failed."


@dataclass
class Result:
    """One exercise of one student."""

    title: str
    points: float
    state: str = "missing"  # a key of SIGNS, or "written"
    score: float = 0
    by_hand: bool = False
    fault: str = ""  # what cost the marks, if the check's own words do not say
    words: str = ""  # the check's
    html: Html | None = None  # the same, with its pictures
    cells: Sequence[Cell] = ()  # the student's own
    comment: str = ""
    findings: Sequence[str] = ()  # for the class page
    unsure: Sequence[str] = ()  # the homework's rules that a person must read

    @property
    def is_wrong(self) -> bool:
        return self.state in ("wrong", "part")


def results_of(notebook: Notebook, lesson: Lesson) -> list[Result]:
    """The notebook has been run, and has its marks in its metadata."""
    return [_result(exercise, notebook, lesson) for exercise in lesson.exercises]


def _result(exercise: Exercise, notebook: Notebook, lesson: Lesson) -> Result:
    labelled = {grade_id(cell): cell for cell in notebook.cells}
    result = Result(exercise.title, marks_of(exercise.check)["points"])
    if not (check := labelled.get(grade_id(exercise.check))):
        result.fault = "It is not in the notebook that was handed in, so it could not be marked."
        return result
    answer, record = exercise.answer and labelled.get(grade_id(exercise.answer)), record_in(check)
    result.score, earned = marks_of(check)["score"], determine_grade(check)[0]
    result.by_hand, result.comment = result.score != earned, _comment_on(answer)
    result.cells, result.unsure = own_cells(exercise, notebook, lesson.blank), record.unsure_rules
    result.words = shown(check)
    for output in check.outputs:
        if "text/html" in output.get("data", ()):
            result.html = Html(output.data["text/html"])
    # An error in the answer's own cell is the cause of whatever the check then found.
    errors = [*(errors_in(answer) if answer else ()), *errors_in(check)]
    crashes = [error for error in errors if not error.startswith(("AssertionError", UNTOUCHED))]
    is_untried = record.verdict == "not attempted" or any(UNTOUCHED in each for each in errors[-1:])
    if errors_in(check) and (
        record.verdict in PASSING or not (result.words or crashes or is_untried)
    ):
        result.fault = HIDDEN + ("\nIt must pass as well as this check:" if result.words else "")
    elif earned < result.points and crashes:
        result.fault = error_words(crashes[0])
    rules = [f"Fails the rule “{rule}”." for rule in record.failed_rules]
    result.findings = result.fault.splitlines()[:1] or rules or [record.counterexample or HIDDEN]
    if result.score:
        result.state = "right" if result.score >= result.points else "part"
    elif not result.points and not errors_in(check):
        result.state = "right"
    else:
        result.state = "not attempted" if is_untried and not result.fault else "wrong"
    return result


def error_words(error: str) -> str:
    """The start of an error, without the kernel's made-up name for the cell's file."""
    return re.sub(r"\(\d+\.py, ", "(", error[:300])


def _comment_on(cell: Cell) -> str:
    comment = marks_of(cell).get("comment") if cell else ""
    return "" if comment in (None, "No response.") else str(comment)


def written_results(notebook: Notebook, lesson: Lesson) -> list[Result]:
    """Each written answer with a comment or a mark, and what else follows the last check."""
    results = [
        Result(
            "Written answer",
            marks_of(cell).get("points") or 0,
            "written",
            marks_of(cell).get("score") or 0,
            cells=[cell],
            comment=_comment_on(cell),
        )
        for cell in notebook.cells
        if role(cell) == "written" and (_comment_on(cell) or marks_of(cell).get("score"))
    ]
    shown_above = [each.cells[0] for each in results]
    rest = [cell for cell in own_cells(None, notebook, lesson.blank) if cell not in shown_above]
    return results + ([Result("After the last exercise", 0, "written", cells=rest)] if rest else [])
