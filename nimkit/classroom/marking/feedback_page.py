"""The page that a student gets back. Courses' settings name `Exporter`, so it must stay here."""

from typing import Any

import nbconvert

from nimkit.classroom.marking.page import page
from nimkit.classroom.marking.results import SIGNS, Result, results_of
from nimkit.classroom.solved import exercises_in
from nimkit.support.html import Html, card, paragraph, tag


def feedback_page(name: str, lesson: str, results: list[Result], score: Any) -> str:
    """Each exercise by name, with the student's answer and what its check made of it."""
    most, total = sum(each.points for each in results), sum(each.score for each in results)
    shown = f"{score:g}" if isinstance(score, int | float) else score.removesuffix(".0")
    changed = "" if shown == f"{total:g}" else " Your instructor set this total."
    summary = tag("p", name, ": ", tag("b", f"{shown} of {most:g} marks."), changed)
    return page(f"Feedback on {lesson}", summary, map(_section, results))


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
        tag("p", tag("b", "Your instructor says: "), result.comment) if result.comment else None,
        told,
        answer if result.code and not untried else None,
    )


class Exporter(nbconvert.Exporter):
    """Makes `nbgrader generate_feedback` write the same page."""

    def from_notebook_node(self, nb: Any, resources: Any = None, **options: Any) -> Any:
        notebook, resources = super().from_notebook_node(nb, resources, **options)
        about, results = resources["nbgrader"], results_of(notebook, exercises_in(notebook))
        resources["output_extension"] = ".html"
        return feedback_page(
            about["student"], about["notebook"], results, about["score"]
        ), resources
