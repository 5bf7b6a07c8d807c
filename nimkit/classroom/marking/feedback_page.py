"""The page that a student gets back. Courses' settings name `Exporter`, so it must stay here."""

from math import isclose
from typing import Any

import nbconvert

from nimkit.classroom.marking.grades_table import number_in
from nimkit.classroom.marking.page import page
from nimkit.classroom.marking.results import SIGNS, Result, results_of, written_results
from nimkit.classroom.notebooks.solved import exercises_in
from nimkit.drawing.html import Html, card, paragraph, tag


def feedback_page(name: str, lesson: str, results: list[Result], score: str, most: float) -> str:
    """Each exercise by name, with the student's answer and what its check made of it."""
    number, total = number_in(score), sum(each.score for each in results)
    shown = f"{score}." if number is None else f"{number:g} of {most:g} marks."
    is_the_sum = results and number is not None and isclose(number, total, abs_tol=0.001)
    changed = "" if is_the_sum else " Your instructor set this total."
    summary = tag("p", name, ": ", tag("b", shown), changed)
    sections = (_written(each) if each.state == "written" else _section(each) for each in results)
    return page(f"Feedback on {lesson}", summary, sections)


def _written(result: Result) -> Html:
    words = f"{result.score:g} of {result.points:g}"
    mark = tag("span", words, class_="mark not-attempted") if result.score or result.points else ""
    return tag("section", tag("h2", result.title, mark), tag("pre", result.code), _comment(result))


def _comment(result: Result) -> Html | None:
    lead = tag("b", "Your instructor says: ")
    return tag("p", lead, result.comment, class_="comment") if result.comment else None


def _section(result: Result) -> Html:
    words = f"{SIGNS[result.state]} {result.score:g} of {result.points:g}"
    mark = tag("span", words, class_=f"mark {result.state.replace(' ', '-')}")
    untried = "Not attempted." if result.state == "not attempted" else ""
    told = result.html if result.html and not untried else card(paragraph(untried or result.words))
    answer = tag("details", tag("summary", "Your answer"), tag("pre", result.code), open=True)
    return tag(
        "section",
        tag("h2", result.title, mark),
        tag("p", "Your instructor set this mark.") if result.by_hand else None,
        _comment(result),
        told,
        answer if result.code and not untried else None,
    )


class Exporter(nbconvert.Exporter):
    """Makes `nbgrader generate_feedback` write the same page."""

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        notebook, resources = super().from_notebook_node(nb, resources, **options)
        results = results_of(notebook, exercises_in(notebook)) + written_results(notebook)
        about, resources["output_extension"] = resources["nbgrader"], ".html"
        marks = f"{about['score']:g}", about["max_score"]
        return feedback_page(about["student"], about["notebook"], results, *marks), resources
