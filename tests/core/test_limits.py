import io
import sys
import tracemalloc
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from nimkit import NimkitError, TooBig, solve
from nimkit.core.support import progress
from nimkit.core.support.limits import Budget, size_of
from nimkit.core.support.progress import Progress
from tests.example_games import Custom


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.delenv("NIMKIT_PROGRESS")
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def work(clock, seconds):
    with Budget("Solving", 100_000) as counter:
        counter.spend(21_000)  # its clock starts once there is some work to show
        clock.now += seconds
        counter.spend(29_000)


def test_the_limit_itself_may_be_spent():
    counter = Budget("Solving", 100)
    counter.spend(100)
    with pytest.raises(TooBig, match=r"Solving takes more than .* 100 steps.*limit=1_000"):
        counter.spend(1)


@pytest.mark.parametrize("limit", [0, -5, 2.5, True, "lots"])
def test_a_bad_limit_is_explained(limit):
    with pytest.raises(NimkitError, match="limit must be a whole number"):
        Budget("Solving", limit)


def test_size_of_looks_inside_a_position():
    @dataclass(frozen=True)
    class State:
        text: str

    long = "x" * 3200
    assert min(map(size_of, [long, ((long,),), State(long)])) > 3200


@pytest.mark.parametrize(
    ("start", "moves"),
    [
        (("", 0), lambda at: {n: (at[0] + "x" * 9, n) for n in range(2)}),
        ((0, ""), lambda at: {n: (at[0] * 9 + n, str(n) * 6400) for n in range(1, 10)}),
        (0, lambda n: {step: n + step for step in range(1, 4)}),
        (0, lambda n: {1: n + 1}),
    ],
    ids=["growing", "large and wide", "three moves", "one move"],
)
def test_an_endless_game_stays_near_the_memory_that_its_limit_allows(start, moves):
    tracemalloc.start()
    with pytest.raises(TooBig):
        solve(Custom(start, moves), limit=150_000).value()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6_000_000 + 1_500_000  # a hundredth of 600 MB, and the sample of the game


def test_a_position_may_hold_its_game():
    class Held:
        game = None

    held = Held()
    held.game = Custom(0, dict)
    assert size_of(held) > 0


def test_positions_that_double_are_refused_while_they_are_small():
    asked = []
    game = Custom(("x", 0), lambda at: asked.append(len(at[0])) or {1: (at[0] * 2, 1)})
    with pytest.raises(TooBig):
        solve(game).value()
    assert max(asked) < 10_000_000


def test_only_long_work_shows_progress_and_then_wipes_it(clock, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    work(clock, 0.9)
    assert sys.stderr.getvalue() == ""
    work(clock, 1.1)
    shown, wiped = filter(None, sys.stderr.getvalue().split("\r"))
    assert (shown.strip(), wiped.strip()) == ("Solving: 50% of the work limit", "")


def test_a_pipe_gets_no_progress(clock, capsys):
    work(clock, 2)
    assert capsys.readouterr() == ("", "")


def test_progress_inside_progress_is_silent(clock, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with Progress("Checking", 10):
        work(clock, 2)
    assert sys.stderr.getvalue() == ""
    assert progress.display.get() is None


def test_a_notebook_gets_one_bar_that_an_interruption_removes(clock, monkeypatch):
    ipython = Mock()
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    with pytest.raises(KeyboardInterrupt), Progress("<Solving>", 10, wait=0) as bar:
        bar.update(3)
        raise KeyboardInterrupt
    display = ipython.display.display
    display.assert_called_once()
    assert display.call_args.args[0]["text/html"].endswith("&lt;Solving&gt;: 3 of 10")
    assert display.return_value.update.call_args.args[0]["text/html"] == ""
