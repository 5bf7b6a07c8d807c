"""`nimkit mark` on small lessons: typed scores, repairs, feedback, and stored courses."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from nbgrader.api import Gradebook

from nimkit.classroom.notebooks.cells import grade_id
from nimkit.commands.main import main
from tests.classroom.marking.submissions import zipped
from tests.commands.courses import exercise, grades, own_lesson, stored, unpack, words, work

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("home")]
# Students A to D have 8, 2.5 (from the formgrader), 3 (typed) and 8; a row was added for E.
OLD = stored("05f7fc4")
MARKS = {
    "student-a-7": "8.0",
    "student-b-8": "2.5",
    "student-c": "3.0",
    "student-d": "8.0",
    "paper": "6",
}
GRADES = Path("course/grades.csv")


@pytest.fixture
def marked():
    unpack(OLD)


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


def test_a_course_marked_by_cd19ace_keeps_every_row_and_mark(capsys):
    unpack(old := stored("cd19ace"))
    before = grades()
    assert len(before) == 9
    for _ in range(2):  # Aa Bb Cc had been taken for Bb Cc, and now has a row too
        assert main(["mark", "class.zip"]) == 0
        assert grades() == before | {"lab-2-aa-bb-cc": "0.0"}
    assert capsys.readouterr().out.count(": marked ") == 1
    assert grades(column="last_name")["aa-bb-cc-cc"] == "Bb Cc"
    assert words("class.html").count("Which should count?") == 2  # Canvas's 8, and "Pupil"
    assert words("class.html").count("studente_9_6004_q.pdf") == 1

    right = old["downloads"]["studenta_7_6001_q.ipynb"]
    later = {
        "studenta_7_7000_q.ipynb": right.replace("pile = 4", "pile = 9"),
        "Student C_111_assignsubmission_file/q.ipynb": right.replace("Student A", "C"),
        "d (1).ipynb": right.replace("Student A", "student d."),
    }
    main(["mark", zipped("later.zip", later)])
    changed = {"lab-2-aa-bb-cc": "0.0", "student-a-7": "0.0", "student-c-111": "8.0"}
    assert grades() == before | changed


def test_a_typed_score_is_whatever_differs_from_the_last_one_written(marked):
    for typed, counts in [(3, "3.0"), (8, "8.0"), ('"4,5"', "4.5"), ("ill", "ill"), ("", "8.0")]:
        mark_with(with_score("student-d", typed))
        assert grades() == MARKS | {"student-d": counts}


def test_a_typed_score_counts_in_the_mean_and_the_feedback(marked):
    mark_with(with_score("student-d", 1))
    assert "mean 4.1 of 8" in words("class.html")  # (8 + 2.5 + 3 + 1 + 6) / 5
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
        "with the score 5, stays",
        "paper (quiz): grades.csv no longer has your 6.",
        "(student-a-7 also handed in quiz)",
    ):
        assert words("class.html").count(told) == 1
    main(["mark", "class.zip"])
    assert "no longer has your 6" in words("class.html")
    mark_with(with_score("student-c", 4))
    assert "no longer has your 6" not in words("class.html")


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
    assert "Which should count?" not in words("class.html")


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


def test_feedback_shows_each_cell_of_the_students_and_the_lesson_has_its_files():
    def tries(cells):
        assert grade_id(cells[4]) == "a"
        cells[4].source, cells[6].source, cells[8].source = "a = 1/0", "b = helper()", "c = 11"
        cells[10].source = "d = 4"
        added = [(11, '"""\nd = 5\n"""'), (6, "def helper():\n    return 2"), (5, "a = 1")]
        for at, source in added:
            cells.insert(at, new_code_cell(source))
        cells.append(new_markdown_cell("I had help."))

    Path("piles.txt").write_text("1")
    Path("made.txt").write_text("an answer")
    given = "one = int(open('piles.txt').read())\nopen('made.txt', 'w').close()"
    pairs = zip("abcd", ["one", 2, 3, 4], strict=True)
    own_lesson("import nimkit as nk", given, *(c for pair in pairs for c in exercise(*pair)))
    main(["mark", zipped("class.zip", {"a.ipynb": work("A", tries)}), "--lesson", "mine.ipynb"])
    page = Path("course/feedback/a/mine/mine.html").read_text(encoding="utf-8")
    assert [re.findall(r"(?s)<pre>(.*?)</pre>", each) for each in page.split("<section>")[1:]] == [
        ["student_name = 'A'", "a = 1/0", "a = 1"],
        ["def helper():\n    return 2", "b = helper()"],
        ["c = 11"],
        ["d = 4", '"""\nd = 5\n"""'],
        ["I had help."],
    ]
    assert grades() == {"a": "3.0"}
    ran = nbformat.read("course/feedback/a/mine/mine-as-it-ran.ipynb", 4)
    assert 'href="mine-as-it-ran.ipynb"' in page and len(ran.cells) == 16
    assert ran.cells[4].outputs[0].ename == "ZeroDivisionError"
    assert sorted(each.name for each in Path("course/source/mine").iterdir()) == [
        "mine.ipynb",
        "piles.txt",
    ]


def test_the_check_and_the_instructors_hidden_test_must_both_pass(capsys):
    def hidden(test):
        return f"### BEGIN HIDDEN TESTS\n{test}  # SECRET\n### END HIDDEN TESTS"

    def answers(*values):
        def change(cells):
            for at, name, value in zip((3, 5, 7), "abc", values, strict=True):
                cells[at].source = f"{name} = {value}"

        return change

    (a, check_a), (b, check_b), (c, _) = exercise("a", 4), exercise("b", 4), exercise("c", 4)
    check_a += "  # 2 marks\n" + hidden("assert not isinstance(a, float)")
    check_b += "  # .5 marks\n" + hidden("feedback = nk.check_answer(1, 1)")
    own_lesson("import nimkit as nk", a, check_a, b, check_b, c, hidden("assert c != 5"))
    assert main(["release", "mine.ipynb"]) == 0
    assert "Mine: 2 marks\n" in (told := capsys.readouterr().out)
    assert "3 exercises for 3.5 marks" in told and "0.5 marks" in told
    files = {"blank": list, "wrong": answers(5, 5, 5), "float": answers(4.0, 4, 4)}
    files = {f"{name}.ipynb": work(name, change) for name, change in files.items()}
    main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb"])
    assert grades() == {"blank": "0.0", "wrong": "0.0", "float": "1.5"}
    assert "A hidden test failed." in words("feedback/float/mine/mine.html")
    assert words("feedback/blank/mine/mine.html").count("Not attempted.") == 3
    assert not any(b"SECRET" in each.read_bytes() for each in Path("course/feedback").rglob("*.*"))

    own_lesson("import nimkit as nk", a, check_a)
    before = everything()
    assert main(["mark", "class.zip", "--lesson", "mine.ipynb"]) == 1
    assert "gained or lost b-check and c-check" in capsys.readouterr().err
    assert everything() == before


ALWAYS = "lambda *_, **__: Feedback(True, 'Right.', '')"
REBINDINGS = {
    "function": f"nk.check_exercise = {ALWAYS}",
    "helper": f"nk.check_answer = {ALWAYS}",
    "module": f"nk = type('nk', (), {{'check_exercise': {ALWAYS}}})",
    "inner": f"import nimkit.classroom.checks.check_exercise as it\nit._as_feedback = {ALWAYS}",
    "class": "Feedback.share = 1",
    "own": f"is_four = {ALWAYS}",
    "broken": "nk.check_exercise = nk.check_answer = None",
}


def test_rebinding_a_name_changes_no_mark_and_the_kernel_is_not_told_the_folder(monkeypatch):
    def rebinding(code):
        def change(cells):
            cells[4].source = f"from nimkit.referee.feedback import Feedback\n{code}\na = 5"
            cells[6].source = "b = 4"

        return change

    checks = "def is_four(it):\n    return nk.check_answer(it, 4)"
    pairs = [(exercise(name, 4)[0], f"nk.check_exercise(is_four, {name})") for name in "abc"]
    own_lesson("import nimkit as nk", checks, *(cell for pair in pairs for cell in pair))
    monkeypatch.setenv("PWD", str(Path.cwd()))
    looks = {"looks": "import os, sys\nprint(os.environ, sys.argv, sys.path, os.getcwd())"}
    files = {
        f"{name}.ipynb": work(name, rebinding(it)) for name, it in (REBINDINGS | looks).items()
    }
    main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb"])
    assert grades() == dict.fromkeys(REBINDINGS | looks, "1.0")
    ran = nbformat.read("course/autograded/looks/mine/mine.ipynb", 4)
    assert "NIMKIT_PROGRESS" in (seen := ran.cells[4].outputs[0].text)
    assert str(Path.cwd()) not in seen


def test_an_error_in_a_supplied_cell_is_listed_until_it_is_mended():
    def colab(cells):
        cells[2].source = f"from google.colab import drive\n{cells[2].source}"
        cells[2].id, cells[4].source = "new", "a = four"

    def mended(cells):
        cells[4].source = "a = four"
        cells.append(new_code_cell("1 / 0"))

    own_lesson("import nimkit as nk\nfour = 4", "print(four)", *exercise("a", 4))
    for upload, change, listed in [(600, colab, 1), (700, mended, 0)]:
        files = {f"a_7_{upload}_w.ipynb": work("A", change)}
        main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb"])
        assert words("class.html").count("The lesson's cell") == listed
        assert words("class.html").count("colab import drive” raised ModuleNotFound") == listed


def test_a_file_that_was_not_placed_is_listed_until_something_takes_its_place(marked):
    def listed(files):
        main(["mark", zipped("class.zip", files)])
        return sorted(re.findall(r"Not placed, in class.zip, (\S+):", words("class.html")))

    first, other = ({name: OLD["downloads"][name]} for name in list(OLD["downloads"])[:2])
    pdfs = {"essay.pdf": "", "pupilg_20_7000_w.pdf": "", "pupilh_21_7001_w.pdf": ""}
    assert listed(first | pdfs) == listed(other) == list(pdfs)
    notebook = OLD["downloads"]["one.ipynb"].replace("Student D", "G")
    assert listed({"pupilg_20_7100_w.ipynb": notebook}) == ["essay.pdf", "pupilh_21_7001_w.pdf"]
    assert len(listed({"pupilg_20_7200_w.pdf": ""})) == 3
    assert len(listed({"pupilg_20_7100_w.ipynb": notebook})) == 3  # an older one settles nothing
    assert len(listed({"pupilg_20_7300_w.ipynb": f"{notebook} "})) == 2
    GRADES.write_text(GRADES.read_text("utf-8") + "quiz,,,21,H,,,,,5,8\n", "utf-8")
    assert listed(other) == ["essay.pdf"]
    assert listed(first) == []


def test_last_weeks_notebook_handed_in_again_is_listed(marked):
    def answer(cells):
        cells[3].source = "a = 4"

    own_lesson("import nimkit as nk", *exercise("a", 4))
    files = {f"pupil_{n}_700{n}_w.ipynb": work("", answer) for n in (1, 2)}
    half_done = OLD["downloads"]["studenta_7_6001_q.ipynb"].replace("pile = 4", "pile = 9")
    files["studenta_7_7003_w.ipynb"] = half_done
    main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb"])
    told = ["earned more, 8", "where most of the class handed in mine"]
    assert [words("class.html").count(each) for each in told] == [1, 1]
    GRADES.write_text(with_score("student-a-7", 8), encoding="utf-8")
    main(["mark", zipped("late.zip", {"studenta_7_7004_w.ipynb": work("", answer)})])
    assert [words("class.html").count(each) for each in told] == [0, 0]


def test_the_projector_shows_nothing_that_students_wrote():
    def signed(answer):
        def change(cells):
            cells[4].source = "prediction = 'Pupils Ay, Bee and Cee say so'"
            cells[5].source, cells[7].source = answer, "b = 5"

        return change

    ask = [new_markdown_cell("Who wins?"), 'prediction = ""  # "first" or "second"']
    function = "def f(n):\n    ### BEGIN SOLUTION\n    return n\n    ### END SOLUTION"
    check = "nk.check_exercise(lambda f: nk.check_function(f, abs, [1]), f)"
    own_lesson("import nimkit as nk", *ask, function, check, *exercise("b", 4))
    answers = [
        "def f(n):\n    return 'Pupils Ay, Bee and Cee'",
        "def f(n):\n    raise ValueError('wins or first')",
        "def by_pupils(n):\n    return 0\nf = by_pupils",
        "def f(n):\n    return 'pup'.upper() + 'ILS'",
    ]
    files = {f"{n}.ipynb": work(f"Pupil {n}", signed(answers[n // 3])) for n in range(12)}
    main(["mark", zipped("class.zip", files), "--lesson", "mine.ipynb"])
    named = Path("course/class.html").read_text(encoding="utf-8")
    assert all(text in named for text in ("Ay, Bee", "wins or first", "by_pupils", "PUPILS"))
    projected = words("class-no-names.html")
    assert "pupil" not in projected.lower() and "wins or first" not in projected
    assert "12 × No." in projected and "in their own words12" in projected
