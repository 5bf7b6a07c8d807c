import random
import re
import time
from _thread import interrupt_main
from fractions import Fraction
from math import comb
from threading import Lock
from types import SimpleNamespace
from zipfile import ZipFile

import psutil
import pytest

import nimkit as nk
from nimkit.referee.tournaments.margins import margin
from nimkit.referee.tournaments.openings import openings
from nimkit.referee.tournaments.swiss import swiss_round
from tests.games_with_turns import Pig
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


def test_a_dict_may_name_a_file(tmp_path):
    (tmp_path / "a.py").write_text(GOOD, encoding="utf-8")
    result = nk.tournament(nk.Sticks(), {"mine": str(tmp_path / "a.py"), "b": nk.random_move})
    assert [entry.name for entry in result.ranking] == ["mine", "b"] and not result.forfeits


def test_one_saved_file_can_be_tried_as_lesson_08_does(tmp_path):
    (tmp_path / "mine.py").write_bytes(class_files()["lesson.py"])
    result = nk.tournament(nk.Sticks(), [tmp_path / "mine.py", nk.mod4])
    assert "name 'cube' is not defined" in result.forfeits["mine"]


def test_a_slow_entry_is_named_as_it_plays_and_interrupt_gives_the_table_so_far(monkeypatch):
    shown = []

    def show(progress, done, note=""):
        shown.append(note)
        if note.startswith("1 of 3") and "dawdler" in note:
            interrupt_main()
            time.sleep(5)

    def dawdler(n):
        time.sleep(0.5)
        return 1

    monkeypatch.setattr("nimkit.core.support.progress.Progress.update", show)
    result = nk.tournament(nk.Sticks(), [dawdler, nk.mod4, nk.random_move], pace=0.3)
    assert shown[-1] == "1 of 3 pairings; now dawdler"
    assert [entry.name for entry in result.ranking] == ["mod4", "random_move"]
    assert "Interrupted: this is the table so far. dawdler has not played yet" in str(result)
    assert not result.forfeits and "dawdler" not in result.times
    assert (result.finished, "dawdler" in result._repr_html_()) == (False, True)


def test_dice_cost_about_the_games_and_give_one_result_at_any_speed():
    def result_with(pause):
        asked = []

        def roller(game, board):
            time.sleep(pause if len(asked) < 4 else 0)
            asked.append(board)
            return random.choice(list(game.moves(board)))

        entries = [roller, nk.random_move, nk.newell_simon]
        return nk.tournament(nk.TicTacToe(), entries, games=3, workers=1).results, len(asked)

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
    monkeypatch.setattr("nimkit.referee.tournaments.jobs.time", clock)
    entry = "import nimkit.referee.tournaments.jobs as t\ndef strategy(game, board):\n"
    for name, seconds in [("quick", 0.3 - 1e-6), ("slow", 0.7)]:
        moves = f"    t.time.now += {seconds}\n    return list(game.moves(board))"
        (tmp_path / f"{name}.py").write_text(entry + moves)
    return tmp_path


@pytest.mark.parametrize("games", [1, 10])
def test_the_lessons_limit_holds_in_the_class_tournament(class_entries, games):
    result = nk.tournament(nk.ConnectFour(), class_entries, games=games, workers=1)
    assert list(result.forfeits) == ["slow"] and result.ranking[0].name == "quick"
    assert re.fullmatch(
        r"It takes 0.700 s a move on average, and .* 0.3 s.", result.forfeits["slow"]
    )
    assert re.search(r"s/move\n.*quick.*\n.*slow \(forfeited\).*0\.700", repr(result))


def test_the_pace_can_be_chosen_and_other_games_have_none(class_entries):
    def forfeits(game, **options):
        return list(nk.tournament(game, class_entries, workers=1, **options).forfeits)

    assert forfeits(nk.ConnectFour(), games=1, pace=1) == forfeits(nk.Sticks(9)) == []
    assert forfeits(nk.Sticks(9), pace=0.5) == ["slow"]


def test_two_entries_with_no_chance_play_different_openings_in_both_seats():
    first_seen = {"left": [], "right": []}

    def player(name, side):
        def move(game, board):
            if board.count(".") == 40:
                first_seen[name].append(board)
            return side(game.moves(board))

        return move

    entries = {"left": player("left", min), "right": player("right", max)}
    nk.tournament(nk.ConnectFour(), entries, games=20, workers=1)
    assert first_seen["left"] == first_seen["right"] and len(set(first_seen["left"])) == 20


@pytest.mark.parametrize("game", [nk.Sticks(1), nk.Sticks(5), nk.TicTacToe(), Pig(8)], ids=repr)
def test_no_opening_ends_the_game(game):
    assert not any(each.over for each in openings(nk.Match(game), random.Random(0), 100))


