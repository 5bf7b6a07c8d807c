"""class.html: how the class did, for the instructor or, without names, for the projector.

Students sign their words and name each other, so the projector shows only what several gave alike.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import mean, mode
from typing import Any
from urllib.parse import quote

from nimkit.classroom.marking.grades_table import number_in
from nimkit.classroom.marking.page import page
from nimkit.classroom.marking.results import SIGNS, Result
from nimkit.core.support.prose import count, listing, shorten
from nimkit.drawing.html import Content, Html, tag
from nimkit.referee.feedback import LABELS

FEWEST = 3  # students who must give the same text before the projector shows it
Given = list[tuple["StudentWork", str]]  # texts, each with the work that it is from


@dataclass
class StudentWork:
    """One student's work on one lesson."""

    student: str
    name: str
    lesson: str
    score: str = ""
    results: list[Result] = field(default_factory=list)  # none if it has not been marked
    writing: dict[tuple[str, str], str] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    trouble: str = ""
    key: str = ""  # what the register knows them by
    most: float = 0  # the lesson's marks


def class_page(works: list[StudentWork], strays: list[str], *, names: bool) -> str:
    """The latest lesson comes first, as it is tomorrow's. `strays` tell of other files and rows."""
    lessons: dict[str, list[StudentWork]] = defaultdict(list)
    for work in works:
        lessons[work.lesson].append(work)
    sections = [
        _lesson(lesson, its, names)
        for lesson, its in lessons.items()
        if names or any(work.results or work.writing for work in its)
    ]
    return page("How the class did", _for_a_person(works, strays) if names else None, sections)


def needing_a_look(works: list[StudentWork]) -> list[str]:
    """Each doubt once, with everyone whom it concerns; and first, all that has no mark."""
    concerning = defaultdict(list)
    for work in sorted(works, key=lambda work: not work.trouble):
        for doubt in [f"Not marked: {work.trouble}."] if work.trouble else work.doubts:
            concerning[work.lesson, doubt].append(work.student)
    return [
        f"{listing(students, 'and', most=999)} ({lesson}): {doubt}"
        for (lesson, doubt), students in concerning.items()
    ]


def _for_a_person(works: list[StudentWork], strays: list[str]) -> Html:
    doubts = strays + needing_a_look(works)
    repairs = [f"{work.student} ({work.lesson}): {each}" for work in works for each in work.repairs]
    parts = [_list(doubts) if doubts else tag("p", "Nothing: every file was placed and marked.")]
    if repairs:
        parts += [tag("details", tag("summary", count(len(repairs), "repair")), _list(repairs))]
    return tag("section", tag("h2", "Please look at these"), parts, class_="eye")


def _lesson(lesson: str, works: list[StudentWork], names: bool) -> Content:
    marked = [work for work in works if work.results]
    scored = [(work, score) for work in works if (score := number_in(work.score)) is not None]
    tally = count(len(works), "submission")
    if scored:
        tally += f", mean {mean(score for _, score in scored):.1f} of {works[0].most:g}"
    # Ties go by the results, so that the order of the names shows nowhere.
    scored.sort(key=lambda each: (-each[1], [result.state for result in each[0].results]))
    rows = works if names else [work for work, _ in scored]
    grid = _grid(rows, marked[0].results, names) if marked else None
    rest = [grid, _writing(works, names)] if names else [_writing(works, names), grid]
    return [tag("h2", lesson, " ", tag("small", tally)), _hardest(marked, names), rest]


def _grid(works: list[StudentWork], columns: list[Result], names: bool) -> Content:
    def cell(result: Result) -> Html:
        sign = f"{result.score:g}" if result.state == "part" else SIGNS[result.state]
        why = " ".join(result.findings) if names and _is_wrong(result) else result.state
        return tag("td", sign, class_=result.state.replace(" ", "-"), title=why)

    def row(work: StudentWork) -> Html:
        link = quote(f"feedback/{work.student}/{work.lesson}/{work.lesson}.html", errors="replace")
        name = tag("a", work.name, href=link) if work.results else work.name
        who = tag("th", name, " ", tag("small", work.student), scope="row") if names else None
        words = "typed score" if work.score else "not marked"
        unmarked = tag("td", words, class_="missing", colspan=len(columns))
        cells = map(cell, work.results) if work.results else unmarked
        return tag("tr", who, cells, tag("td", work.score.removesuffix(".0")))

    titles = [*(["Student"] if names else []), *(each.title for each in columns), "Marks"]
    head = tag("thead", tag("tr", (tag("th", title, scope="col") for title in titles)))
    key = "✓ right   ✗ wrong   – not attempted   ? not in the notebook"
    table = tag("table", head, tag("tbody", map(row, works)), class_="grid")
    return [tag("h3", "Every submission ", tag("small", key.replace(" ", "\u00a0"))), table]


