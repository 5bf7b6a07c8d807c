from fractions import Fraction

import matplotlib.colors
import pytest
from pypdf import PdfReader

import nimkit as nk
from nimkit.classroom.worksheets.printing import INKS, KINDS, different_sheets, write_worksheets
from nimkit.commands.main import main
from nimkit.drawing.scene import Text

pytestmark = pytest.mark.slow


def words(scene):
    return [shape.text for shape in scene.shapes if isinstance(shape, Text) and shape.text]


@pytest.mark.parametrize("kind", KINDS)
def test_numbered_copies_and_a_separate_key(kind, tmp_path):
    out = tmp_path / "für die Klasse" / "sheet.pdf"
    assert main(["worksheet", kind, "--copies", "2", "--paper", "letter", "--out", str(out)]) == 0
    for path, is_key in ((out, False), (out.with_name("sheet-key.pdf"), True)):
        pages = PdfReader(path).pages
        assert [tuple(page.mediabox[2:]) for page in pages] == [(612, 792)] * 2
        for number, page in enumerate(pages, 1):
            assert f"Copy {number}" in page.extract_text()
            assert ("answer key" in page.extract_text()) == is_key


@pytest.mark.parametrize("kind", KINDS)
def test_copies_differ_and_a_seed_repeats_them(kind):
    sheets = different_sheets(kind, 7, 6)
    assert sheets[:2] == different_sheets(kind, 7, 2) != different_sheets(kind, 8, 2)
    assert len({repr(sheet) for sheet in sheets}) == 6
    assert all(len(words(each.solved)) > len(words(each.blank)) for s in sheets for each in s)


def test_each_alphabeta_tree_prunes_and_its_key_is_right():
    for sheet in different_sheets("alphabeta", 1, 10):
        for problem, shape in zip(sheet, [(3, 3), (3, 2, 2), (2, 2, 2, 2)], strict=True):
            tree = [int(text) for text in words(problem.blank) if text.isdigit()]
            for size in shape[:0:-1]:
                tree = [tree[at : at + size] for at in range(0, len(tree), size)]
            game = nk.NumberTree(tree)
            search, saved = (
                nk.alphabeta(game),
                nk.minimax(game).visited - nk.alphabeta(game).visited,
            )
            assert saved > 0
            assert words(problem.solved)[1:3] == ["▲", str(search.value)]
            assert words(problem.solved)[-1] == f"Entered {search.visited} nodes and saved {saved}."


def test_the_inks_are_black_white_and_grey():
    assert all(len(set(matplotlib.colors.to_rgb(ink))) == 1 for ink in INKS.values())


@pytest.mark.parametrize("name", ["quiz.pdf", "quiz-key.pdf"])
def test_a_pdf_is_replaced_only_if_it_is_just_as_we_wrote_it(tmp_path, name):
    out, theirs = tmp_path / "quiz.pdf", tmp_path / name
    for seed in 1, 2:
        write_worksheets("playroom", out, seed=seed)
    for content in b"%PDF-1.4 an exam", theirs.read_bytes() + b"% with notes added":
        theirs.write_bytes(content)
        before = {each: each.read_bytes() for each in tmp_path.iterdir()}
        with pytest.raises(nk.NimkitError, match=f"{name} would be lost.*choose another name"):
            write_worksheets("playroom", out, seed=3)
        with pytest.raises(nk.NimkitError, match="would be lost"):
            nk.step_through(nk.Sticks(1)).save_pdf(theirs)
        assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


def test_only_a_pdf_is_ever_written_over(tmp_path):
    (lesson := tmp_path / "mine.ipynb").write_text("work", encoding="utf-8")
    assert main(["worksheet", "sticks", "--out", str(lesson)]) == 0
    assert lesson.read_text(encoding="utf-8") == "work"


@pytest.mark.parametrize("copies", ["0", "201"])
def test_a_bad_number_of_copies(copies, tmp_path, capsys):
    assert main(["worksheet", "forks", "--copies", copies, "--out", str(tmp_path)]) == 1
    assert "copies" in "".join(capsys.readouterr())
    assert not list(tmp_path.iterdir())


def test_the_expectimax_key_is_right():
    for sheet in different_sheets("expectimax", 1, 10):
        numbers = [Fraction(text) for text in words(sheet[0].blank) if text[0].isdigit()]
        chances, leaves = numbers[:6], numbers[6:]
        averages = [chances[n] * leaves[n] + chances[n + 1] * leaves[n + 1] for n in (0, 2, 4)]
        solved = [Fraction(text) for text in words(sheet[0].solved) if text[0].isdigit()]
        assert solved[:4] == [max(averages), *averages]


def test_the_playroom_sheet_keeps_the_secret_that_its_key_tells():
    [[problem]] = different_sheets("playroom", 1, 1)
    assert "1, 2 or 3" in problem.question
    assert "multiples" not in " ".join([problem.question, *words(problem.blank)])
    assert words(problem.solved)[-1] == "multiples of 4"
