"""What the class page counts, and what the projector must not show."""

import pytest

from nimkit.classroom.marking.anonymity import NameHider
from nimkit.classroom.marking.class_page import Work, class_page
from nimkit.classroom.marking.results import Result

NAMES = [
    "Zoë O'Example",
    "Stúdent Núm-Two",
    "exemplarnadia",
    "学生 甲",
    "Will Sample",
    "theronx",
    "Bjørn",
]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("With Zoe and STUDENT Num.", "With … and … …."),
        ("Zoe\u0308 O’Example's idea", "… …'s idea"),
        ("Nadia Exemplar: 0, 6, 12", "… …: 0, 6, 12"),
        ("The loser is Will, say bjorn and theron", "The loser is …, say … and …"),
        ("我是学生甲", "我是……"),
        ("I'm sure it will lose - zoe", "I'm sure it will lose - …"),
    ],
)
def test_names_are_hidden_however_they_are_typed(text, shown):
    assert NameHider(NAMES).hide(text, author=NAMES[0]) == shown


def test_a_classmate_is_hidden_who_handed_in_only_another_lesson():
    thanks = Work("a", "Pupil A", "02", writing={("written", "Why?"): "Sample helped me"})
    assert "… helped me" in class_page([thanks, Work("b", "Sample B", "01")], [], names=False)


def test_the_projector_shows_no_name_from_a_check_or_from_canvas():
    words = "NameError: name 'Nickname' is not defined"
    crash = Result("Exercise", 1, "wrong", words=words, findings=[words])
    signed = {("written", "Why?"): "By Fullname"}
    work = Work("a", "Nickname", "02", "0", [crash], signed, platform_name="pupilfullname")
    page = class_page([work], [], names=False)
    assert "NameError" in page and "Nickname" not in page and "Fullname" not in page


def test_every_failed_rule_of_the_homework_is_counted():
    def failing(*rules):
        found = [f"Fails the rule “{rule}”" for rule in rules]
        result = Result("Program", 10, "part", 8, findings=found)
        return Work("a", "A", "homework", results=[result])

    page = class_page([failing("Greets", "Asks"), failing("Asks")], [], names=True)
    assert "2 × </b>Fails the rule “Asks”" in page and "1 × </b>Fails the rule “Greets”" in page
