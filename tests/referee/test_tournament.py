import random
import re
import time
from _thread import interrupt_main
from fractions import Fraction
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

import nimkit as nk
from tests.student_games import NASTY

pytestmark = pytest.mark.slow
GOOD = "def strategy(n):\n    return n % 4 or 1  # é\n"


def test_small_games_give_exact_expectations():
    game = nk.TicTacToe()
    entries = {"random": nk.random_move, "rules": nk.newell_simon, "short": nk.lookahead(1)}
    result = nk.tournament(game, entries)
    assert result.exact
    assert [entry.name for entry in result.ranking] == ["rules", "short", "random"]
    for (first, second), found in result.results.items():
        assert found == nk.odds(game, entries[first], entries[second])
    assert sum(entry.points for entry in result.ranking) == Fraction(3, 2)
    assert result.ranking[0].losses == 0


def test_big_games_and_dice_are_seeded():
    def roller(game, board):
        return random.choice(list(game.moves(board)))

    entries, state = [nk.random_move, roller, nk.lookahead(1)], random.getstate()
    for game in (nk.TicTacToe(5, 4), nk.TicTacToe()):
        once, again, other = (nk.tournament(game, entries, seed=seed) for seed in (1, 1, 2))
        assert once.results == again.results != other.results
        assert "luck plays a part" in str(once)
    assert random.getstate() == state


