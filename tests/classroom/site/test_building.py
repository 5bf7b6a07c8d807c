"""What `nimkit site` puts on a site, and what it leaves alone. None of this needs JupyterLite."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from nimkit.classroom.lessons import START
from nimkit.classroom.site import build, contents
from nimkit.classroom.site.contents import write_contents
from nimkit.classroom.site.wheels import PACKAGES, pack
from nimkit.commands.main import main
from tests.classroom.marking.submissions import handed_in, zipped
from tests.notebooks.files import NOTEBOOKS, TEMPLATE, read

pytestmark = pytest.mark.slow


def sources(path):
    return [cell.source for cell in read(path).cells]


def test_the_lessons_are_the_students_own(tmp_path):
    assert write_contents(tmp_path, []) == []
    shipped = sorted(NOTEBOOKS.glob("*.ipynb"))
    assert [path.name for path in sorted(tmp_path.rglob("*"))] == [path.name for path in shipped]
    assert all(sources(tmp_path / path.name) == sources(path) for path in shipped)


def test_an_instructors_own_lessons_lose_their_solutions_and_are_linked(tmp_path):
    own, site = tmp_path / "mes leçons", tmp_path / "site"
    (own / "data").mkdir(parents=True)
    (own / "data/piles.csv").write_bytes(b"1;2\xe9\r\n")
    (own / "[1] <b>été.ipynb").write_bytes(b"\xef\xbb\xbf" + TEMPLATE.read_bytes())
    told = write_contents(site, [own, NOTEBOOKS / "01-beat-the-machine.ipynb"])
    facts = ["01-beat-the-machine", "[1] <b>été", "6 solutions", str(Path("data/piles.csv"))]
    assert all(fact in line for fact, line in zip(facts, told, strict=True))
    assert (site / "data/piles.csv").read_bytes() == b"1;2\xe9\r\n"
    lesson = "\n".join(sources(site / "[1] <b>été.ipynb"))
    assert "raise NotImplementedError" in lesson
    assert "SOLUTION" not in lesson
    links = sources(site / "00-start-here.ipynb")[1]
    assert links.count("<a ") == 1
    assert '"%5B1%5D%20%3Cb%3E%C3%A9t%C3%A9.ipynb">[1] &lt;b&gt;été</a>' in links


def test_the_wheels_are_pure_work_by_themselves_and_hold_no_lesson(tmp_path):
    for package in PACKAGES:
        with ZipFile(pack(package, tmp_path)) as wheel:
            assert not [name for name in wheel.namelist() if name.endswith((".so", ".ipynb"))]
            wheel.extractall(tmp_path / "unpacked")
    code = "import nimkit, anywidget; print(nimkit.play(nimkit.Sticks()), anywidget.__file__)"
    shown = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path / "unpacked")
    assert b"21 sticks" in shown
    assert b"unpacked" in shown


@pytest.fixture
def site(tmp_path, monkeypatch, capsys):
    """Run the command with a JupyterLite that only copies the lessons, and give its complaint."""

    def copy_lessons(command, cwd, **options):
        (cwd / "_output").mkdir()
        (cwd / "files").rename(cwd / "_output/files")
        return subprocess.CompletedProcess(command, 0)

    def site(*arguments):
        code = main(["site", *arguments])
        complaint = capsys.readouterr().err
        assert code == bool(complaint)
        return complaint

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("nimkit.commands.instructor.find_spec", lambda name: True)
    monkeypatch.setattr(
        contents, "shipped_files", lambda instructor: {Path(START): NOTEBOOKS / START}
    )
    monkeypatch.setattr(build, "_configure", lambda *arguments: None)
    monkeypatch.setattr(build.subprocess, "run", copy_lessons)
    return site


def test_a_rebuild_replaces_only_its_own_files(site):
    Path("notes.txt").write_text("first")
    assert site("www", "--lesson", "notes.txt") == ""
    Path("www/CNAME").write_text("mine")
    Path("www/files/notes.txt").write_text("edited")
    assert "notes.txt has been changed, and would be lost" in site("www")
    assert Path("www/files/notes.txt").read_text() == "edited"
    Path("www/files/notes.txt").write_text("first")
    assert site("www") == ""
    assert (Path("www/files/notes.txt").exists(), Path("www/CNAME").read_text()) == (False, "mine")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["a"], "a was not made by `nimkit site`"),
        (["hidden"], "hidden was not made by `nimkit site`"),
        (["."], ". was not made by `nimkit site`"),
        (["a/x.py"], "x.py was not made by `nimkit site`"),
        (["www", "--lesson", "gone.ipynb"], "gone.ipynb does not exist"),
        (["www", "--lesson", "cut.ipynb"], "cut.ipynb is not a whole notebook"),
        (["www", "--lesson", "a"], "x.py has “### BEGIN SOLUTION”"),
        (["www", "--lesson", "lesson.json"], "lesson.json has “## For the instructor”"),
        (["www", "--lesson", "a", "--lesson", "x.py"], "have one name"),
        (["www", "--lesson", "quiz-key.pdf"], "has “key” in its name"),
        (["www", "--lesson", "bold.ipynb"], "cell 2 of bold.ipynb"),
        (["www", "--lesson", "edited.ipynb"], "cell 1 of edited.ipynb"),
        (["www", "--lesson", "worked.ipynb"], "has a student's name"),
        (["www", "--lesson", "class.zip"], "may hold solutions or students' work"),
        (["www", "--lesson", "term"], "is part of the marking course"),
        (["www", "--lesson", "term/course/feedback"], "is part of the marking course"),
        (["www", "--lesson", "term/course/grades.csv"], "is part of the marking course"),
        (["www", "--pyodide", "a"], "a has no pyodide.mjs"),
        (["www", "--pyodide", "core"], "core lacks beautifulsoup4"),
    ],
)
def test_a_refusal_changes_nothing(site, arguments, complaint):
    Path("a").mkdir()
    Path("hidden/.git").mkdir(parents=True)
    Path("a/x.py").write_text("### BEGIN SOLUTION\r\nx = 1\r\n### END SOLUTION", "utf-16")
    Path("x.py").touch()
    Path("quiz-key.pdf").touch()
    Path("lesson.json").write_bytes(TEMPLATE.read_bytes())
    Path("cut.ipynb").write_text(json.dumps(read(TEMPLATE))[:99])
    Path("bold.ipynb").write_text(
        json.dumps(read(TEMPLATE)).replace("## For the instructor", "**For the instructor**")
    )
    Path("worked.ipynb").write_bytes(handed_in("Student A"))
    Path("edited.ipynb").write_bytes(handed_in("").replace(b"# 02 Work backwards", b"# Answer key"))
    zipped("class.zip", {"a.ipynb": ""})
    for name in ("gradebook.db", "grades.csv", "feedback/a.html", "../../core/pyodide.mjs"):
        Path("term/course", name).parent.mkdir(parents=True, exist_ok=True)
        Path("term/course", name).touch()
    listed = {name: {"file_name": f"{name}.whl", "depends": []} for name in build.FROM_PYODIDE}
    Path("core/pyodide-lock.json").write_text(json.dumps({"packages": listed}))
    before = sorted(Path().rglob("*"))
    assert complaint in site(*arguments)
    assert sorted(Path().rglob("*")) == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such names")
@pytest.mark.parametrize(
    ("name", "sign"),
    [("Quiz #1", "#"), ("Who wins?", "?"), ("100%", "%"), ("Nim: 1", ":"), ("Week #3/a", "#")],
)
def test_a_name_that_the_site_could_not_open_is_refused(site, name, sign):
    lesson = Path("term #1", f"{name}.txt")
    lesson.parent.mkdir(parents=True)
    lesson.write_text("notes")
    assert f"rename it without the {sign}" in site("www", "--lesson", "term #1")
    assert not Path("www").exists()
    lesson.rename("term #1/plain.txt")
    assert site("www", "--lesson", "term #1") == ""  # the folder's own name is not on the site


def test_without_the_extra_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr("nimkit.commands.instructor.find_spec", lambda name: None)
    assert main(["site", "www"]) == 1
    wanted = capsys.readouterr().err.split('"')[-2]
    assert f'"{wanted}"' in (NOTEBOOKS.parent / "pyproject.toml").read_text("utf-8")
