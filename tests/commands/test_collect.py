"""`nimkit collect` and `nimkit course`, through to nbgrader's grades."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from nimkit.commands.main import main

pytestmark = pytest.mark.slow
LESSON = "02-work-backwards"


@pytest.fixture(autouse=True)
def heap(lessons, tmp_path, monkeypatch):
    (tmp_path / "course" / "heap").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "course")


def submission(file, name='"Student A"', *, work="", saved=1e9, lesson=LESSON, encoding="utf-8"):
    cells = [
        {"cell_type": "markdown", "source": ["# 02 Work backwards\n", "Why?"]},
        {"cell_type": "code", "source": ["import nimkit\n", f"student_name = {name}\n", work]},
    ]
    notebook = {"cells": cells, "metadata": {"nimkit": {"lesson": lesson}} if lesson else {}}
    path = Path("heap", file)
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False), encoding)
    os.utime(path, (saved, saved))
    return path


def collected():
    paths = Path("submitted").glob(f"*/{LESSON}/{LESSON}.ipynb")
    return {path.parts[1]: path.read_text("utf-8") for path in paths}


@pytest.mark.parametrize(
    ("typed", "student"),
    [
        ("'  student   A '  # your name", "student-a"),
        ("“Stúdent A”", "student-a"),
        ('"""Stu\u0301dent A"""', "student-a"),
        ("Student A  # type your name", "student-a"),
        ('""Student A', "student-a"),
        ('"Student A', "student-a"),
        ('"Student #3 (group 2)"', "student-3-group-2"),
        ('"Student O\'B"', "student-ob"),
        ('"学生 甲"', "学生-甲"),
        ('"छात्र क"', "छात्र-क"),
        ('"../../a*[b]+c:"', "a-b-c"),
        ('"NUL"', "nul_"),
        (f'"{"a" * 300}"', "a" * 60),
    ],
)
def test_a_name_becomes_a_safe_id(typed, student):
    submission("any name.ipynb", typed)
    assert main(["collect", "heap"]) == 0
    assert list(collected()) == [student]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_nbgrader_gets_plain_utf8(encoding):
    path = submission("inner/renamed.ipynb.txt", work="# é", encoding=encoding)
    main(["collect", "heap"])
    assert collected() == {"student-a": path.read_text(encoding)}


@pytest.mark.parametrize("lesson", [None, "../elsewhere", 7])
def test_the_heading_stands_in_for_lost_metadata(lesson):
    submission("Untitled.ipynb", lesson=lesson)
    main(["collect", "heap"])
    assert list(collected()) == ["student-a"]


def test_the_newest_duplicate_is_taken_and_each_other_is_explained(capsys):
    submission("x (11).ipynb", work="old", saved=9e8)
    submission("x (9).ipynb", work="middle")
    newest = submission("x (10).ipynb", work="new")
    submission("x.ipynb", work="new")
    main(["collect", "heap"])
    output = capsys.readouterr().out
    assert collected() == {"student-a": newest.read_text()}
    assert "x (11).ipynb: for student-a, took x (10).ipynb, which was saved later" in output
    assert "x (9).ipynb: for student-a, took x (10).ipynb, which has a higher" in output
    assert "x.ipynb: it is identical to x (10).ipynb" in output


def test_running_again_overwrites_nothing_and_does_not_collect_the_course(capsys):
    first = submission("first.ipynb")
    main(["collect", "."])
    submission("late.ipynb", work="better", saved=2e9)
    capsys.readouterr()
    assert main(["collect", "."]) == 0
    output = capsys.readouterr().out
    assert collected() == {"student-a": first.read_text()}
    assert "Already collected (1)" in output and "Duplicates, not copied (1)" in output
    assert "late.ipynb: a different version is already at" in output


def test_bad_files_are_listed_and_do_not_stop_the_rest(capsys):
    submission("good.ipynb")
    submission(".ipynb_checkpoints/good.ipynb", '"Student Z"')
    submission("blank.ipynb", '""  # type your name')
    submission("asks.ipynb", 'input("Name?")')
    submission("blocked.ipynb", '"Student B"')
    Path("submitted").mkdir()
    Path("submitted", "student-b").touch()
    bad = {"cut.ipynb": '{"cells": [', "odd.ipynb": '{"cells": [1]}', "a.zip": "", "a.pdf": ""}
    for name, text in {**bad, "other.ipynb": '{"cells": [{}], "metadata": 1}'}.items():
        Path("heap", name).write_text(text)
    assert main(["collect", "heap"]) == 0
    assert list(collected()) == ["student-a"]
    lines = capsys.readouterr().out.partition("Could not place (8):\n")[2].splitlines()[:-1]
    reasons = dict(line.strip().split(": ", 1) for line in lines)
    assert "no name" in reasons["blank.ipynb"] and "cut short" in reasons["cut.ipynb"]
    assert "which lesson" in reasons["other.ipynb"] and "unpack" in reasons["a.zip"]


def test_a_folder_that_cannot_be_opened_is_listed_too(capsys, monkeypatch):
    def scan(folder, real=os.scandir):
        if Path(folder).name == "locked":
            raise PermissionError(13, "Permission denied", folder)
        return real(folder)

    submission("locked/work.ipynb")
    monkeypatch.setattr(os, "scandir", scan)
    assert main(["collect", "heap"]) == 1
    assert "locked: it is a link or a locked folder" in capsys.readouterr().out


@pytest.mark.parametrize(("folder", "words"), [("absent", "not a folder"), ("heap", "no download")])
def test_nothing_to_collect_gets_a_sentence(capsys, folder, words):
    assert main(["collect", folder]) == 1
    assert words in capsys.readouterr().err


def test_a_console_that_lacks_a_students_letters(start):
    submission("学生.ipynb", '"学生"')
    process = start("main", "collect", "heap", "--into", "new", PYTHONIOENCODING="cp1252")
    assert process.communicate()[1] == b"" and process.returncode == 0
    assert Path("new", "submitted", "学生", LESSON).is_dir()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_system_whose_file_names_lack_a_students_letters(start):
    submission("a.ipynb", '"学生"')
    submission("b.ipynb", '"Student B"')
    process = start("main", "collect", "heap", LC_ALL="C", PYTHONUTF8="0")
    output, errors = process.communicate()
    assert b"PYTHONUTF8=1" in output and errors == b""
    assert list(collected()) == ["student-b"]


def test_course_takes_only_marked_lessons_and_keeps_what_is_there(capsys):
    Path("nbgrader_config.py").write_text("# mine")
    assert main(["course", "."]) == 0
    assert list(Path("source").glob("*/*")) == [Path("source", LESSON, f"{LESSON}.ipynb")]
    assert Path("nbgrader_config.py").read_text() == "# mine"
    assert f"nbgrader generate_assignment {LESSON}" in capsys.readouterr().out


# nbgrader takes seconds to load, so one process runs each command that it is sent.
NBGRADER = """
import sys
from contextlib import suppress
from jupyter_core.application import NoStart
from nbgrader.apps import NbGraderApp
for line in sys.stdin:
    app = NbGraderApp.instance()
    app.initialize(line.split())
    with suppress(NoStart):  # how Jupyter says that a subcommand has run
        app.start()
    app.reset()
    print("done", flush=True)
