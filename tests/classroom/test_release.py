"""`nimkit release` removes what is the instructor's, or writes nothing and names the cell."""

from base64 import b64encode
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_notebook, new_output

from nimkit.classroom.notebooks.solved import Lesson
from nimkit.classroom.releasing.leaks import refuse_leaks
from nimkit.commands.main import main
from tests.notebooks.files import TEMPLATE, read

pytestmark = pytest.mark.slow
OUT = Path("mine-students.ipynb")
SOLUTION = "### BEGIN SOLUTION\n{}\n### END SOLUTION"


@pytest.fixture
def release(tmp_path, monkeypatch, capsys):
    def release(*cells):
        nbformat.write(new_notebook(cells=list(cells)), "mine.ipynb")
        assert (main(["release", "mine.ipynb"]) == 0) == OUT.exists()
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    return release


def picture(content):
    return {"image/svg+xml": b64encode(content.encode()).decode()}


@pytest.mark.parametrize(
    "heading",
    [
        "## For the instructor",
        "## **For the instructor**",
        "## 3. For the *teacher*",
        "For the instructor\n---",
        '---\n<a id="x"></a>\n\n## 🔒 Notes for instructors: answers',
    ],
)
def test_a_section_is_removed_to_its_real_end(tmp_path, heading):
    inside = [
        "```python\n# comment\nSECRET\n```",
        "    # code",
        "$$\nx\n=\n4\n$$",
        "### More\nSECRET",
    ]
    cells = [text("# Mine"), text(heading), *map(text, inside), code("SECRET"), text("## Play")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    kept = Lesson(tmp_path / "mine.ipynb").blank.cells
    assert [cell.source for cell in kept] == ["# Mine", "## Play"]


@pytest.mark.parametrize(
    "cell",
    [
        text("Well done.\n\n## For the instructor\nSECRET"),
        text("## Play\n\n### For the teacher to read\nSECRET"),
        text("**For the instructor**\n\nSECRET"),
        text("**For the instructor:** SECRET"),
        text("##For the instructor\nSECRET"),
        text("## Part 3: for the instructor"),
        text("<h2>Instructor's notes</h2>"),
        text("> ## Answer key"),
        text("<!-- begin solution -->4<!-- end solution -->"),
        text("=== BEGIN MARK SCHEME ==="),
        text("![](attachment:a.svg)", attachments={"a.svg": picture("<text>BEGIN SOLUTION")}),
        code("### BEGIN SOLUTION ###\nx = 4\n### END SOLUTION ###"),
        code("x = 4  # begin\u00a0solution"),
        code("# SOLUTION START\nx = 4"),
        code("# BEGIN_HIDDEN_TESTS"),
        code("x = 4  # SOLUTION"),
        code("x = 5", metadata={"tags": ["remove-cell"]}),
        text("## Solutions\n4"),
        text("## Answers\n1. 4"),
        code("# Solution: x = 4"),
        text("**Not for students:** 4"),
        text("Why? <!-- Answer: 4 -->"),
        code("# For the teacher\nx = 4"),
        code("x = 4", metadata={"tags": ["Instructor"]}),
        code("print('### BEGIN ' + 'SOLUTION')"),
    ],
    ids=lambda cell: cell.source[:30],
)
def test_what_still_looks_like_the_instructors_stops_it(release, cell):
    told = release(text("# Mine"), code("1", metadata={"tags": ["instructor"]}), cell)
    assert "Nothing was written, because cell 3 of mine.ipynb" in told


@pytest.mark.parametrize(
    "words",
    [
        "At the end, solutions are compared. Then begin solving.",
        'Tips: start answers with "Because". <!-- answer in one sentence -->',
        "Wait for the teacher. It is a front-end solution.",
        "For the teacher to mark it, download it.",
        "## Play against the teacher\nInstructor: to be announced",
        "solution = nk.solve(game)  # start answering here",
    ],
)
def test_ordinary_sentences_do_not(words):
    assert refuse_leaks(Path("mine.ipynb"), [(1, text(words))]) is None


def test_a_section_that_ends_within_a_cell_stops_it(release):
    told = release(text("## For the instructor"), text("SECRET\n\n## Play"))
    assert "seems to end in the middle of cell 2" in told


def test_a_section_that_would_take_an_exercise_with_it_stops_it(release):
    told = release(text("## For the instructor"), text("### One"), code(SOLUTION.format("x = 1")))
    assert "cell 3 of mine.ipynb is an exercise" in told


def test_pictures_and_outputs_of_a_solution_go_and_it_says_what_went(release):
    pictures = {"my board.svg": picture("<svg/>"), "board.svg": picture("SECRET")}
    asked = "![](attachment:my%20board.svg)\n\n### Solution\n\n" + SOLUTION.format(
        "![](attachment:board.svg)"
    )
    printed = [new_output("stream", text="SECRET")]
    told = release(
        text(asked, attachments=pictures),
        code(SOLUTION.format("print('SECRET')"), outputs=printed),
        text("## For the instructor"),
        code("'SECRET'"),
    )
    assert list(read(OUT).cells[0].attachments) == ["my board.svg"]
    assert "SECRET" not in OUT.read_text(encoding="utf-8")
    assert all(fact in told for fact in ("2 solutions", "cells 3 and 4", "board.svg"))


def test_the_template_without_its_play_heading_gets_the_cause(release):
    told = release(*(cell for cell in read(TEMPLATE).cells if cell.source != "## Play"))
    assert "needs `nk` from cell 4" in told and "`## Play`" in told
    assert told.count("\n") == 1


def test_a_lesson_reads_the_files_beside_it_and_changes_none(release):
    files = {"piles.csv": "3", "data/a.txt": "5", "helper.py": "x = open('b.txt').read()"}
    files |= {"b.txt": "7", "answer.txt": "SECRET", "unnamed.txt": "", "key.csv": "SECRET"}
    Path("data").mkdir()
    for name, content in files.items():
        Path(name).write_text(content)
    told = release(
        code("import helper\nprint(open('piles.csv').read(), open('data/a.txt').read(), helper.x)"),
        code(SOLUTION.format("open('answer.txt', 'w').write('SECRET!')")),
        code("print(open('answer.txt').read())"),
        code(SOLUTION.format("open('key.csv')")),
        code("[open(f'b{end}.txt') for end in ['']]"),
        code("open('absent.csv')"),
    )
    assert read(OUT).cells[0].outputs[0].text == "3 5 7\n"
    assert "SECRET" not in OUT.read_text(encoding="utf-8")
    assert {name: Path(name).read_text() for name in files} == files
    assert "piles.csv" in told and not any(each in told for each in ("answer", "unnamed", "key"))
    assert "“open('absent.csv')” fails, with FileNotFoundError" in told