@pytest.mark.parametrize(
    "game", [nk.Sticks(21), nk.Sticks(40_001, take=(1, 2, 3, 9_000))], ids=repr
)
def test_a_folder_with_every_kind_of_broken_entry(tmp_path, game):
    broken = {
        "syntax": ("def strategy(n)\n    return 1\n", "not valid Python"),
        "unnamed": ("def mine(n):\n    return 1\n", "defines no `strategy`"),
        "crashes": ("import no_such_module\n", "Line 1: import no_such_module"),
        "hangs": ("while True:\n    pass\n", "too slow or endless"),
        "asks": ("n = input()\n", "cannot ask for input"),
        "exits": ("raise SystemExit\n", "SystemExit"),
        "called": ("strategy = 3\n", "should be a function"),
        "cheats": ("def strategy(n):\n    return 4\n", "Line 2: return 4"),
        "loops": ("def strategy(n):\n    while True:\n        pass\n", "too slow or endless"),
        "binary": ("\0\1", "binary.py"),
    }
    for name, (source, _) in broken.items():
        (tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
    (tmp_path / "good one é.py").write_bytes(GOOD.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "zlatin.py").write_bytes(f"{GOOD}if __name__ == '__main__': 1/0".encode("cp1252"))
    (tmp_path / "notes.txt").write_text("not an entry", encoding="utf-8")
    result = nk.tournament(game, tmp_path, seconds=0.5, games=1)
    assert [entry.name for entry in result.ranking[:2]] == ["good one é", "zlatin"]
    assert all(entry.points == 0 for entry in result.ranking[2:])
    assert result.forfeits.keys() == broken.keys()
    for name, (_, words) in broken.items():
        assert words in result.forfeits[name]
    assert str(tmp_path) not in str(result)


def test_an_edited_file_is_read_again(tmp_path):
    for source, forfeits in ((GOOD, []), (GOOD.replace("or 1", "or 0"), ["entry"])):
        (tmp_path / "entry.py").write_text(source, encoding="utf-8")
        assert list(nk.tournament(nk.Sticks(), [tmp_path, nk.mod4]).forfeits) == forfeits


def test_names_are_kept_apart_and_stay_text():
    twins = nk.tournament(nk.Sticks(), [lambda n: 1, lambda n: 1])
    assert [entry[:2] for entry in twins.ranking] == [(1, "lambda"), (1, "lambda (2)")]
    html = nk.tournament(nk.Sticks(), {NASTY: nk.mod4, "b": nk.mod4})._repr_html_()
    assert "<script>" not in html
    assert "&lt;script&gt;" in html


@pytest.mark.parametrize(
    ("entries", "words"),
    [([nk.mod4], "two entries or more"), (nk.mod4, "give a list"), ("nowhere", "no folder")],
)
def test_bad_entries(entries, words):
    with pytest.raises(ValueError, match=words):
        nk.tournament(nk.Sticks(), entries)


def class_files():
    helped = "import helper\ndef strategy(n):\n    return helper.move(n)\n"
    lazy = "def strategy(n):\n    from helper import move\n    return move(n)\n"
    return {
        "notepad.py.txt": GOOD.encode(),
        "gbk.py": f'# coding: gbk\n名 = "学生表淺"\n{GOOD}'.encode("gbk"),
        "borrower.py": b"import nimkit as nk\nstrategy = lambda n: nk.mod4(nk.Sticks(), n)\n",
        "alias.py": b"from nimkit import mod4 as strategy\n",
        "lesson.py": b"def strategy(n):\n    return cube.start\n",
        "work.ipynb": b"{}",
        "Student A_11_assignsubmission_file_/entry.py": helped.encode(),
        "Student A_11_assignsubmission_file_/helper.py": b"def move(n): return n % 4 or 1",
        "studentb_7_6001_entry.py": b"broken(",
        "studentb_7_6500_entry-1.py": lazy.encode(),
        "studentb_7_6501_helper.py": b"def move(n): return 1",
    }


@pytest.mark.parametrize("zipped", [False, True])
def test_every_file_that_a_class_hands_in_is_entered_or_explained(tmp_path, zipped):
    with ZipFile(tmp_path / "class.zip", "w") as archive:
        for name, content in class_files().items():
            archive.writestr(name, content)
        archive.extractall(tmp_path / "class")
    result = nk.tournament(nk.Sticks(), tmp_path / ("class.zip" if zipped else "class"))
    names = [entry.name for entry in result.ranking]
    assert set(names[:5]) == {"notepad", "gbk", "borrower", "alias", "Student A"}
    assert (names[5:], list(result.forfeits)) == (["studentb", "lesson"], ["lesson"])
    assert sorted(name.rpartition("_")[2] for name in result.left_out) == [
        *("/helper.py", "entry.py", "helper.py", "work.ipynb")
    ]
    marked = re.findall(r"(\w+) \((uses nimkit's play|forfeited)\)", str(result))
    assert sorted(name for name, _ in marked) == ["alias", "borrower", "lesson"]
    assert "Left out: work.ipynb (an entry must be a .py file" in str(result)


def test_one_saved_file_can_be_tried_as_lesson_08_does(tmp_path):
    (tmp_path / "mine.py").write_bytes(class_files()["lesson.py"])
    result = nk.tournament(nk.Sticks(), [tmp_path / "mine.py", nk.mod4])
    assert "name 'cube' is not defined" in result.forfeits["mine"]


def test_a_slow_entry_is_named_as_it_plays_and_interrupt_gives_the_table_so_far(monkeypatch):
    shown = []

    def show(progress, done, note=""):
        shown.append(note)
        if "s a move" in note:
            interrupt_main()
            time.sleep(5)

    def dawdler(n):
        time.sleep(0.5)
        return 1

    monkeypatch.setattr("nimkit.core.support.progress.Progress.update", show)
    result = nk.tournament(nk.Sticks(), [dawdler, nk.mod4, nk.random_move])
    assert re.fullmatch(r"2 of 6 pairings; now dawdler \(\d.\d s a move\)", shown[-1])
    assert [entry.name for entry in result.ranking] == ["mod4", "random_move"]
    assert "the table so far, without dawdler. dawdler took" in str(result)
    assert (result.finished, "dawdler" in result._repr_html_()) == (False, True)


def test_dice_cost_about_the_games_and_give_one_result_at_any_speed():
    def result_with(pause):
        asked = []

        def roller(game, board):
            time.sleep(pause if len(asked) < 4 else 0)
            asked.append(board)
            return random.choice(list(game.moves(board)))

        entries = [roller, nk.random_move, nk.newell_simon]
        return nk.tournament(nk.TicTacToe(), entries, games=3).results, len(asked)

    quick, slow = result_with(0), result_with(0.4)
    assert quick == slow
    assert quick[1] < 12 * 5 + 10  # twelve games of at most five moves


def test_a_random_taunt_leaves_the_odds_exact():
    assert nk.tournament(nk.Sticks(), [lambda n: random.random() and 1, nk.mod4]).exact


@pytest.fixture
def class_entries(tmp_path, monkeypatch):
    """Two files that play alike. By the referee's clock, one of them takes 0.7 s a move."""
    clock = SimpleNamespace(now=0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr("nimkit.referee.tournament.time", clock)
    entry = "import nimkit.referee.tournament as t\ndef strategy(game, board):\n"
    for name, seconds in [("quick", 0.3 - 1e-6), ("slow", 0.7)]:
        moves = f"    t.time.now += {seconds}\n    return list(game.moves(board))"
        (tmp_path / f"{name}.py").write_text(entry + moves)
    return tmp_path


@pytest.mark.parametrize("games", [1, 10])
def test_the_lessons_limit_holds_in_the_class_tournament(class_entries, games):
    result = nk.tournament(nk.ConnectFour(), class_entries, games=games)
    assert list(result.forfeits) == ["slow"] and result.ranking[0].name == "quick"
    assert re.fullmatch(
        r"It takes 0.700 s a move on average, and .* 0.3 s.", result.forfeits["slow"]
    )
    assert re.search(r"s/move\n.*quick.*0\.300\n.*slow \(forfeited\).*0\.700", repr(result))


def test_the_pace_can_be_chosen_and_other_games_have_none(class_entries):
    assert not nk.tournament(nk.ConnectFour(), class_entries, games=1, pace=1).forfeits
    assert not nk.tournament(nk.Sticks(9), class_entries).forfeits
    assert list(nk.tournament(nk.Sticks(9), class_entries, pace=0.5).forfeits) == ["slow"]
