"""The checks of lessons 02 and 03, and of the homework: sticks and Nim."""

import time
from dataclasses import replace
from functools import partial, wraps
from pathlib import Path
from random import Random
from typing import Any

from nimkit.analysis.grundy import grundy
from nimkit.backstage.calling import Function, bind
from nimkit.classroom.by_hand import check_answer, check_move
from nimkit.classroom.functions import check_function
from nimkit.classroom.homework.check_stick import check_stick
from nimkit.classroom.homework.stick_report import StickReport
from nimkit.core.game import Game
from nimkit.core.solution import solve
from nimkit.games.nim.nim_game import Nim
from nimkit.games.sticks.stick_game import Sticks
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.report import Report
from nimkit.support.errors import NimkitError

AT_ONCE = 0.0005  # seconds: hundreds of times what a remainder takes


def labels(answer: Any) -> Feedback:
    """Each small pile's label, when a player takes 1 or 2."""
    solution = solve(Sticks(take=[1, 2]))
    right = {n: "win" if solution.value(n) > 0 else "loss" for n in range(8)}
    return check_answer(answer, right, noun="pile")


def losing_piles(is_losing: Function, take: tuple[int, ...] = (1, 2, 3)) -> Feedback:
    """Right on every pile, and as quick for a billion sticks as for ten."""
    solution = solve(Sticks(take=take))
    times: list[float] = []

    if not callable(is_losing):
        bind(Game(), is_losing, "answer")  # which explains it

    @wraps(is_losing)
    def timing(pile: int) -> Any:
        began = time.perf_counter()
        answer = is_losing(pile)
        times.append(time.perf_counter() - began)
        return answer

    # A loop up to a billion might fill the memory, so its slowness must show on a smaller pile.
    for piles in [range(100), *(range(10**size, 10**size + 7) for size in range(3, 10))]:
        feedback = check_function(timing, lambda n: solution.value(n) < 0, piles, own_work=False)
        if not feedback.passed:
            return feedback
        if (took := min(times[-7:])) > max(AT_ONCE, 20 * min(times)):
            return judged(
                False,
                f"Every answer was right, up to {piles[-1]:,} sticks. But a bigger pile takes it "
                f"longer ({took * 1000:.1f} ms for those), and it must answer at once for a "
                "billion: use the remainder, and do not count up to the pile or down from it.",
            )
    return replace(
        feedback, details=f"It passed on all {len(times)} piles, up to a billion sticks."
    )


losing_piles_for_1_3_4 = partial(losing_piles, take=(1, 3, 4))


def perfect_in(games: list[Game], strategy: Function) -> Report:
    """The report on the first of `games` in which the strategy is not perfect, or on the last."""
    for game in games:
        if (report := check(game, strategy)).verdict != "perfect":
            break
    return report


stick_strategy = partial(perfect_in, [Sticks(21), Sticks(103)])
misere_strategy = partial(perfect_in, [Sticks(22, misere=True), Sticks(99, misere=True)])
nim_strategy = partial(
    perfect_in, [Nim(3, 4, 5), Nim(9), Nim(2, 35), Nim(1, 2, 6, 7), Nim(1, 1, 1, 2, 3)]
)


def game_length(moves_left: Function) -> Feedback:
    """How long best play lasts."""
    solution = solve(Sticks())
    return check_function(moves_left, lambda n: solution.distance(n), range(200))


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


def stick_program(path: str) -> StickReport | Feedback:
    """The homework, in which each rule earns its own mark."""
    if not Path(path).exists():
        cure = "run your program's cell, whose very first line must be `%%writefile $program`"
        return judged(False, f"There is no file {path} yet: {cure}.")
    try:
        return check_stick(path, own_work=True)
    except NimkitError as obstacle:  # the program never ran, so it is not to blame
        return judged(False, str(obstacle))
