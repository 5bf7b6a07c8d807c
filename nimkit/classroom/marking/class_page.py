"""class.html: how the class did, for the instructor or, without names, for the projector."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from statistics import mode
from urllib.parse import quote

from nimkit.classroom.marking.anonymity import NameHider
from nimkit.classroom.marking.page import page
from nimkit.classroom.marking.results import SIGNS, Result
from nimkit.referee.feedback import LABELS
from nimkit.support.html import Content, Html, tag
from nimkit.support.prose import count, listing, shorten


@dataclass
class Work:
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
    platform_name: str = ""  # what Canvas or Moodle calls them


def class_page(works: list[Work], strays: list[str], *, names: bool) -> str:
    """The latest lesson comes first, as it is tomorrow's. `strays` tell of what is no hand-in."""
    lessons: dict[str, list[Work]] = defaultdict(list)
    for work in works:
        lessons[work.lesson].append(work)
    if not names:
        hider = NameHider([name for work in works for name in (work.name, work.platform_name)])
        lessons = {lesson: _anonymous(its, hider) for lesson, its in lessons.items()}
    sections = [_lesson(lesson, its, names) for lesson, its in lessons.items()]
    return page("How the class did", _for_a_person(works, strays) if names else None, sections)


def needing_an_eye(works: list[Work]) -> list[str]:
    """Each doubt once, with everyone whom it concerns; and first, all that has no mark."""
    concerning = defaultdict(list)
    for work in sorted(works, key=lambda work: not work.trouble):
        for doubt in [f"Not marked: {work.trouble}."] if work.trouble else work.doubts:
            concerning[work.lesson, doubt].append(work.student)
    return [
        f"{listing(students, 'and', most=999)} ({lesson}): {doubt}"
        for (lesson, doubt), students in concerning.items()
    ]


def _for_a_person(works: list[Work], strays: list[str]) -> Html:
    doubts = strays + needing_an_eye(works)
    repairs = [f"{work.student} ({work.lesson}): {each}" for work in works for each in work.repairs]
    parts = [_list(doubts) if doubts else tag("p", "Nothing: every file was placed and marked.")]
    if repairs:
        parts += [tag("details", tag("summary", count(len(repairs), "repair")), _list(repairs))]
    return tag("section", tag("h2", "For a person's eye"), parts, class_="eye")


def _lesson(lesson: str, works: list[Work], names: bool) -> Content:
    marked = [work for work in works if work.results]
    mean = sum(each.score for work in marked for each in work.results) / max(len(marked), 1)
    most = sum(each.points for work in marked[:1] for each in work.results)
    tally = count(len(works), "hand-in") + (f", mean {mean:.1f} of {most:g}" if marked else "")
    if not names:
        marked.sort(key=lambda work: -sum(each.score for each in work.results))
    grid = _grid(works if names else marked, marked[0].results, names) if marked else None
    rest = [grid, _writing(works)] if names else [_writing(works), grid]
    return [tag("h2", lesson, " ", tag("small", tally)), _hardest(marked), rest]


def _anonymous(works: list[Work], hider: NameHider) -> list[Work]:
    """The same without names, in another order."""

    def hidden(work: Work) -> Work:
        results = [
            replace(each, findings=[*map(hider.hide, each.findings)]) for each in work.results
        ]
        writing = {key: hider.hide(text, work.name) for key, text in work.writing.items()}
        return Work("", "", work.lesson, work.score, results, writing)

    return sorted(map(hidden, works), key=lambda work: repr(work.writing))


def _grid(works: list[Work], columns: list[Result], names: bool) -> Content:
    def cell(result: Result) -> Html:
        sign = f"{result.score:g}" if result.state == "part" else SIGNS[result.state]
        why = " ".join(result.findings) if result.state in ("wrong", "part") else result.state
        return tag("td", sign, class_=result.state.replace(" ", "-"), title=why)

    def row(work: Work) -> Html:
        link = quote(f"feedback/{work.student}/{work.lesson}/{work.lesson}.html", errors="replace")
        name = tag("a", work.name, href=link) if work.results else work.name
        who = tag("th", name, " ", tag("small", work.student), scope="row") if names else None
        unmarked = tag("td", "not marked", class_="missing", colspan=len(columns))
        cells = map(cell, work.results) if work.results else unmarked
        return tag("tr", who, cells, tag("td", work.score.removesuffix(".0")))

    titles = [*(["Student"] if names else []), *(each.title for each in columns), "Marks"]
    head = tag("thead", tag("tr", (tag("th", title, scope="col") for title in titles)))
    key = "✓ right   ✗ wrong   – not attempted   ? not in the notebook"
    table = tag("table", head, tag("tbody", map(row, works)), class_="grid")
    return [tag("h3", "Every hand-in ", tag("small", key.replace(" ", "\u00a0"))), table]


def _hardest(marked: list[Work]) -> Content:
    parts = []
    columns = zip(*(work.results for work in marked), strict=True)
    for results in sorted(columns, key=lambda results: -len(_wrong(results))):
        if wrong := _wrong(results):
            untried = sum(each.state == "not attempted" for each in results)
            tally = f"{len(wrong)} of {len(results)} wrong"
            tally += f", {untried} not attempted" if untried else ""
            kinds = Counter(sorted(line for each in wrong for line in each.findings))
            common = kinds.most_common(3)
            lines = [[tag("b", f"{times} × "), shorten(words, 260)] for words, times in common]
            if rest := len(kinds) - len(common):
                lines += [[tag("small", f"and {count(rest, 'other kind')} of mistake")]]
            parts += [tag("p", tag("b", results[0].title), " ", tag("small", tally)), _list(lines)]
    return [tag("h3", "What went wrong most"), parts] if parts else None


def _wrong(results: Iterable[Result]) -> list[Result]:
    return [each for each in results if each.state in ("wrong", "part")]


def _writing(works: list[Work]) -> Content:
    answers = defaultdict(list)
    for work in works:
        for key, text in work.writing.items():
            answers[key].append((work.name, text))
    parts: list[Content] = []
    for (kind, question), given in sorted(answers.items(), key=lambda each: each[0][0]):
        title = "Prediction" if kind == "prediction" else "In their own words"
        parts += [
            tag("h3", title, " ", tag("small", f"{len(given)} of {len(works)} answered")),
            tag("p", question),
        ]
        if kind == "prediction":
            parts += [_bars([text for _, text in given])]
        else:
            parts += [_list([[text, " ", tag("small", name)] for name, text in given], "written")]
    return parts


def _bars(typed: list[str]) -> Html:
    alike: dict[str, list[str]] = defaultdict(list)
    for text in typed:
        text = " ".join(text.casefold().split()).rstrip(".!")
        alike[LABELS.get(text, text)].append(text)
    rows = []
    for same in sorted(alike.values(), key=len, reverse=True):
        bar = tag("span", class_="bar", style=f"width:{500 * len(same) / len(typed):.0f}px")
        rows += [tag("tr", tag("td", mode(same)), tag("td", bar, str(len(same))))]
    return tag("table", rows, class_="bars")


def _list(items: Iterable[Content], class_: str | None = None) -> Html:
    return tag("ul", (tag("li", item) for item in items), class_=class_)
