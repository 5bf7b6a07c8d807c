"""What the class page counts, and what the projector must not show."""

import re

import pytest

from nimkit.classroom.marking.class_page import class_page
from nimkit.classroom.marking.projector_page import projector_page
from nimkit.classroom.marking.results import Result
from nimkit.classroom.marking.student_work import StudentWork
from nimkit.classroom.marking.writing import Question

pytestmark = pytest.mark.slow


def saying(question, *texts):
    return [StudentWork("a", "A", "02", writing={question: text}) for text in texts]


def test_the_projector_shows_a_prediction_only_if_it_is_a_number_or_a_choice():
    given = ["Losing.", "lose", "winning", "5,000", "40%", *["losing, says Pupil A"] * 3]
    works = saying(Question("Which?", True, ("winning", "losing")), *given)
    assert re.findall(r"<tr><td>(.*?)</td>.*?(\d+)</td>", projector_page(works)) == [
        ("losing", "2"),
        ("40%", "1"),
        ("5,000", "1"),
        ("winning", "1"),
        ("in their own words", "3"),
    ]
    assert "says Pupil A" in class_page(works, [])


def test_the_projector_shows_no_written_answer():
    works = saying(Question("Why?", False), *["Multiples of 6"] * 9)
    assert "Multiples" in class_page(works, []) and "Multiples" not in projector_page(works)


def test_the_projector_has_counts_and_nobodys_mark():
    right = [Result("Exercise", 8, "right", 8)]
    works = [
        StudentWork("a", "A", "02", score, right, most=8) for score in ("7.75", "2.25", "was ill")
    ]
    projected = projector_page(works)
    assert "mean 5.0 of 8" in projected and "✓\u00a03<" in projected
    assert not any(each.score in projected for each in works)


def test_every_failed_rule_of_the_homework_is_counted():
    def failing(*rules):
        found = [f"Fails the rule “{rule}”" for rule in rules]
        result = Result("Program", 10, "part", 8, findings=found)
        return StudentWork("a", "A", "homework", results=[result])

    page = class_page([failing("Greets", "Asks"), failing("Asks")], [])
    assert "2 × </b>Fails the rule “Asks”" in page and "1 × </b>Fails the rule “Greets”" in page
