import subprocess
import sys

import pytest

import nimkit as nk


def test_importing_loads_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
import nimkit
nimkit.check(nimkit.Sticks(), nimkit.mod4)._repr_html_()
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in loaded - sys.stdlib_module_names if name[0] != "_"))
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["nimkit"]


@pytest.mark.parametrize("name", nk.__all__)
def test_every_name_completes_and_has_help(name):
    assert name in dir(nk)
    assert getattr(nk, name).__doc__


def test_solving_and_playing_out_load_only_the_library():
    code = """
import sys
import nimkit as nk
for game in nk.Sticks(), nk.TicTacToe(), nk.Nim() + nk.Chomp(2, 3), nk.NumberTree([1, [2, 3]]):
    nk.solve(game).distance(), nk.alphabeta(game, depth=2), nk.Menace(game).train(games=2)
    nk.play_out(game, nk.expert, nk.random_move), nk.play_out(game, nk.perfect, nk.mcts(9))
print(*sorted({name.split(".")[1] for name in sys.modules if name.startswith("nimkit.")}))
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["core", "games", "strategies"]


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="plot_trees"):
        _ = nk.plot_trees


@pytest.mark.slow
def test_any_name_can_be_the_first_that_is_used():
    program = """
import sys, nimkit
for name in nimkit._LOADED_ON_USE:
    for module in [each for each in sys.modules if each.startswith("nimkit")]:
        del sys.modules[module]
    getattr(__import__("nimkit"), name)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
