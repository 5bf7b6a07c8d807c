"""class.html: how the class did, with everyone's name, for the instructor alone."""

from collections import defaultdict
from statistics import mode
from urllib.parse import quote

from nimkit.classroom.marking.identity import as_id
from nimkit.classroom.marking.page import bars, bullets, page
from nimkit.classroom.marking.results import SIGNS, Result
from nimkit.classroom.marking.student_work import (
    StudentWork,
    by_exercise,
    by_lesson,
    by_question,
    lesson_heading,
)
from nimkit.classroom.marking.writing import plainly
from nimkit.core.support.prose import count, shorten
from nimkit.drawing.html import Content, Html, tag


def class_page(works: list[StudentWork], notices: list[str]) -> str:
    """The latest lesson comes first, as it is tomorrow's."""
    repairs = [f"{work.student} ({work.lesson}): {each}" for work in works for each in work.repairs]
    top = [bullets(notices) if notices else tag("p", "Nothing: every file was placed and marked.")]
    if repairs:
        top += [tag("details", tag("summary", count(len(repairs), "repair")), bullets(repairs))]
    lessons = [
        [lesson_heading(its), _hardest(its), _grid(its), _writing(its)]
        for its in by_lesson(works).values()
    ]
    eye = tag("section", tag("h2", "Please look at these"), top, class_="eye")
    return page("How the class did", eye, lessons)


def _grid(works: list[StudentWork]) -> Content:
    titles = [column[0][1].title for column in by_exercise(works)]

    def cell(result: Result) -> Html:
        sign = f"{result.score:g}" if result.state == "part" else SIGNS[result.state]
        why = " ".join(result.findings) if result.is_wrong else result.state
        return tag("td", sign, class_=result.state.replace(" ", "-"), title=why)

    def row(work: StudentWork) -> Html:
        link = quote(f"feedback/{work.student}/{work.lesson}/{work.lesson}.html", errors="replace")
        name = tag("a", work.name, href=link) if work.results else work.name
        typed = f"“{work.typed}” " if as_id(work.typed) not in ("", as_id(work.name)) else ""
        who = tag("th", name, " ", tag("small", typed, work.student), scope="row")
        words = "typed score" if work.score else "not marked"
        unmarked = tag("td", words, class_="missing", colspan=len(titles))
        cells = map(cell, work.results) if work.results else unmarked
        return tag("tr", who, cells, tag("td", work.score.removesuffix(".0")))

    head = tag("tr", (tag("th", title, scope="col") for title in ["Student", *titles, "Marks"]))
    key = "✓ right   ✗ wrong   – not attempted   ? not in the notebook".replace(" ", "\u00a0")
    table = tag("table", tag("thead", head), tag("tbody", map(row, works)), class_="grid")
    return [tag("h3", "Every submission ", tag("small", key)), table] if titles else None


def _hardest(works: list[StudentWork]) -> Content:
    parts = []
    columns = [[result for _, result in column] for column in by_exercise(works)]
    for results in sorted(columns, key=lambda results: -sum(each.is_wrong for each in results)):
        if wrong := [each for each in results if each.is_wrong]:
            untried = sum(each.state == "not attempted" for each in results)
            tally = f"{len(wrong)} of {len(results)} wrong"
            tally += f", {untried} not attempted" if untried else ""
            found = _commonest([line for each in wrong for line in each.findings])
            lines: list[Content] = [
                [tag("b", f"{times} × "), shorten(words, 260)] for words, times in found[:3]
            ]
            if rest := sum(times for _, times in found[3:]):
                lines += [tag("small", f"and {count(rest, 'other mistake')}")]
            parts += [
                tag("p", tag("b", results[0].title), " ", tag("small", tally)),
                bullets(lines),
            ]
    return [tag("h3", "What went wrong most"), parts] if parts else None


def _writing(works: list[StudentWork]) -> Content:
    parts: list[Content] = []
    for question, given in by_question(works).items():
        title = "Prediction" if question.is_prediction else "In their own words"
        tally = tag("small", f"{len(given)} of {len(works)} answered")
        parts += [tag("h3", title, " ", tally), tag("p", question.text)]
        if question.is_prediction:
            parts += [bars(_commonest([text for _, text in given]))]
        else:
            parts += [bullets([[text, " ", tag("small", w.name)] for w, text in given], "written")]
    return parts


def _commonest(texts: list[str]) -> list[tuple[str, int]]:
    alike = defaultdict(list)
    for text in sorted(texts):
        alike[plainly(text)].append(text)
    return [(mode(same), len(same)) for same in sorted(alike.values(), key=len, reverse=True)]
