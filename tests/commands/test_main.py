"""The `nimkit` command's arguments, exit codes and start-up."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from nimkit.commands.main import main

pytestmark = pytest.mark.slow
RIGHT = Path(__file__).parents[1] / "classroom" / "stick_programs" / "plain.py"


@pytest.mark.parametrize("module", ["nimkit", "nimkit.commands.stick"])
def test_help_loads_no_heavy_library(module):
    command = [sys.executable, "-X", "importtime", "-m", module, "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("usage:") and "nimkit.commands.console" in done.stderr
    assert not any(name in done.stderr for name in ("matplotlib", "ipywidgets", "anywidget"))


def test_check_stick_exits_with_0_only_if_every_rule_passes(tmp_path, capsys):
    assert main(["check-stick", str(RIGHT)]) == 0
    path = tmp_path / "stick.py"
    assert main(["check-stick", str(path)]) == 1
    assert "does not exist" in capsys.readouterr().err
    path.write_text("print('Hello')")
    assert main(["check-stick", str(path)]) == 1
    assert "passes 1 of the 10 rules" in capsys.readouterr().out


def stand_in_for_worksheets(monkeypatch, write):
    module = SimpleNamespace(write_worksheets=write)
    monkeypatch.setitem(sys.modules, "nimkit.classroom.worksheets.printing", module)


def test_worksheet_passes_on_its_options_and_names_both_files(monkeypatch, capsys):
    calls = []

    def write(kind, out, *, seed, copies, paper):
        calls.append((kind, out, seed, copies, paper))
        return out, Path("key.pdf")

    stand_in_for_worksheets(monkeypatch, write)
    main(["worksheet", "forks"])
    assert "forks.pdf and its answer key to key.pdf" in capsys.readouterr().out
    main(["worksheet", "Sticks", "--seed=7", "--copies=3", "--out=a.pdf", "--paper=Letter"])
    assert calls == [
        ("forks", Path("forks.pdf"), 1, 1, "a4"),
        ("sticks", Path("a.pdf"), 7, 3, "letter"),
    ]


def test_an_error_from_the_system_is_one_sentence(monkeypatch, capsys, tmp_path):
    stand_in_for_worksheets(monkeypatch, lambda kind, out, **_: out.write_text(kind))
    assert main(["worksheet", "forks", "--out", str(tmp_path / "absent" / "a.pdf")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "a.pdf" in line


def test_only_lab_accepts_options_that_are_not_ours(capsys):
    with pytest.raises(SystemExit):
        main(["collect", "heap", "--port", "9999"])
    assert "--port" in capsys.readouterr().err
