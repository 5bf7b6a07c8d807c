"""Every example in the README and the docs runs, and every link leads somewhere."""

import doctest
import re
from pathlib import Path
from textwrap import indent

import pytest

import nimkit as nk
from nimkit.commands.main import main

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page):
    text = page.read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {"nk": nk}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0
    links = re.findall(r"\]\((?!http)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_everything():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert [name for name in nk.__all__ if not re.search(rf"`(nk\.)?{name}\b", reference)] == []


def test_ci_runs_the_readmes_test_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    commands = re.search(r"```sh\n([^`]*pytest)\n```", readme)[1]
    assert indent(commands, "    ") in (ROOT / ".ci/run").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_command_is_chained_in_a_way_that_windows_powershell_lacks(page):
    assert not re.search(r"&&|\|\|", page.read_text(encoding="utf-8"))


def test_the_worksheet_example(tmp_path, monkeypatch):
    guide = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(re.search(r"^nimkit (worksheet.*)", guide, re.M)[1].split()) == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["quiz-key.pdf", "quiz.pdf"]
