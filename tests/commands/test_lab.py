"""`nimkit lab` copies the lessons safely, and starts the right JupyterLab."""

import os
import sys
import sysconfig
from pathlib import Path

import pytest

from nimkit.classroom import lessons as shipped
from nimkit.commands import lab
from nimkit.commands.main import main

pytestmark = pytest.mark.slow
STUDENTS = ["00-start-here.ipynb", "02-work-backwards.ipynb"]


@pytest.fixture
def launches(lessons, tmp_path, monkeypatch):
    launches = []
    monkeypatch.setattr(lab, "hand_over", lambda *launch: launches.append(launch))
    monkeypatch.chdir(tmp_path)
    return launches


def held(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*"))


def test_it_copies_the_students_lessons_and_passes_options_on(launches):
    assert main(["lab", "--port", "9999", "--no-browser"]) == 0
    assert held("nimkit-lessons") == STUDENTS
    ((command, environment, place),) = launches
    assert place == Path("nimkit-lessons")
    assert command[0] == sys.executable and command[-3:] == ["--port", "9999", "--no-browser"]
    assert f"--ServerApp.root_dir={Path('nimkit-lessons').resolve()}" in command
    assert "--LabApp.default_url=/lab/tree/00-start-here.ipynb" in command
    assert not any("token=" in word for word in command)
    assert environment["PATH"].split(os.pathsep)[0] == sysconfig.get_path("scripts")


@pytest.mark.parametrize(
    "arguments",
    [
        ["leçons 1", "--instructor", "--ip", "127.0.0.1"],
        ["--instructor", "--ip=127.0.0.1", "leçons 1"],
        ["--port", "9999", "--no-browser", "leçons 1", "--instructor"],
    ],
)
def test_the_folder_may_stand_anywhere_and_instructors_get_the_solutions(launches, arguments):
    main(["lab", *arguments])
    assert "instructors/02-work-backwards.ipynb" in held("leçons 1")
    assert "--instructor" not in launches[0][0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no root")
@pytest.mark.parametrize(
    ("user", "given", "times"), [(0, [], 1), (0, ["--allow-root"], 1), (9, [], 0)]
)
def test_only_root_is_allowed_as_root(monkeypatch, user, given, times):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    assert lab.jupyter_command(Path(), given).count("--allow-root") == times


@pytest.mark.parametrize("has_links", [True, False])
def test_a_second_run_keeps_work_and_restores_what_is_missing(
    launches, capsys, monkeypatch, has_links
):
    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    main(["lab", "mine"])
    Path("mine", STUDENTS[0]).unlink()
    Path("mine", STUDENTS[1]).write_text("my work")
    main(["lab", "mine"])
    assert held("mine") == STUDENTS and Path("mine", STUDENTS[1]).read_text() == "my work"
    output = capsys.readouterr().out
    assert "Copied 1 file to" in output and "Kept 1 file" in output


def test_an_interruption_leaves_no_half_written_lesson(launches, lessons, monkeypatch):
    def write_half(path, content):
        path.write_text("half")
        assert not Path("mine", STUDENTS[0]).exists()  # so even a power cut would do no harm
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_half)
        assert main(["lab", "mine"]) == 130
    assert held("mine") == [] and launches == []
    main(["lab", "mine"])
    assert Path("mine", STUDENTS[0]).read_bytes() == (lessons / STUDENTS[0]).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["notes"], "is a file"),
        (["notes/inside"], "Cannot make the folder"),
        (["locked"], "may not write"),
        (["my", "lessons"], '"my lessons"'),
    ],
)
def test_a_bad_folder_gets_one_sentence(launches, capsys, monkeypatch, arguments, words):
    Path("notes").write_text("keep me")
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write anywhere
    assert main(["lab", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line and launches == [] and Path("notes").read_text() == "keep me"


def test_the_checkouts_lessons_come_before_the_wheels(tmp_path, monkeypatch):
    monkeypatch.setattr(shipped, "PACKAGE", tmp_path / "nimkit")
    (tmp_path / "notebooks").mkdir()
    assert shipped.lessons_folder() == tmp_path / "nimkit" / "lessons"
    (tmp_path / "pyproject.toml").touch()
    assert shipped.lessons_folder() == tmp_path / "notebooks"


@pytest.mark.parametrize("options", [["--config=mine.py"], ["--config", "mine.py"]])
def test_an_option_keeps_its_relative_path(launches, options):
    Path("mine.py").touch()
    main(["lab", *options])
    assert launches[0][2] == Path()
