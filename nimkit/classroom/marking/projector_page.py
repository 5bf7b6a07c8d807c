"""class-no-names.html: counts, in the words of the lesson and its checks.

Students sign their answers and name each other, so nothing that they wrote is shown.
"""

from collections import Counter

from nimkit.classroom.marking.own_words import quotes
from nimkit.classroom.marking.page import bars, bullets, page
from nimkit.classroom.marking.results import SIGNS, Result
from nimkit.classroom.marking.spreadsheet import number_in
from nimkit.classroom.marking.student_work import (
    StudentWork,
    by_exercise,
    by_lesson,
    by_question,
    lesson_heading,
)
from nimkit.core.support.prose import shorten
from nimkit.drawing.html import Content, Html, tag

FEWEST = 3  # students who must share a counterexample, for it to be common
Column = list[tuple[StudentWork, Result]]


def projector_page(works: list[StudentWork]) -> str:
    lessons = [
        [lesson_heading(its), _counts(by_exercise(its)), _mistakes(its), _predictions(its)]
        for its in by_lesson(works).values()
        if any(work.results or work.writing for work in its)
    ]
    return page("How the class did", lessons)


def _counts(columns: list[Column]) -> Content:
    def row(column: Column) -> Html:
        states = Counter(result.state for _, result in column)
        parts = [
            _part(state, states[state], str(states[state])) for state in SIGNS if states[state]
        ]
        return tag("tr", tag("th", column[0][1].title, scope="row"), tag("td", tag("div", parts)))

    words = {"part": "partly right", "missing": "not in the notebook"}
    seen = {result.state for column in columns for _, result in column}
    key = [_part(state, 0, words.get(state, state)) for state in SIGNS if state in seen]
    last = tag("tr", tag("td"), tag("td", tag("div", key, class_="key")))
    return tag("table", map(row, columns), last, class_="counts") if columns else None


def _part(state: str, width: int, words: str) -> Html:
    label = f"{SIGNS[state]}\u00a0{words}"
    return tag("span", label, class_=state.replace(" ", "-"), style=f"flex-grow:{width}")


def _mistakes(works: list[StudentWork]) -> Content:
    parts = []
    for column in by_exercise(works):
        found = Counter(
            line
            for work, result in column
            for line in result.findings
            if result.is_wrong and not quotes(line, work.own_words)
        )
        lines = [
            [tag("b", f"{times} × "), shorten(line, 260)]
            for line, times in found.most_common(3)
            if times >= FEWEST
        ]
        parts += [tag("p", tag("b", column[0][1].title)), bullets(lines)] if lines else []
    return [tag("h3", "Common mistakes"), parts] if parts else None


def _predictions(works: list[StudentWork]) -> Content:
    parts: list[Content] = []
    for question, given in by_question(works).items():
        if question.is_prediction:
            counts = Counter(question.choice(text) or _number(text) for _, text in given)
            others = counts.pop("", 0)
            shown = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
            tally = tag("small", f"{len(given)} of {len(works)} answered")
            parts += [tag("h3", "Prediction ", tally), tag("p", question.text)]
            parts += [bars(shown + ([("in their own words", others)] if others else []))]
    return parts


def _number(text: str) -> str:
    """It is shown as it was typed, since 5,000 may be five or five thousand."""
    return text if number_in(text.replace(",", "").removesuffix("%").strip()) is not None else ""
