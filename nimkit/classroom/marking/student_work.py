"""What the pages and upload.csv are made from."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import mean

from nimkit.classroom.marking.results import Result
from nimkit.classroom.marking.spreadsheet import number_in
from nimkit.classroom.marking.writing import Question
from nimkit.core.support.prose import count
from nimkit.drawing.html import Html, tag


@dataclass
class StudentWork:
    """One student's work on one lesson."""

    student: str
    name: str
    lesson: str
    score: str = ""
    results: list[Result] = field(default_factory=list)  # none if it has not been marked
    writing: dict[Question, str] = field(default_factory=dict)
    most: float = 0  # the lesson's marks
    typed: str = ""  # the name in the notebook
    own_words: set[str] = field(default_factory=set)  # what it holds, and the lesson does not
    repairs: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    trouble: str = ""


def by_lesson(works: list[StudentWork]) -> dict[str, list[StudentWork]]:
    lessons = defaultdict(list)
    for work in works:
        lessons[work.lesson].append(work)
    return lessons


def by_exercise(works: list[StudentWork]) -> list[list[tuple[StudentWork, Result]]]:
    """For each exercise of a lesson, each result with the work that it is from."""
    rows = [[(work, result) for result in work.results] for work in works if work.results]
    return [list(column) for column in zip(*rows, strict=True)]


def by_question(works: list[StudentWork]) -> dict[Question, list[tuple[StudentWork, str]]]:
    answers = defaultdict(list)
    for work in works:
        for question, text in work.writing.items():
            answers[question].append((work, text))
    return answers


def lesson_heading(works: list[StudentWork]) -> Html:
    scores = [score for work in works if (score := number_in(work.score)) is not None]
    tally = count(len(works), "submission")
    tally += f", mean {mean(scores):.1f} of {works[0].most:g}" if scores else ""
    return tag("h2", works[0].lesson, " ", tag("small", tally))