"""


@pytest.fixture
def nbgrader(heap):
    def run(command):
        print(command, file=process.stdin, flush=True)
        assert process.stdout.readline() == "done\n"

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", NBGRADER], **pipes) as process:
        yield run


def test_through_nbgrader_only_the_right_answer_earns_marks(nbgrader):
    main(["course", "."])
    config = Path("nbgrader_config.py")
    config.write_text(config.read_text().replace("timeout = 30", "timeout = 3"))
    nbgrader(f"generate_assignment {LESSON}")
    released = Path("release", LESSON, f"{LESSON}.ipynb").read_text()
    answers = {"学生 甲": "return n % 4", "Student B": "return 1", "Student C": "while True: pass"}
    for number, (name, answer) in enumerate(answers.items()):
        work = released.replace("raise NotImplementedError()", answer)
        work = work.replace('student_name = \\"\\"', f"student_name = '{name}'")
        Path("heap", f"{LESSON} ({number}).ipynb").write_text(work, "utf-8")
    main(["collect", "heap"])
    nbgrader(f"autograde {LESSON}")
    nbgrader("export")
    rows = csv.DictReader(Path("grades.csv").read_text().splitlines())
    scores = {row["student_id"]: float(row["score"]) for row in rows}
    assert scores == {"学生-甲": 2, "student-b": 0, "student-c": 0}


def test_a_name_with_a_year_in_it_is_no_platforms():
    submission("one/work_2_2026_final.ipynb", '"Student A"')
    submission("two/work_2_2026_final.ipynb", '"Student B"')
    main(["collect", "heap"])
    assert sorted(collected()) == ["student-a", "student-b"]


def test_namesakes_without_a_platforms_id_are_not_merged_silently(capsys):
    submission("one.ipynb", work="mine")
    submission("two.ipynb", work="theirs")
    main(["collect", "heap"])
    assert "If they are two students'" in capsys.readouterr().out


def names():
    students = json.loads(Path("register.json").read_bytes())["students"]
    return {student: about["name"] for student, about in students.items()}


def test_a_typed_name_neither_joins_nor_splits_a_platforms_students(capsys):
    submission("leeaa_108_5001_work.ipynb", '"Bb Lee"', work="a")
    submission("leebb_109_5002_work.ipynb", '"Bb Lee"', work="b")
    submission("pupilc_8_5008_work.ipynb", '"Pipul Sea"', work="first")
    later = submission("pupilc_8_6008_work.ipynb", '"Pupil C"', work="second")
    main(["collect", "heap"])
    assert names() == {"leeaa-108": "leeaa", "leebb-109": "leebb", "pupilc-8": "pupilc"}
    assert collected()["pupilc-8"] == later.read_text()
    told = capsys.readouterr().out
    assert told.count("Each notebook has the name “Bb Lee”") == 2
    assert "and not pupilc_8_5008_work.ipynb (“Pipul Sea”)" in told


@pytest.mark.parametrize("typed", [("Aa Bb Cc", "Bb Cc"), ("", ""), ("Cc", "Cc")])
@pytest.mark.parametrize("together", [True, False])
def test_blackboard_ids_that_end_alike_stay_apart(typed, together):
    wanted = {}
    for name, id_ in zip(typed, ["aa_bb_cc", "bb_cc"], strict=True):
        path = submission(f"Lab 2_{id_}_attempt_2026-03-02-11-00-00_w.ipynb", repr(name), work=id_)
        wanted[f"lab-2-{id_.replace('_', '-')}"] = path.read_text()
        if not together:
            main(["collect", "heap"])
            path.unlink()
    main(["collect", "heap"])
    assert collected() == wanted


def test_an_id_that_comes_under_two_names_is_listed(capsys):
    submission("pupila_7_6001_w.ipynb", work="first")
    submission("pupilb_7_6002_w.ipynb", work="second")
    main(["collect", "heap"])
    assert len(collected()) == 2 and "Which should count?" in capsys.readouterr().out


def test_without_a_platform_only_case_and_spacing_are_ignored():
    typed = ["Sam Lee", " sam  LEE", "Sam", "Lee Sam", "Sám Lee", "Sam Lee Two"]
    for number, name in enumerate(typed):
        submission(f"Sam Lee/{number}.ipynb", repr(name), work=name, saved=1e9 + 99 * number)
    main(["collect", "heap"])
    assert sorted(names().values()) == sorted(["sam LEE", *typed[2:]])


def test_a_quiz_and_an_assignment_on_canvas_have_the_same_owners():
    submission("student_a71_question_900_650001_x.ipynb", work="a")
    submission("student_b72_question_900_650002_x.ipynb", work="b")
    later = submission("studenta_71_650003_x.ipynb", work="later")
    main(["collect", "heap"])
    assert (len(collected()), collected()["studenta-71"]) == (2, later.read_text())


def test_a_file_that_comes_by_itself_and_from_a_platform_has_one_row():
    submission("emailed.ipynb")
    main(["collect", "heap"])
    submission("studenta_7_6001_w.ipynb")
    for _ in range(2):
        main(["collect", "heap"])
        assert list(collected()) == ["student-a"]


def test_a_class_from_blackboard_is_one_row_each_and_its_receipts_are_no_faults(capsys):
    for number, name in enumerate(['"Student A"', '"Student B"', '""'], 3100201):
        submission(f"Lab_2_{number}_attempt_2026-03-02-10-00-00_work.ipynb", name, work=name)
        Path("heap", f"Lab_2_{number}_attempt_2026-03-02-10-00-00.txt").write_text("Name: ...")
    Path("heap", "Lab_2_3100209_attempt_2026-03-02-10-00-00.txt").write_text("No file was sent.")
    main(["collect", "heap"])
    assert sorted(collected()) == ["lab-2-3100201", "lab-2-3100202", "lab-2-3100203"]
    assert list(names().values()) == ["Student A", "Student B", "Lab_2_3100203"]
    assert "Could not place (1):\n  Lab_2_3100209" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("form", "earlier", "later"),
    [
        ("Lab_2_3100201_attempt_{}_w.ipynb", "2026-03-02-10-00-00", "2026-03-02-10-00-01"),
        ("40001-50001 - Student A - {}/w.ipynb", "Mar 5, 2026 1000 AM", "Mar 5, 2026 105 PM"),
        ("40001-50001 - Student A - {} - w.ipynb", "Mar 31, 2026 905 PM", "Apr 1, 2026 1200 AM"),
        ("40001-50001 - Student A - {}/w.ipynb", "9 March 2026 2300", "10 March 2026 0100"),
        ("{}_w.ipynb", "anon_Qx7bT_99999", "LATE_anon_Qx7bT_100000"),
    ],
)
def test_the_later_attempt_counts_in_whichever_order_they_come(form, earlier, later):
    submission(form.format(earlier), work="earlier", saved=2e9)
    wanted = submission(form.format(later), work="later")
    main(["collect", "heap"])
    assert list(collected().values()) == [wanted.read_text()]


@pytest.mark.parametrize(
    "files",
    [
        ["anon_Qx7bT_650001_w", "LATE_anon_qx7bt_650002_w", "group1_41_650003_w"],
        ["Lab_j_pupil_attempt_2026-03-02-10-00-00_w", "Lab_a_pupil_attempt_2026-03-03-10-00-00_w"],
        ["one_1_3026_w", "two_1_3027_w"],
        ["cs_101_2026_spring/a_7_6001_w", "cs_101_2026_spring/b_8_6002_w"],
    ],
)
def test_notebooks_with_no_name_are_placed_and_kept_apart(files):
    wanted = [submission(f"{file}.ipynb", '""', work=file).read_text() for file in files]
    for _ in range(2):
        main(["collect", "heap"])
        assert sorted(collected().values()) == sorted(wanted)


def test_times_that_differ_only_as_in_one_copying_tell_nothing(capsys):
    submission("final.ipynb", work="mine")
    submission("draft (2).ipynb", work="theirs", saved=1e9 + 3)
    main(["collect", "heap"])
    assert sorted(collected()) == ["student-a", "student-a_2"]
    assert "Which should count?" in capsys.readouterr().out