def _hardest(marked: list[StudentWork], names: bool) -> Content:
    parts = []
    columns = zip(*(work.results for work in marked), strict=True)
    for results in sorted(columns, key=lambda results: -sum(map(_is_wrong, results))):
        wrong = [pair for pair in zip(marked, results, strict=True) if _is_wrong(pair[1])]
        if wrong:
            untried = sum(each.state == "not attempted" for each in results)
            tally = f"{len(wrong)} of {len(results)} wrong"
            tally += f", {untried} not attempted" if untried else ""
            found = [(work, line) for work, result in wrong for line in result.findings]
            common = _grouped(found, names)[:3]
            lines = [[tag("b", f"{times} × "), shorten(words, 260)] for words, times in common]
            lines += _others(len(found), common, "mistake")
            parts += [tag("p", tag("b", results[0].title), " ", tag("small", tally)), _list(lines)]
    return [tag("h3", "What went wrong most"), parts] if parts else None


def _is_wrong(result: Result) -> bool:
    return result.state in ("wrong", "part")


def _writing(works: list[StudentWork], names: bool) -> Content:
    answers: dict[tuple[str, str], Given] = defaultdict(list)
    for work in works:
        for key, text in work.writing.items():
            answers[key].append((work, text))
    parts: list[Content] = []
    for (kind, question), given in sorted(answers.items(), key=lambda each: each[0][0]):
        title = "Prediction" if kind == "prediction" else "In their own words"
        tally = tag("small", f"{len(given)} of {len(works)} answered")
        parts += [tag("h3", title, " ", tally), tag("p", question)]
        common = _grouped(given, names)
        if kind == "prediction":
            parts += [_bars(common, len(given))]
        elif names:
            parts += [_list([[text, " ", tag("small", w.name)] for w, text in given], "written")]
        else:
            lines = [[tag("b", f"{times} × "), text] for text, times in common]
            parts += [_list(lines + _others(len(given), common, "answer"))]
    return parts


def _grouped(given: Given, names: bool) -> list[tuple[str, int]]:
    """Each text that may be shown, with how often it was given, the commonest first."""
    alike: dict[str, Given] = defaultdict(list)
    for work, text in sorted(given, key=lambda each: each[1]):
        plain = " ".join(text.casefold().split()).rstrip(".!")
        alike[LABELS.get(plain, plain)].append((work, text))
    return [
        (mode(text for _, text in same), len(same))
        for same in sorted(alike.values(), key=len, reverse=True)
        if names or _students_among([work for work, _ in same]) >= FEWEST
    ]


def _students_among(works: list[StudentWork]) -> int:
    """Rows that may be one student's count once."""
    names, keys = {each.name for each in works}, {each.key or each.student for each in works}
    return min(len(names), len(keys))


def _others(total: int, shown: list[tuple[str, int]], noun: str) -> list[list[Any]]:
    rest = total - sum(times for _, times in shown)
    words = (
        f"and {count(rest, f'other {noun}')}"
        if shown
        else f"No {FEWEST} students gave the same {noun}."
    )
    return [[tag("small", words)]] if rest else []


def _bars(common: list[tuple[str, int]], total: int) -> Html:
    rest = total - sum(times for _, times in common)
    others = [(tag("small", "other answers" if common else "various answers"), rest)]
    rows = []
    for text, times in [*common, *(others if rest else [])]:
        bar = tag("span", class_="bar", style=f"width:{500 * times / total:.0f}px")
        rows += [tag("tr", tag("td", text), tag("td", bar, str(times)))]
    return tag("table", rows, class_="bars")


def _list(items: Iterable[Content], class_: str | None = None) -> Html:
    return tag("ul", (tag("li", item) for item in items), class_=class_)
