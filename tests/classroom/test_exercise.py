"""An instructor's own check gets all that the lessons' checks get."""

import random
import re
import sys
import time

import pytest

import nimkit as nk
from nimkit.classroom.checks.check_exercise import SECONDS
from nimkit.classroom.marking.course import CONFIG

GAME = nk.Sticks(10, take=(1, 2))


def perfect_at_one_or_two(strategy):
    return nk.check(GAME, strategy)


def unwritten(n):
    raise NotImplementedError


@pytest.mark.parametrize(
    ("check", "answer", "words"),
    [
        (perfect_at_one_or_two, lambda n: n % 3 or 1, "Right."),
        (perfect_at_one_or_two, lambda n: 1, "Not yet. The goal is the verdict Perfect."),
        (perfect_at_one_or_two, lambda n: nk.perfect(GAME, n), "asks nimkit for the answer"),
        (perfect_at_one_or_two, unwritten, "Not attempted yet."),
        (lambda move: nk.check_move(GAME, move), 1, "Right."),
        (lambda move: nk.check_move(GAME, move), ..., "Not attempted yet."),
        (lambda piles: (len(piles) > 2, "Give three."), [3], "Not yet. Give three."),
        (lambda piles: (len(piles) > 2, "Give three."), 3, "Not yet. Your code raised TypeError"),
    ],
)
def test_a_check_of_your_own(check, answer, words):
    feedback = nk.check_exercise(check, answer)
    assert words in str(feedback)
    assert feedback.passed == (words == "Right.")


def test_borrowing_can_be_allowed():
    assert nk.check_exercise(perfect_at_one_or_two, nk.perfect, own_work=False).passed


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("02 is losing", "no check called '02 is losing'"),
        (lambda x: True, "must return feedback"),
        (lambda x: ("no", "Too few."), "must return"),
    ],
)
def test_a_faulty_check_is_refused(check, words):
    with pytest.raises(ValueError, match=words):
        nk.check_exercise(check, 1)


def test_the_student_runs_out_of_time_before_the_marker_would():
    def dawdles(game, board):
        time.sleep(0.4)
        return list(game.moves(board))

    feedback = nk.check_exercise("05 best_move", dawdles, seconds=1)
    assert "too slow for this check, which has 1 s in all" in str(feedback)
    assert int(re.search(r"timeout = (\d+)", CONFIG)[1]) > SECONDS


def test_dice_fall_alike_for_everyone_and_nothing_is_left_changed():
    def state():
        return random.getstate(), sys.getrecursionlimit(), sys.stdout, input

    told = set()
    for seed in range(2):
        random.seed(seed)
        before = state()
        told.add(str(nk.check_exercise("02 my_move", lambda n: random.randint(0, 3))))
        assert state() == before
    assert len(told) == 1


def test_a_line_of_a_helper_is_said_to_be_the_helpers():
    def remainder(n):
        return n % 0

    def is_losing(n):
        return remainder(n) == 0

    assert " of remainder: return n % 0" in repr(nk.check_exercise("02 is_losing", is_losing))
