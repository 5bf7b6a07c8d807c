"""`nimkit mark --class-list`, on a stored course, so that nothing need be run."""

import re
from pathlib import Path

import pytest

from nimkit.classroom.marking.class_list import read_class_list
from nimkit.commands.main import main
from tests.classroom.marking.submissions import zipped
from tests.commands.courses import grades, stored, unpack, words

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("home")]
OLD = stored("cd19ace")  # Canvas's 7 has 8 marks, its 8 has two rows, and Moodle's 111 has 0
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (31),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,20.00,(read only)
"Á, Student",7,0070,sa,One,17.00,85.00
"B, Student",8,0080,sb,One,,
"=E, Student",9,0090,se,"One, Two",3.00,15.00
"C, Student",111,1110,sc,Two,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)",Feedback comments
"Participant 111","Stúdent C",Submitted,,8.00,-,Old words
"Participant 7","Student G","No submission",5.00,8.00,"Monday, 2 March 2026, 10:00 AM",
"""


@pytest.fixture(autouse=True)
def marked(home):
    unpack(OLD)
    zipped("class.zip", {name: it for name, it in OLD["downloads"].items() if "aa_bb" not in name})


def upload(export=None):
    if export:
        Path("export.csv").write_text(export, encoding="utf-8")
    assert main(["mark", "class.zip", *(["--class-list", "export.csv"] if export else [])]) == 0
    return Path("course/upload.csv").read_text(encoding="utf-8")


def type_scores(added="", **scores):
    text = Path("course/grades.csv").read_text(encoding="utf-8")
    for student, score in scores.items():
        line = rf"(?m)(,{student.replace('_', '-')},.*,)[^,]*(,[^,]*)$"
        text = re.sub(line, rf"\g<1>{score}\2", text)
    Path("course/grades.csv").write_text(text + added, encoding="utf-8")


def test_canvas_gets_the_lessons_column_and_no_other():
    assert upload(CANVAS) == (
        "Student,ID,SIS User ID,SIS Login ID,Section,quiz\n"
        "Points Possible,,,,,8\n"
        '"Á, Student",7,0070,sa,One,8\n'
        '"B, Student",8,0080,sb,One,\n'
        '"\'=E, Student",9,0090,se,"One, Two",\n'
        '"C, Student",111,1110,sc,Two,\n'
    )
    assert grades(column="last_name")["student-a-7"] == "Á, Student"
    page = words("class.html")
    assert "handed in nothing, or no notebook: =E, Student (id 9); C, Student (id 111)." in page
    assert "so not in upload.csv: aa-bb-cc-cc; pupil-a; pupil-b; student-c-111; student-d" in page
    assert "student-b-8 and stuudent-bee-8 (quiz): Left blank" in page
    assert "Student" not in words("class-no-names.html")


def test_typed_scores_go_in_and_the_list_is_remembered():
    upload(CANVAS)
    added = "quiz,,,9,,,,,,ex,\nquiz,,,111,,,,,,ill,\n"
    type_scores(added, student_a_7='"6,5"', stuudent_bee_8=8)
    assert [line.split(",")[-1] for line in upload().splitlines()[2:]] == ["6.5", "8", "EX", ""]
    page = words("class.html")
    assert "handed in nothing" not in page and "“ill” is not a number" in page
    assert "On the class list, id 111 is C, Student." in page


def test_a_column_that_canvas_has_already_keeps_its_id_and_its_points():
    lines = upload(CANVAS.replace("Essay", "quiz")).splitlines()
    assert lines[0].endswith("Section,quiz (31)") and lines[1] == "Points Possible,,,,,"
    page = words("class.html")
    assert "Á, Student (id 7): 17.00 by 8; =E, Student (id 9): 3.00 by a blank" in page
    assert "out of 8, but Canvas has it out of 20" in page


def test_moodle_gets_its_worksheet_without_the_comments():
    assert upload(MOODLE) == (
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\n"
        "Participant 111,Stúdent C,0,8.00,-\n"
        'Participant 7,Student G,,8.00,"Monday, 2 March 2026, 10:00 AM"\n'
    )
    assert "no notebook: Student G (id 7)." in (page := words("class.html"))
    assert "will replace" not in page and "nothing is scaled" not in page


def test_the_export_may_lie_among_the_downloads_beside_a_students_zip():
    Path("heap").mkdir()
    Path("heap/export.csv").write_text(CANVAS, encoding="utf-8")
    zipped("heap/studenta_7_6001_q.zip", {"q.ipynb": OLD["downloads"]["studenta_7_6001_q.ipynb"]})
    assert main(["mark", "heap", "--class-list", "heap/export.csv"]) == 0
    assert "export.csv" not in words("class.html")
    assert "sa,One,8" in Path("course/upload.csv").read_text(encoding="utf-8")


def test_another_assignments_worksheet_gets_no_marks():
    assert "5.00" not in upload(MOODLE.replace("111", "112"))
    assert "No submission is on the class list" in words("class.html")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: re.sub(r",(?! )", ";", text).encode("utf-8-sig"),
        lambda text: f"Spring\n\n{text.replace('ID', 'id')}\n,,,,\n".encode(),
        lambda text: (
            re.sub(r'"(.+?), (.+?)"(?=,\d+,)', r"\1,\2", text)
            .replace("Student,ID", "LastName,FirstName,ID")
            .replace("Possible", "Possible,")
            .replace("Manual", ",Manual")
            .encode()
        ),
    ],
)
def test_an_export_however_it_was_saved(saved):
    Path("export.csv").write_bytes(saved(CANVAS))
    listed = read_class_list(Path("export.csv"))
    assert (list(listed.rows), listed.name("7")) == (["7", "8", "9", "111"], "Á, Student")
    assert listed.points["Essay (31)"] == "20.00"


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ("Last Name,First Name,Username\nA,Student,sa\n", "Moodle assignment's grading worksheet"),
        ("PK\x03\x04\0\0", "Canvas's gradebook"),
        (CANVAS.replace(",7,", ",1.2E+13,"), "Line 4 of export.csv has “1.2E+13”"),
        (CANVAS.splitlines()[0], "lists no students"),
    ],
)
def test_another_file_stops_it_before_anything_is_written(capsys, export, cause):
    Path("export.csv").write_text(export, encoding="utf-8")
    assert main(["mark", "class.zip", "--class-list", "export.csv", "--into", "new"]) == 1
    assert cause in capsys.readouterr().err and not Path("new").exists()
