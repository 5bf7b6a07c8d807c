import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import nimkit as nk
from tests.student_games import plain_minimax

GAME = nk.Sticks(10)


def endless(n):
    while True:
        pass


def stubborn(n):
    while True:
        try:
            print("still here")
        except Exception:
            continue


def asleep(n):
    time.sleep(2)
    return 1


@pytest.mark.parametrize(
    "strategy", [endless, stubborn, nk.Rules([endless]), nk.lookahead(1, endless)]
)
def test_an_endless_loop_is_broken_and_is_ended(strategy, capsys):
    threads, stdout = threading.active_count(), sys.stdout
    with ThreadPoolExecutor(1) as pool:  # off the main thread, as in a widget
        report = pool.submit(nk.check, GAME, strategy, seconds=0.2).result()
    assert report.verdict == "broken"
    assert "too slow or endless" in str(report)
    assert "seconds=30" in str(report)
    for thread in threading.enumerate():
        if type(thread).__name__ == "_Worker":
            thread.join(10)
    assert threading.active_count() <= threads
    assert (sys.stdout, capsys.readouterr().out) == (stdout, "")


def test_a_call_that_cannot_be_stopped_is_left_behind_and_the_streams_are_restored():
    streams = sys.stdout, sys.stderr
    assert "time.sleep(2)" in str(nk.check(GAME, asleep, seconds=0.2))
    assert (sys.stdout, sys.stderr) == streams


def test_the_streams_are_restored_when_one_watch_is_abandoned_inside_another():
    streams = sys.stdout, sys.stderr
    feedback = nk.check_exercise(lambda strategy: nk.check(GAME, strategy), asleep, seconds=0.2)
    assert "too slow" in str(feedback)
    for thread in threading.enumerate():
        if type(thread).__name__ == "_Worker":
            thread.join(10)
    assert (sys.stdout, sys.stderr) == streams


@pytest.mark.slow
def test_the_time_is_for_each_move_and_built_ins_are_exempt():
    assert nk.check(GAME, lambda n: time.sleep(0.25) or n % 4 or 1, seconds=2).verdict == "perfect"
    assert nk.check(nk.TicTacToe(), nk.perfect, seconds=1e-9).verdict == "perfect"


@pytest.mark.parametrize(
    "tool",
    [
        lambda: nk.play_out(GAME, endless, nk.mod4, seconds=0.1),
        lambda: nk.odds(GAME, nk.mod4, endless, seconds=0.1),
        lambda: nk.Menace(GAME).train(endless, seconds=0.1),
    ],
)
def test_every_tool_is_guarded(tool):
    with pytest.raises(ValueError, match="endless was too slow or endless"):
        tool()


def chatty(n):
    print("pile", n)
    return n % 4 or 1


def test_prints_do_not_flood_the_page(capsys):
    report = nk.check(nk.Sticks(500), chatty)
    assert (report.verdict, capsys.readouterr().out) == ("perfect", "")
    assert "chatty printed 500 lines, beginning:\n  pile 1\n" in str(report)
    nk.play_out(nk.Sticks(500), chatty, nk.mod4)
    assert len(capsys.readouterr().out.splitlines()) == 4


@pytest.mark.slow
def test_a_students_plain_minimax_passes():
    # The benchmark runs this with the default time; a test must pass on a busy machine too.
    assert nk.check(nk.TicTacToe(), plain_minimax, seconds=60).verdict == "perfect"
