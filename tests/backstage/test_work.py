import io
import sys
from dataclasses import dataclass
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from nimkit import NimkitError, TooBig, solve
from nimkit.backstage.work import Work, bulk
from nimkit.support import progress
from nimkit.support.progress import Progress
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
    with Work("Solving", 100_000) as counter:
        counter.spend(21_000)  # its clock starts once there is some work to show
        clock.now += seconds
        counter.spend(29_000)


def test_the_limit_itself_may_be_spent():
    counter = Work("Solving", 100)
    counter.spend(100)
    with pytest.raises(TooBig, match=r"Solving takes more than .* 100 steps.*limit=1_000"):
        counter.spend(1)


@pytest.mark.parametrize("limit", [0, -5, 2.5, True, "lots"])
def test_a_bad_limit_is_explained(limit):
    with pytest.raises(NimkitError, match="limit must be a whole number"):
        Work("Solving", limit)


def test_bulk_looks_inside_a_position():
    @dataclass(frozen=True)
    class State:
        text: str

    long = "x" * 3200
    assert min(bulk(long), bulk(((long,),)), bulk(frozenset([long])), bulk(State(long))) >= 100


@pytest.mark.parametrize(("usual", "last"), [(6_400, 0), (0, 6_400)])
def test_a_search_pays_for_its_usual_positions_and_not_for_its_deepest(usual, last):
    asked = []

    def moves(position):
        asked.append(position)
        number, _ = position
        # The first move leads to the longest line of play, and the others to a wide, shallow tree.
        if number < 0:
            return {"on": (number - 1, "x" * last)} if number > -30 else {}
        wide = {n: (number * 9 + n, "x" * usual) for n in range(1, 10) if number < 9**12}
        return wide if number else {0: (-1, "x" * last)} | wide

    with pytest.raises(TooBig):
        solve(Custom((0, ""), moves, lambda at: -1 if at[0] < 0 else 0), limit=2_000_000).value()
    fair_share = 2_000_000 / (12 + bulk((1_000, "x" * usual)))
    assert fair_share / 2 < len(asked) < fair_share * 2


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
    assert not progress.hushed.get()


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
