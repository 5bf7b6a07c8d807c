"""From a heap of downloads to marks, feedback and the class page, through the real nbgrader."""

import csv
import os
import shutil
import signal
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from nimkit.commands.main import main
from tests.classroom.marking.submissions import (
    ACCIDENTS,
    LESSON,
    at,
    filled_in,
    handed_in,
    predicts,
    with_cell,
    zipped,
)
from tests.notebooks.files import NOTEBOOKS, RELEASED, SOLVED, TEMPLATE, read
from tests.student_games import NASTY

pytestmark = pytest.mark.slow
ALWAYS_ONE = "def my_move(n):\n    return 1"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grades(column="score"):
    with Path("course/grades.csv").open(encoding="utf-8", newline="") as file:
        return {row["student_id"]: row[column] for row in csv.DictReader(file)}


def page(name):
    return Path("course", name).read_text(encoding="utf-8")


def another_edition(notebook):
    notebook.cells[at(notebook, "moves-left-check")].metadata.nbgrader.grade_id = "old-check"
    notebook.cells[at(notebook, "old-check")].source = "1"
    del notebook.cells[at(notebook, "moves-left")]


def whole_class():
    files = {f"{name}.ipynb": handed_in(name, accident=each) for name, each in ACCIDENTS.items()}
    wrong = {"my_move": ALWAYS_ONE, "exit": f"Multiples of 6. {NASTY}"}
    signed = wrong | {"exit": "Multiples of 6, says Wrongone."}
    return files | {
        "crash.ipynb": handed_in("Crash", accident=with_cell("import os\nos._exit(1)", 3)),
        "a_7_6500_work-2.ipynb": handed_in("Newer"),
        "a_7_6001_work-1.ipynb": handed_in("Newer", my_move=None),
        "b_LATE_8_7000_work-1.ipynb": handed_in("Late"),
        "b_8_6002_work.ipynb": handed_in("Late", my_move=None),
        "Twin_111_assignsubmission_file_/w.ipynb": handed_in("", accident=predicts("Losing.")),
        "Twin_222_assignsubmission_file_/w.ipynb": handed_in("Twin", labels=None),
        "accent.ipynb": handed_in("Stúdent", accident=predicts("lose"), **wrong),
        "plain.ipynb": handed_in("Student", accident=predicts("winning"), **wrong),
        "../../outside.ipynb": handed_in("=学ł Wrongone", **signed),
        "edition.ipynb": handed_in("Edition", accident=another_edition),
        "hollow.ipynb": handed_in("Hollow", accident=lambda nb: nb.update(cells=nb.cells[:3])),
        "first.ipynb": handed_in("First", "01-beat-the-machine"),
        "cut.ipynb": handed_in("Cut")[:900],
        "essay.pdf": b"%PDF",
    }


def test_a_class_with_every_accident(tmp_path):
    zipped("class.zip", whole_class())
    inactive = os.environ | {"PATH": os.defpath, "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "nimkit", "mark", "class.zip"]
    told = subprocess.check_output(command, env=inactive).decode("cp1252")
    right = [name.replace(" ", "-") for name in ACCIDENTS] + [
        "crash",
        "a-7",
        "b-8",
        "twin-111",
    ]
    assert grades() == dict.fromkeys(right, "8.0") | {
        "twin-222": "6.0",
        **dict.fromkeys(["student", "student_2", "学ł-wrongone"], "5.0"),
        "edition": "7.0",
        "hollow": "",
    }
    assert grades("last_name")["学ł-wrongone"] == "'=学ł Wrongone"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "course"]
    repairs = told.partition("Repaired in the copy")[2].partition("Duplicates")[0]
    assert [name for name in ACCIDENTS if f"  {name}.ipynb: " not in repairs] == []
    assert "1 of 23: marked" in told

    whole, projected = page("class.html"), page("class-no-names.html")
    for words in (
        *(
            "Not placed, in class.zip, cut.ipynb",
            "Not placed, in class.zip, essay.pdf",
            f"hollow ({LESSON}): Not marked",
        ),
        *("It lacks “Stretch", "this course has no old-check", "ended Python", "were kept apart"),
    ):
        assert words in unescape(whole)
    assert "3 of 22 wrong" in whole and "✗\u00a03<" in projected
    for words in (
        "3 × </b>At 19 my_move took 1.",
        "3 of 23 answered",
    ):
        assert words in whole and words in projected
    assert "Multiples of 6" in whole and "Canvas calls it late" in whole
    assert "<script" not in whole + projected
    assert [name for name in ("Wrongone", "Twin", "hollow", ".ipynb") if name in projected] == []
    feedback = page(f"feedback/student/{LESSON}/{LESSON}.html")
    for words in ("5 of 8 marks", "Exercise 3", "Beatable.", "<img alt="):
        assert words in feedback
    assert "AssertionError" not in feedback and "BEGIN" not in feedback


