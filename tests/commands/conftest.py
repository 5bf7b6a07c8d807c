"""Ways to run a command, and a small set of lessons to run it on."""

import io
import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def talk(monkeypatch, capsys):
    """Type answers to a command in this process, and get what it printed."""

    def talk(main, *answers, arguments=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{each}\n" for each in answers)))
        assert main(list(arguments)) == 0
        return capsys.readouterr().out

    return talk


@pytest.fixture
def start():
    """Start a command as its console script does, with a pipe on every side."""

    def start(module, *arguments, **settings):
        script = f"import sys; from nimkit.commands.{module} import main; sys.exit(main())"
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        command = [sys.executable, "-c", script, *map(str, arguments)]
        return subprocess.Popen(command, env=os.environ | settings, **pipes)

    return start


def _code(source, **nbgrader):
    marks = {"schema_version": 3, "grade": False, "solution": False, "locked": False} | nbgrader
    metadata = {"nbgrader": marks} if nbgrader else {}
    blank = {"outputs": [], "execution_count": None}
    return {"cell_type": "code", "metadata": metadata, "source": source, **blank}


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    """A stand-in for notebooks/, with one marked lesson."""
    folder = tmp_path / "lessons"
    heading = {"cell_type": "markdown", "metadata": {}, "source": "# 02 Work backwards\nWhy?"}
    solution = "def take(n):\n    ### BEGIN SOLUTION\n    return n % 4\n    ### END SOLUTION"
    test = "### BEGIN HIDDEN TESTS\nassert take(7) == 3\n### END HIDDEN TESTS"
    cells = [
        heading,
        _code('student_name = ""'),
        _code(solution, grade_id="take", solution=True),
        _code(test, grade_id="test", grade=True, locked=True, points=2),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    for name, some in {
        "00-start-here.ipynb": [],
        "02-work-backwards.ipynb": cells[:2],
        "instructors/02-work-backwards.ipynb": cells,
        "instructors/demonstrations.ipynb": [_code("1")],
        ".ipynb_checkpoints/00-start-here-checkpoint.ipynb": [],
        "__pycache__/cached.pyc": [],
        "my_entry.py": [],
    }.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        metadata = {"kernelspec": kernel, "nimkit": {"lesson": path.stem}}
        notebook = {"cells": some, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
        path.write_text(json.dumps(notebook))
    monkeypatch.setattr("nimkit.classroom.lessons.lessons_folder", lambda: folder)
    return folder


@pytest.fixture
def home(lessons, tmp_path, monkeypatch):
    """An instructor's empty folder."""
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path / "home")
