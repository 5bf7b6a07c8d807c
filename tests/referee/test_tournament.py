import random
from fractions import Fraction

import pytest

import nimkit as nk
from tests.student_games import NASTY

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