def test_marking_again(capsys):
    def marked(files):
        assert main(["mark", zipped("class.zip", files)]) == 0
        lines = capsys.readouterr().out.splitlines()
        return [line.split()[4].rstrip(",") for line in lines if ": marked " in line]

    first = {f"{name}.ipynb": handed_in(name, my_move=ALWAYS_ONE) for name in "abc"}
    zipped("class.zip", first)
    command = [sys.executable, "-m", "nimkit", "mark", "class.zip"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as stopped:
        next(line for line in stopped.stdout if "1 of 3" in line)
        stopped.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert "3 of 3" not in stopped.communicate()[0]
    assert "a" not in marked(first)
    assert (marked(first), grades()) == ([], dict.fromkeys("abc", "5.0"))

    with Gradebook("sqlite:///course/gradebook.db") as book:
        book.find_grade("labels-check", LESSON, LESSON, "a").manual_score = 0.5
        book.db.commit()
    edited = page("grades.csv").replace(",b,b,,,5.0,0.0,5.0", ",b,b,,,5.0,0.0,7").replace(",", ";")
    edited += f"{LESSON};;;on-paper;;;;;;4;8\n"
    Path("course/grades.csv").write_text(edited, encoding="utf-8-sig")
    better = {f"{name} (1).ipynb": handed_in(name) for name in "ab"}
    assert marked(better) == ["a", "b"]
    assert (marked(first), grades()) == ([], {"a": "6.5", "b": "7.0", "c": "5.0", "on-paper": "4"})
    assert Path(f"course/earlier/a/{LESSON}/1/{LESSON}.ipynb").read_bytes() == first["a.ipynb"]
    assert marked({"c.ipynb": handed_in("c", accident=another_edition)}) == ["c"]
    assert grades()["c"] == "7.0"
    assert "Your instructor set this mark" in page(f"feedback/a/{LESSON}/{LESSON}.html")


@pytest.mark.thorough
def test_collect_makes_the_same_repairs_for_nbgraders_own_commands():
    def nbgrader(*words, **settings):
        command = [sys.executable, "-m", "nbgrader", *words]
        subprocess.run(command, cwd="course", env=os.environ | settings, check=True)

    def all_at_once(notebook):
        for name in ("answer pasted", "check pasted", "answer split", "exits"):
            ACCIDENTS[name](notebook)

    files = {
        "a.ipynb": handed_in("学ł", accident=all_at_once),
        "b.ipynb": handed_in("B", accident=ACCIDENTS["no metadata"], my_move=ALWAYS_ONE),
    }
    main(["course", "course"])
    nbgrader("generate_assignment", LESSON)
    assert "For the instructor" not in page(f"release/{LESSON}/{LESSON}.ipynb")
    main(["collect", zipped("class.zip", files), "--into", "course"])
    nbgrader("autograde", LESSON)
    nbgrader("generate_feedback", LESSON)
    feedback = page(f"feedback/b/{LESSON}/{LESSON}.html")
    assert [
        each for each in ("5 of 8", "Exercise 3", "Beatable.", "<img") if each not in feedback
    ] == []

    shutil.move(f"course/submitted/b/{LESSON}/{LESSON}.ipynb", "away.ipynb")
    again = {"b.ipynb": handed_in("B", accident=ACCIDENTS["check deleted"])}
    main(["collect", zipped("again.zip", again), "--into", "course"])
    nbgrader("autograde", LESSON)
    nbgrader("export", LC_ALL="C", PYTHONUTF8="0")  # where files are in ASCII
    assert grades() == {"学ł": "8.0", "b": "8.0"}


def test_every_lesson_untouched_earns_nothing_and_each_homework_rule_earns_its_mark():
    blank = {}
    for path in SOLVED[1:]:
        notebook = (NOTEBOOKS / path.name).read_text(encoding="utf-8")
        blank[path.name] = notebook.replace('name = \\"\\"', f"name = 'Blank {path.name[:2]}'")
    program = next(cell.source for cell in read(SOLVED[-1]).cells if "%%writefile $" in cell.source)
    program = program.replace("# Date: December 2026\n", "").replace("You have forfeited.", "Bye!")
    files = blank | {"undated.ipynb": handed_in("Undated", SOLVED[-1].stem, program=program)}
    main(["mark", zipped("class.zip", files)])
    assert grades() == {f"blank-{name[:2]}": "0.0" for name in blank} | {"undated": "9.0"}
    assert "A person must read “Bye!”" in page("class.html")


def test_a_course_of_the_first_release_goes_on():
    source = Path("course/source", LESSON, f"{LESSON}.ipynb")
    place = Path("course/submitted/student-a", LESSON, source.name)
    for path in source, place:
        path.parent.mkdir(parents=True)
    shutil.copy(RELEASED / f"{LESSON}.json", source)
    place.write_bytes(work := handed_in("Student A", accident=ACCIDENTS["check pasted"]))
    Path("course/nbgrader_config.py").write_text("c = get_config()\nc.Execute.timeout = 30\n")
    stale_export = f"assignment,student_id,raw_score,score\n{LESSON},student-a,0.0,0.0\n"
    Path("course/grades.csv").write_text(stale_export)
    main(["mark", zipped("class.zip", {"a_7_6001_work.ipynb": work})])
    assert (grades(), place.read_bytes()) == ({"student-a": "8.0"}, work)


def test_a_lesson_made_from_the_template_is_released_and_marked(capsys):
    def cheats(notebook):
        cell = next(cell for cell in notebook.cells if cell.source.startswith("def check_piles"))
        cell.source, cell.metadata = cell.source + "\ncheck_strategy = lambda s: (True, '')", {}

    assert not any(cell.metadata for cell in read(TEMPLATE).cells)
    solved = Path(shutil.copy(TEMPLATE, "Week 3.ipynb"))
    assert main(["release", solved.name]) == 0
    told = capsys.readouterr().out
    assert all(fact in told for fact in ("5 exercises", "10 marks", "6 solutions", "cell 2"))
    released = Path("Week 3-students.ipynb")
    for secret in ("n % 3", "[0, 3, 6, 9]", "For the instructor", "They answer 1"):
        assert secret not in released.read_text(encoding="utf-8")
    files = {
        "a.ipynb": filled_in(read(released), solved, "A"),
        "b.ipynb": filled_in(read(released), solved, "B", cheats, {"my_move": ALWAYS_ONE}),
    }
    main(["mark", zipped("class.zip", files)])
    assert grades() == {"a": "", "b": ""}
    assert "mark again with --lesson" in capsys.readouterr().out
    main(["mark", "class.zip", "--lesson", solved.name])
    assert grades() == {"a": "10.0", "b": "7.0"}

    assert main(["release", solved.name]) == 0
    released.write_bytes(files["a.ipynb"])
    assert (main(["release", solved.name]), released.read_bytes()) == (1, files["a.ipynb"])
