"""The checks of lesson 03: other rules, and Nim."""

from functools import partial
from random import Random
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer, check_move
from nimkit.classroom.checks.check_function import check_function
from nimkit.classroom.exercises.lesson02 import losing_piles, perfect_in
from nimkit.core.solver.grundy import grundy
from nimkit.core.strategy import Function
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.referee.feedback import Feedback, judged

losing_piles_for_1_3_4 = partial(losing_piles, take=(1, 3, 4))
misere_strategy = partial(perfect_in, [Sticks(22, misere=True), Sticks(99, misere=True)])
nim_strategy = partial(
    perfect_in, [Nim(3, 4, 5), Nim(9), Nim(2, 35), Nim(1, 2, 6, 7), Nim(1, 1, 1, 2, 3)]
)


def third_heaps(answer: Any) -> Feedback:
    """The heap that makes each pair into a losing position."""
    pairs = (2, 8), (5, 9), (7, 13), (12, 15)
    right = {pair: grundy(Nim(pair)) for pair in pairs}
    for pair, typed in answer.items() if isinstance(answer, dict) else ():
        if pair in right and str(typed).lstrip("0") == f"{right[pair]:b}":
            told = f"For the pair {pair} you have {typed}. If that is binary, it is right"
            return judged(False, f"{told}: now write it as an ordinary number.")
    return check_answer(answer, right, noun="the pair")


def nim_sum(function: Function) -> Feedback:
    """The nim-sum of any number of heaps."""
    random, cases = Random(0), list[tuple[int, ...]]([(3,), (2, 2), (1, 2), (3, 4, 5)])
    for largest in (7, 20, 300, 10**6):
        for heaps in [*range(1, 9)] * 3:
            cases.append(tuple(random.randint(0, largest) for _ in range(heaps)))
    return check_function(function, lambda heaps: grundy(Nim(heaps)), cases, whole=True)


def winning_nim_move(move: Any) -> Feedback:
    """The one winning move."""
    return check_move(Nim(4, 9, 11), move)
