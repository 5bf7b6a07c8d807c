"""Read from a marked notebook how each exercise went, and what the student wrote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from nbgrader.utils import determine_grade

from nimkit.classroom.notebooks.cells import (
    Cell,
    Notebook,
    defines,
    errors_in,
    grade_id,
    marks_of,
    role,
    typed_for,
)
from nimkit.classroom.notebooks.outputs import record_in, shown
from nimkit.classroom.notebooks.solved import WRITE_HERE, Exercise
from nimkit.drawing.html import Html, card, paragraph

SIGNS = {"right": "✓", "part": "◐", "wrong": "✗", "not attempted": "–", "missing": "?"}


@dataclass(frozen=True)
class Result:
    """One exercise of one student."""

    title: str
    points: float
    state: str = "missing"  # a key of SIGNS, or "written"
    score: float = 0
    by_hand: bool = False
    words: str = "It is not in the notebook that was handed in, so it could not be marked."
    html: Html | None = None  # the check's own words and pictures
    code: str = ""
    comment: str = ""
    findings: Sequence[str] = ()  # for the class page
    unsure: Sequence[str] = ()  # the homework's rules that a person must read


def results_of(notebook: Notebook, exercises: list[Exercise]) -> list[Result]:
    """The notebook has been run, and has its marks in its metadata."""
    return [_result(exercise, notebook.cells) for exercise in exercises]


def _result(exercise: Exercise, cells: list[Cell]) -> Result:
    labelled = {grade_id(cell): cell for cell in cells}
    check = labelled.get(grade_id(exercise.check))
    answer = exercise.answer and labelled.get(grade_id(exercise.answer))
    points = marks_of(exercise.check)["points"]
    if not check:
        return Result(exercise.title, points)
    score, words, record = marks_of(check)["score"], shown(check), record_in(check)
    found = [f"Fails the rule “{rule}”." for rule in record.failed_rules] or [record.counterexample]
    pages = [
        each.data["text/html"] for each in check.outputs if "text/html" in each.get("data", ())
    ]
    html = Html(pages[-1]) if pages else None
    # An error in the answer's own cell is the cause of whatever the check then found.
    marked = _marked_code(exercise, answer, list(takewhile(lambda cell: cell is not check, cells)))
    errors = [
        error
        for cell in (*marked, check)
        for error in errors_in(cell)
        if not error.startswith(("AssertionError", "NotImplementedError"))
    ]
    if score < points and errors:
        fault = re.sub(r"\(\d+\.py, ", "(", errors[0][:300])
        words, html = f"{fault}\n{words}", Html(card(paragraph(fault), tone="bad") + (html or ""))
        found = [fault.partition("\n")[0]]
    elif not words:
        words = "Right." if score >= points else "Not yet. A hidden test failed."
    state = "right" if score >= points else "part" if score else "wrong"
    if not score and not errors and record.verdict == "not attempted":
        state = "not attempted"
    by_hand = score != determine_grade(check)[0]
    code, comment = "\n\n".join(cell.source for cell in marked), _comment_on(answer)
    found = found if any(found) else ["A hidden test failed."]
    told = words, html, code, comment, found, record.unsure_rules
    return Result(exercise.title, points, state, score, by_hand, *told)


def _marked_code(exercise: Exercise, answer: Cell, above: list[Cell]) -> list[Cell]:
    """The cells that gave the check its answers: for each, the last that set it without an error,
    and any later one that changed it or tried to.
    """
    names = defines(exercise.answer) if exercise.answer else []
    names = [name for name in names if name in re.findall(r"\w+", exercise.check.source)] or names
    marked = set()
    for name in names:
        changes = rf"(?m)^[ \t]*{name} *(\[.*\] *=|\.\w+ *[(=]|[-+*/%|&]+=)"
        for at, cell in reversed(list(enumerate(above))):
            if name in defines(cell) or (
                cell.cell_type == "code" and re.search(changes, cell.source)
            ):
                marked.add(at)
                if name in defines(cell) and not errors_in(cell):
                    break
    return [above[at] for at in sorted(marked)] or ([answer] if answer else [])


def _comment_on(cell: Cell) -> str:
    comment = marks_of(cell).get("comment") if cell else ""
    return "" if comment in (None, "No response.") else str(comment)


def written_results(notebook: Notebook) -> list[Result]:
    """Each written answer that the instructor has commented on, or given marks."""
    return [
        Result(
            "Written answer",
            marks_of(cell).get("points") or 0,
            "written",
            marks_of(cell).get("score") or 0,
            code=re.sub(r"\*\*|\n\n+$", "", cell.source),
            comment=_comment_on(cell),
        )
        for cell in notebook.cells
        if role(cell) == "written" and (_comment_on(cell) or marks_of(cell).get("score"))
    ]


def writing_in(notebook: Notebook, blank: Notebook) -> dict[tuple[str, str], str]:
    """What was typed for each ("prediction" or "written", question) of the lesson."""
    questions = {grade_id(cell): cell for cell in blank.cells if role(cell) == "written"}
    prose = {cell.source for cell in blank.cells if cell.cell_type == "markdown" and not role(cell)}
    found, asked, question = {}, "", None
    for cell in notebook.cells:
        if cell.source in prose:
            asked, question = cell.source, None
        for typed in filter(None, typed_for("prediction", cell)):
            found["prediction", _plain(asked.strip().rpartition("\n\n")[2])] = typed[:200]
        question = questions.get(grade_id(cell), question)
        if question and cell.cell_type != "code":  # an answer may go on in cells of its own
            typed = cell.source
            for line in question.source.splitlines():
                typed = typed.replace(line, "") if line else typed
            key = "written", _plain(question.source.replace(WRITE_HERE, ""))
            found[key] = f"{found.get(key, '')}\n{typed.replace('YOUR ANSWER HERE', '')}".strip()
    return {key: text[:2_000] for key, text in found.items() if text}


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]|^#+", "", markdown).split())