def test_copies_cannot_be_told_apart_and_a_better_player_can():
    entries = [nk.random_move] * 3 + [nk.lookahead(2)]
    result = nk.tournament(nk.ConnectFour(5, 5), entries, games=15)
    assert [sorted(group) for group in result.too_close] == [
        ["random_move", "random_move (2)", "random_move (3)"]
    ]
    assert "Margin" in str(result) and "cannot be told apart" in result._repr_html_()
    assert "Margin" not in str(nk.tournament(nk.Sticks(), [nk.mod4] * 2))


@pytest.mark.parametrize("games", [2, 4, 10, 60])
def test_a_margin_holds_the_true_score_about_19_times_in_20(games):
    for true in (each / 50 for each in range(51)):
        held = [
            wins
            for wins in range(games + 1)
            if abs(wins / games - true) <= margin(wins / games, games)
        ]
        assert sum(comb(games, n) * true**n * (1 - true) ** (games - n) for n in held) > 0.945


@pytest.mark.parametrize("entries", [4, 7, 12, 30, 31])
def test_swiss_rounds_pair_everyone_and_nobody_twice(entries):
    chance, names, met = random.Random(entries), list(map(str, range(entries))), []
    for _ in range(entries // 2):
        pairs = swiss_round(names, {name: chance.randrange(3) for name in names}, met)
        assert len({name for pair in pairs for name in pair}) == entries // 2 * 2
        met += pairs
    assert len(set(map(frozenset, met))) == len(met)
    played = [sum(name in pair for pair in met) for name in names]
    assert max(played) - min(played) <= 1


def test_swiss_rounds_find_the_best_with_fewer_games():
    entries = {str(n): nk.random_move for n in range(7)} | {"best": nk.mod4, "broken": lambda n: 9}
    result = nk.tournament(nk.Sticks(), entries, rounds=3)
    assert [result.ranking[0].name, result.ranking[-1].name] == ["best", "broken"]
    assert len(result.results) == 2 * 3 * 4 and "3 Swiss rounds" in result._repr_html_()
    assert "Swiss" not in str(nk.tournament(nk.Sticks(), entries, rounds=8))


def workers_left():
    return [each for each in psutil.Process().children() if "Loky" in " ".join(each.cmdline())]


@pytest.mark.parametrize("rounds", [None, 2])
@pytest.mark.parametrize("size", [3, 5])
def test_a_seed_gives_one_table_for_any_number_of_workers(tmp_path, rounds, size):
    class Mine(nk.TicTacToe):  # as in a notebook, no worker can import it
        pass

    def later(game, board):
        return min(game.moves(board)) if board.count("X") < 2 else 1 // 0

    lock = Lock()  # it cannot be sent
    counting = (
        "n = 0\ndef strategy(g, b):\n    global n\n    n += 1\n    return [*g.moves(b)][n % 2 - 1]"
    )
    (tmp_path / "counting.py").write_text(counting)
    entries = [tmp_path, later, nk.mcts(9), lambda g, b: lock and random.choice([*g.moves(b)])]
    one, two = (
        nk.tournament(Mine(size, 3), entries, games=6, rounds=rounds, workers=workers)
        for workers in (1, 2)
    )
    assert (one.ranking, one.results) == (two.ranking, two.results)
    assert list(one.forfeits) == list(two.forfeits) == ["later"] and not workers_left()


def test_an_entry_that_ends_its_worker_costs_only_itself(tmp_path):
    move = "import os\ndef strategy(g, b):\n    return os._exit(1) if {} else [*g.moves(b)]"
    sources = {"a": move.format(0), "late": move.format("b.count('.') < 38"), "z": move.format(0)}
    for name, source in (sources | {"loading": "import os\nos._exit(1)"}).items():
        (tmp_path / f"{name}.py").write_text(source)
    result = nk.tournament(nk.ConnectFour(), tmp_path, games=2)
    assert result.finished and sorted(result.forfeits) == ["late", "loading"]
    assert "ended the Python process" in str(result) and not workers_left()


def test_interrupt_stops_the_workers_and_gives_the_table_so_far(monkeypatch):
    def show(progress, done, note=""):
        if done and "pairings" in note:
            assert workers_left()
            raise KeyboardInterrupt

    def sleeper(game, board):
        return [*game.moves(board)] if board == game.start else time.sleep(60)

    monkeypatch.setattr("nimkit.core.support.progress.Progress.update", show)
    entries = [nk.random_move, nk.lookahead(1), nk.lookahead(2), sleeper]
    result = nk.tournament(nk.ConnectFour(), entries, games=1, workers=2, seconds=90)
    assert len(result.ranking) == 2 and "Interrupted" in str(result) and not workers_left()


def test_a_game_that_is_too_big_for_check_points_to_a_tournament():
    def mine(board):
        return 0

    with pytest.raises(nk.TooBig, match=r"nk.tournament\(game, \[mine, nk.mcts"):
        nk.check(nk.ConnectFour(), mine, limit=10_000)
