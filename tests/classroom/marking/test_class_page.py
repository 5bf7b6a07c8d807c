"""What the class page counts, and what the projector must not show."""

import pytest

from nimkit.classroom.marking.class_page import StudentWork, class_page
from nimkit.classroom.marking.results import Result

pytestmark = pytest.mark.slow


def saying(text, name, kind):
    if kind == "finding":
        return StudentWork(name, name, "02", "0", [Result("Exercise", 1, "wrong", findings=[text])])
    return StudentWork(name, name, "02", writing={(kind, "Why?"): text})


@pytest.mark.parametrize("kind", ["written", "prediction", "finding"])
def test_the_projector_shows_only_what_three_students_gave(kind):
    given = {"A": "Multiples of 6", "B": "multiples  of 6.", "C": "Multiples of 6"}
    given |= {"D": "pupil.d@example.invalid", "E": "Pupils idea", "F": "Pupils idea"}
    works = [saying(text, name, kind) for name, text in given.items()]
    works += [saying("Signed, Pupil G", "G", kind)] * 3  # one student's three attempts
    projected = class_page(works, [], names=False)
    assert "Multiples of 6" in projected and "pupil" not in projected.lower()
    assert "Pupils idea" in class_page(works, [], names=True)


def test_a_typed_remark_stays_off_the_projector_and_out_of_the_mean():
    right = [Result("Exercise", 8, "right", 8)]
    works = [
        StudentWork("a", "A", "02", score, right, most=8) for score in ("8.0", "2.0", "was ill")
    ]
    projected = class_page(works, [], names=False)
    assert "mean 5.0 of 8" in projected and "was ill" not in projected


def test_every_failed_rule_of_the_homework_is_counted():
    def failing(*rules):
        found = [f"Fails the rule “{rule}”" for rule in rules]
        result = Result("Program", 10, "part", 8, findings=found)
        return StudentWork("a", "A", "homework", results=[result])

    page = class_page([failing("Greets", "Asks"), failing("Asks")], [], names=True)
    assert "2 × </b>Fails the rule “Asks”" in page and "1 × </b>Fails the rule “Greets”" in page
