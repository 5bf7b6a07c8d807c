"""What a student gets back. Courses' settings name `Exporter`, so it must stay here."""

from copy import deepcopy
from math import isclose
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbconvert

from nimkit.classroom.marking.course import Course
from nimkit.classroom.marking.page import page
from nimkit.classroom.marking.results import SIGNS, Result, error_words, results_of, written_results
from nimkit.classroom.marking.spreadsheet import number_in
from nimkit.classroom.notebooks.cells import Cell, Notebook, as_bytes, errors_in
from nimkit.classroom.notebooks.solved import HIDDEN_TESTS
from nimkit.drawing.html import Content, Html, card, paragraph, tag


def feedback_page(
    name: str, lesson: str, results: list[Result], score: str, most: float, beside: str = ""
) -> str:
    """Each exercise by name, with the student's cells and what its check made of them."""
    number, total = number_in(score), sum(each.score for each in results)
    shown = f"{score}." if number is None else f"{number:g} of {most:g} marks."
    is_the_sum = results and number is not None and isclose(number, total, abs_tol=0.001)
    changed = "" if is_the_sum else " Your instructor set this total."
    summary = [tag("p", name, ": ", tag("b", shown), changed)]
    if beside:
        link = tag("a", beside, href=quote(beside))
        summary += [tag("p", "Your whole notebook, as it ran, is ", link, ". Open it in Jupyter.")]
    sections = (_written(each) if each.state == "written" else _section(each) for each in results)
    return page(f"Feedback on {lesson}", summary, sections)


def as_it_ran(notebook: Notebook) -> bytes:
    """The marked notebook, without the hidden tests and the errors that quote them."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code" and HIDDEN_TESTS.search(cell.source):
            cell.source = HIDDEN_TESTS.sub("", cell.source).rstrip()
            cell.outputs = [each for each in cell.outputs if each.output_type == "display_data"]
    return as_bytes(notebook)


def _written(result: Result) -> Html:
    words = f"{result.score:g} of {result.points:g}"
    mark = tag("span", words, class_="mark not-attempted") if result.score or result.points else ""
    return tag("section", tag("h2", result.title, mark), map(_cell, result.cells), _comment(result))


def _comment(result: Result) -> Html | None:
    lead = tag("b", "Your instructor says: ")
    return tag("p", lead, result.comment, class_="comment") if result.comment else None


def _section(result: Result) -> Html:
    words = f"{SIGNS[result.state]} {result.score:g} of {result.points:g}"
    mark = tag("span", words, class_=f"mark {result.state.replace(' ', '-')}")
    told: list[Content] = [card(paragraph(result.fault), tone="bad") if result.fault else None]
    if result.state == "not attempted":
        told += [card(paragraph("Not attempted."))]
    elif result.words or not result.fault:
        told += [result.html or card(paragraph(result.words or "Right."))]
    title = tag("summary", "The cells that you changed or added")
    return tag(
        "section",
        tag("h2", result.title, mark),
        tag("p", "Your instructor set this mark.") if result.by_hand else None,
        _comment(result),
        told,
        tag("details", title, map(_cell, result.cells), open=True) if result.cells else None,
    )


def _cell(cell: Cell) -> Content:
    errors = map(error_words, errors_in(cell))
    text = cell.source if cell.cell_type == "code" else cell.source.replace("**", "")
    return [tag("pre", text.strip("\n")), (tag("pre", each, class_="wrong") for each in errors)]


class Exporter(nbconvert.Exporter):
    """Makes `nbgrader generate_feedback` write the same page."""

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        notebook, resources = super().from_notebook_node(nb, resources, **options)
        about, resources["output_extension"] = resources["nbgrader"], ".html"
        course = Course(Path(resources["metadata"]["path"]).resolve().parents[2])
        lesson = course.lesson(about["notebook"])
        results = results_of(notebook, lesson) + written_results(notebook, lesson) if lesson else []
        marks = f"{about['score']:g}", about["max_score"]
        return feedback_page(about["student"], about["notebook"], results, *marks), resources
