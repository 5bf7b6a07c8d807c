"""The checks of lesson 02: the stick game."""

import time
from dataclasses import replace
from functools import partial, wraps
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import check_function
from nimkit.core.game import Game, Position
from nimkit.core.solver.solution import solve
from nimkit.core.strategy import Function, bind
from nimkit.games.sticks import Sticks
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.report import Report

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
        bind(Game(), is_losing, "answer")  # this raises an error that names the fault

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
                "billion.",
            )
    return replace(
        feedback, details=f"It passed on all {len(times)} piles, up to a billion sticks."
    )


def perfect_in(games: list[Game], strategy: Function) -> Report:
    """The report on the first of `games` in which the strategy is not perfect, or on the last."""
    return first_imperfect([(game, game.start) for game in games], strategy)


def first_imperfect(cases: list[tuple[Game, Position]], strategy: Function) -> Report:
    """The same, from given positions."""
    for number, (game, position) in enumerate(cases):
        report = check(game, strategy, position=position)
        if number and report.verdict == "not attempted":  # for it has moved in an earlier game
            report.verdict = "broken"
        if report.verdict != "perfect":
            break
    return report


stick_strategy = partial(perfect_in, [Sticks(21), Sticks(103)])


def game_length(moves_left: Function) -> Feedback:
    """How long best play lasts."""
    solution = solve(Sticks())
    return check_function(moves_left, lambda n: solution.distance(n), range(200))
