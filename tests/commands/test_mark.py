"""`nimkit mark` on small lessons: typed scores, repairs, feedback, and a course of 05f7fc4."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from html import unescape
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from nimkit.classroom.notebooks.cells import as_bytes, grade_id
from nimkit.classroom.notebooks.solved import Lesson
from nimkit.commands.main import main
from tests.classroom.marking.submissions import zipped

pytestmark = pytest.mark.slow
# Students A to D have 8, 2.5 (from the formgrader), 3 (typed) and 8; a row was added for E.
OLD = json.loads(Path(__file__).with_name("marked-by-05f7fc4.json").read_bytes())
MARKS = {
    "student-a-7": "8.0",
    "student-b-8": "2.5",
    "student-c": "3.0",
    "student-d": "8.0",
    "paper": "6",
}
GRADES = Path("course/grades.csv")


@pytest.fixture(autouse=True)
def in_an_empty_folder(lessons, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")


@pytest.fixture
def marked():
    for name, text in OLD["course"].items():
        Path("course", name).parent.mkdir(parents=True, exist_ok=True)
        Path("course", name).write_bytes(text.encode())
    with closing(sqlite3.connect("course/gradebook.db")) as book:
        book.executescript("\n".join(OLD["gradebook"]))
    zipped("class.zip", OLD["downloads"])


def grades(course="course"):
    with Path(course, "grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row["score"] for row in csv.DictReader(file)}


def words(name):
    return unescape(re.sub(r"<[^>]*>", "", Path("course", name).read_text(encoding="utf-8")))


def with_score(student, score):
    text = GRADES.read_text(encoding="utf-8")
    return re.sub(rf"(?m)(,{student},.*,)[^,]*(,[^,]*)$", rf"\g<1>{score}\2", text)


def mark_with(text):
    GRADES.write_text(text, encoding="utf-8")
    return main(["mark", "class.zip"])


def everything():
    return {path: path.read_bytes() for path in Path("course").rglob("*") if path.is_file()}


def test_a_course_marked_by_05f7fc4_keeps_every_mark(marked, capsys):
    before = GRADES.read_bytes()
    assert main(["mark", "class.zip"]) == 0
    assert (grades(), GRADES.read_bytes()) == (MARKS, before)
    assert "Marking" not in capsys.readouterr().out

    wrong = OLD["downloads"]["one.ipynb"].replace("pile = 4", "pile = 9")
    later = {
        "studenta_7_7000_q.ipynb": wrong.replace("Student D", "student a"),
        "Quiz_sc_attempt_2026-03-09-10-00-00_q.ipynb": wrong.replace("Student D", "Student C"),
    }
    main(["mark", zipped("later.zip", later)])
    assert grades() == MARKS | {"student-a-7": "0.0"}
    assert "pile = 9" in words("feedback/student-c/quiz/quiz.html")


def test_a_typed_score_is_whatever_differs_from_the_last_one_written(marked):
    for typed, counts in [(3, "3.0"), (8, "8.0"), ('"4,5"', "4.5"), ("ill", "ill"), ("", "8.0")]:
        mark_with(with_score("student-d", typed))
        assert grades() == MARKS | {"student-d": counts}


def test_a_typed_score_counts_in_the_mean_the_order_and_the_feedback(marked):
    mark_with(with_score("student-d", 1))
    assert "mean 4.1 of 8" in words("class.html")  # (8 + 2.5 + 3 + 1 + 6) / 5
    projected = Path("course/class-no-names.html").read_text(encoding="utf-8")
    assert re.findall(r"<td>([\d.]+)</td></tr>", projected) == ["8", "6", "3", "2.5", "1"]
    assert "1 of 8 marks. Your instructor set" in words("feedback/student-d/quiz/quiz.html")


SAVED_AS = {
    "a title row": lambda text: f"Marks, spring\n\n{text}",
    "sep=;": lambda text: "sep=;\r\n" + text.replace(",", ";").replace(".", ","),
    "capitals": lambda text: text.upper(),
    "spaces": lambda text: text.replace(",", " , ").replace("_", " "),
    "tabs": lambda text: text.replace(",", "\t"),
    "notes first": lambda text: re.sub(r"(?m)^(?=.)", '"Notes, mine",', text),
    "commas last": lambda text: text.replace("\n", ",\n").replace("max_score,", "max_score"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_typed_score_is_taken_however_the_file_was_saved(marked, way):
    assert mark_with(SAVED_AS[way](with_score("student-d", 7))) == 0
    assert {who.lower(): score for who, score in grades().items()} == MARKS | {"student-d": "7.0"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",score,", ",mark,", "no line has the headers"),
        ("raw_score", "Score", "two columns are headed score"),
        ("0.0,7,", "0.0,7,5,", "line 5 has more cells"),
        ("0.0,7,", "7,", "line 5 has fewer cells"),
        ("0.0,7,", '0.0,"7,', "stray quotation mark"),
        (",paper,", ",student-d,", "line 6 gives student-d a second score"),
        ("student-d", "07-Dec", "line 5 is for “07-Dec”"),
    ],
)
def test_a_file_that_cannot_be_read_for_sure_stops_everything(marked, capsys, old, new, cause):
    GRADES.write_text(with_score("student-d", 7).replace(old, new), encoding="utf-8")
    before = everything()
    late = {"late.ipynb": OLD["downloads"]["one.ipynb"].replace("Student D", "Student F")}
    assert main(["mark", zipped("late.zip", late)]) == 1
    assert cause in capsys.readouterr().err
    assert everything() == before


def test_an_added_row_keeps_its_score_when_that_student_hands_in(marked):
    late = {"late.ipynb": OLD["downloads"]["one.ipynb"].replace("Student D", "Paper")}
    main(["mark", zipped("late.zip", late)])
    assert grades() == MARKS | {"paper": "6.0"}


def test_an_old_copy_of_the_file_does_not_undo_a_resubmission(marked):
    left_open = with_score("student-c", 45)
    wrong = OLD["downloads"]["one.ipynb"].replace("pile = 4", "pile = 9")
    main(["mark", zipped("class.zip", {"one.ipynb": wrong, "studenta_7_6003_q.pdf": ""})])
    mark_with(left_open.replace("quiz,,,paper,Student E,,,,,6,8\n", "quiz,,,b,Student B,,,,,5,8"))
    assert grades() == {key: MARKS[key] for key in list(MARKS)[:2]} | {
        "student-c": "45.0",
        "student-d": "0.0",
        "b": "5",
    }
    for told in (
        "from an earlier run, so its 8.0 is not taken",
        "not a number from 0 to 8",
        "If it is for student-b-8, remove it",
        "paper (quiz): grades.csv no longer has your 6.",
        "(student-a-7 has marks for quiz)",
    ):
        assert words("class.html").count(told) == 1


def test_a_comment_on_a_written_answer_reaches_the_student(marked):
    with Gradebook("sqlite:///course/gradebook.db") as book:
        book.find_comment("written", "quiz", "quiz", "student-d").manual_comment = "Say <b>why."
        book.db.commit()
    main(["mark", "class.zip"])
    assert "Your instructor says: Say <b>why." in words("feedback/student-d/quiz/quiz.html")
    assert "instructor says" not in words("feedback/student-c/quiz/quiz.html")


def test_attempts_that_nothing_puts_in_order_are_each_marked_until_one_is_deleted(marked):
    right = OLD["downloads"]["one.ipynb"].replace("Student D", "Student F")
    zipped("class.zip", {"a.ipynb": right.replace("pile = 4", "pile = 9"), "b.ipynb": right})
    for _ in range(2):
        main(["mark", "class.zip"])
        assert grades() == MARKS | {"student-f": "0.0", "student-f_2": "8.0"}
        assert words("class.html").count("Which should count?") == 1
    shutil.rmtree("course/submitted/student-f/quiz")
    main(["mark", "class.zip"])
    assert grades() == MARKS | {"student-f_2": "8.0"}


def own_lesson(*cells):
    cells = [new_code_cell(each) if isinstance(each, str) else each for each in cells]
    opening = [new_markdown_cell("# Mine"), new_code_cell('student_name = ""')]
    nbformat.write(new_notebook(cells=opening + cells), "mine.ipynb")


def exercise(name, value):
    answer = f"{name} = ...\n### BEGIN SOLUTION\n{name} = {value}\n### END SOLUTION"
    return [answer, f"nk.check_exercise(lambda it: (it == {value}, 'No.'), {name})"]


def work(student, change):
    notebook = Lesson(Path("mine.ipynb")).blank
    notebook.cells[1].source = f"student_name = '{student}'"
    change(notebook.cells)
    return as_bytes(notebook)


def test_blank_answers_earn_nothing_where_exercises_share_a_name():
    def first_only(cells):
        cells[3].source = "answer = 4"

    def blanks_deleted(cells):
        first_only(cells)
        del cells[5:10:2]

    def no_labels(cells):
        first_only(cells)
        for cell in cells:
            cell.metadata = {}

    def check_pasted_last(cells):
        cells[9].source = "answer = 4"
        cells.append(cells[4].copy())

    def answer_pasted_last(cells):
        cells.insert(10, new_code_cell("answer = 4", metadata=cells[3].metadata))
        del cells[4]

    own_lesson("import nimkit as nk", *exercise("answer", 4) * 4)
    changes = [first_only, blanks_deleted, no_labels, check_pasted_last, answer_pasted_last]
    files = {f"{each.__name__}.ipynb": work(each.__name__, each) for each in changes}
    course = "Games [spring] 100%41?" if Path("/").root == "/" else "Games [spring]"
    main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb", "--into", course])
    assert list(grades(course).values()) == ["1.0"] * 5
    assert Path(course, "gradebook.db").is_file()


def test_feedback_shows_the_code_that_was_marked_and_the_lesson_has_its_files():
    def tries(cells):
        assert grade_id(cells[4]) == "a"
        cells[4].source, cells[6].source, cells[8].source = "a = 1/0", "b = 2", "c = 11"
        cells[10].source = "c = 3  # not for this one\nd = 4"
        for at, source in [(10, "c = 33"), (7, "b = (22"), (5, "a = 1")]:
            cells.insert(at, new_code_cell(source))

    Path("piles.txt").write_text("1")
    Path("made.txt").write_text("an answer")
    given = "one = int(open('piles.txt').read())\nopen('made.txt', 'w').close()"
    pairs = zip("abcd", ["one", 2, 3, 4], strict=True)
    own_lesson("import nimkit as nk", given, *(c for pair in pairs for c in exercise(*pair)))
    main(["mark", zipped("class.zip", {"a.ipynb": work("A", tries)}), "--lesson", "mine.ipynb"])
    page = Path("course/feedback/a/mine/mine.html").read_text(encoding="utf-8")
    shown = re.findall(r"(?s)Your answer</summary><pre>(.*?)</pre>", page)
    assert shown[:3] == ["a = 1", "b = 2\n\nb = (22", "c = 11"]
    assert (grades(), "ZeroDivision" in page) == ({"a": "3.0"}, False)
    assert sorted(each.name for each in Path("course/source/mine").iterdir()) == [
        "mine.ipynb",
        "piles.txt",
    ]
