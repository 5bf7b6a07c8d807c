"""`check_exercise`: the one check that a student sees and that the marker counts."""

import builtins
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from nimkit.classroom.checks.check_function import feedback_on, with_printed
from nimkit.classroom.exercises import CHECKS
from nimkit.classroom.homework.stick_report import StickReport
from nimkit.core.errors import NimkitError, brief, is_bool
from nimkit.core.strategy import name_of, random_state_restored
from nimkit.core.support.prose import listing
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.guard.memory import memory_capped
from nimkit.referee.guard.own_work import empty_caches, unaided
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import replaced, watch
from nimkit.referee.guard.watched import Watched, limits_are_fixed
from nimkit.referee.report import Report

SECONDS = 25  # a course gives each cell 30, so the marker never cuts a check short
MEGABYTES = 200  # with the kernel and its server, about what Binder promises
DEEPEST = 3_000  # calls; much deeper, and recursion through C ends the kernel


def check_exercise(
    check: str | Callable[..., Any], *answers: Any, own_work: bool = True, seconds: float = SECONDS
) -> Feedback:
    """Run `check(*answers)` as the marker will, and show the verdict. Marks go by its `.passed`.

    `check` names one of the lessons' checks, or is your own function. That returns what
    `check_answer`, `check_move`, `check_function`, `check_goal`, `check_stick` or `check` gave (a
    strategy passes if it is perfect), or a pair: whether the goal is met, and a sentence. It has
    `seconds` in all. With `own_work`, no function among the answers may ask nimkit for answers.

    >>> check_exercise("02 is_losing", lambda n: n % 2 == 0)
    Not yet. lambda(2) gave True, but the right answer is False.
    """
    judge, whole = _find(check), _WholeCheck(seconds)
    given = [unaided(each) if own_work and _is_function(each) else each for each in answers]

    def run() -> Any:
        try:
            return judge(*given)
        except StudentError:
            raise
        except (Exception, SystemExit) as error:
            raise whole.crashed(None, error, name_of(judge)) from None

    if answers and all(each is ... for each in answers):
        feedback = UNTRIED
    else:
        try:
            empty_caches(judge, *answers)
            with _same_for_everyone():
                feedback = _as_feedback(watch(run, whole), name_of(judge))
        except StudentError as failure:
            feedback = feedback_on(failure)
    feedback = with_printed(feedback, whole)
    if (ipython := sys.modules.get("IPython")) and ipython.get_ipython():
        ipython.display.display(feedback)
    return feedback


def _find(check: Any) -> Callable[..., Any]:
    if callable(check):
        return check  # type: ignore[no-any-return]
    if not isinstance(check, str) or check not in CHECKS:
        raise NimkitError(
            f"There is no check called {brief(check)}: give your own function, or one of "
            f"{listing(map(repr, CHECKS), most=4)}."
        )
    return CHECKS[check]


def _is_function(answer: Any) -> bool:
    return callable(answer) and not isinstance(answer, type)


def _as_feedback(result: Any, check: str) -> Feedback:
    match result:
        case Feedback():
            return result
        case Report(failure=StudentError() as failure) if failure.unfinished and failure.blank:
            return feedback_on(failure)
        case Report(verdict="perfect"):
            return judged(True, evidence=result)
        case Report():
            return judged(False, "The goal is the verdict Perfect.", result)
        case StickReport(attempted=False):
            return replace(
                UNTRIED, details="Write your program in the cell above, and run that first."
            )
        case StickReport(passed=True, unsure=[_, *_]):
            return Feedback(True, "Right, as far as the check can tell.", "", result)
        case StickReport():
            return judged(result.passed, evidence=result)
        case (passed, str() as words) if is_bool(passed):
            return judged(bool(passed), words)
    raise NimkitError(
        f"{check} gave {brief(result)}: a check must return feedback, as nk.check_answer does, "
        'or a pair such as (False, "Too few.").'
    )


@contextmanager
def _same_for_everyone() -> Iterator[None]:
    """Conditions that are the same for the student and the marker, and that a kernel survives."""

    def no_keyboard(prompt: object = "") -> str:
        raise NimkitError("nobody can type while a check runs, so take input() out")

    deepest, fixed = sys.getrecursionlimit(), limits_are_fixed.set(True)
    try:
        sys.setrecursionlimit(min(deepest, DEEPEST))
        # The cap is the last resort: the guard should stop a loop first, and leave room to say so.
        cap = memory_capped(MEGABYTES * 1.5)
        with cap, random_state_restored(), replaced(builtins, "input", no_keyboard):
            random.seed(0)
            yield
    finally:
        sys.setrecursionlimit(deepest)
        limits_are_fixed.reset(fixed)


class _WholeCheck(Watched):
    def __init__(self, seconds: float) -> None:
        super().__init__("Your code", seconds)
        self.megabytes = MEGABYTES

    def out_of_time(self) -> str:
        return (
            f"was too slow for this check, which has {self.seconds:g} s in all. Slow is not wrong, "
            "but it must be quicker to earn the marks"
        )
