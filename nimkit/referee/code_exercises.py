"""Feedback on the exercises in which a student writes code."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from nimkit.games.calling import bind, name_of
from nimkit.games.errors import brief
from nimkit.games.game import Game
from nimkit.pictures.prose import count
from nimkit.referee.exercises import UNTRIED, Feedback, agree
from nimkit.referee.own_work import borrows
from nimkit.strategies.guard import attempt, watch
from nimkit.strategies.slips import Slip, is_blank
from nimkit.strategies.watched import Watched

NO_RETURN = "It gives None every time: if you have written it, put `return` before the answer."
BORROWED = "That asks nimkit for the answer: work it out in your own code."


def check_function(
    function: Callable[..., Any],
    right: Callable[..., Any],
    inputs: Iterable[Any],
    *,
    own_work: bool = True,
    seconds: float = 5,
    if_slow: str = "look for a loop that never ends",
) -> Feedback:
    """Compare a function with a right one, and show the first of `inputs` on which they differ.

    Where `right` takes several arguments, each input is a tuple of them. With `own_work`, a
    function that hands the question to one of nimkit's solvers or strategies does not pass.

    >>> check_function(lambda n: n % 3 == 0, lambda n: n % 4 == 0, range(10))
    Not yet. lambda(3) gave True, but the right answer is False.
    """
    if is_blank(function):
        return UNTRIED
    if not callable(function):
        bind(Game(), function, "answer")  # which explains it
    several = sum(p.default is p.empty for p in inspect.signature(right).parameters.values()) > 1
    calls = [each if several else (each,) for each in inputs]
    student = _Exercise(name_of(function), seconds)
    student.if_slow = if_slow

    def ask(arguments: tuple[Any, ...]) -> tuple[str, Any]:
        call = f"{student.name}({', '.join(map(brief, arguments))})"  # before it can change them
        return call, attempt(student, call, lambda: function(*arguments))

    def compare() -> Feedback:
        for arguments in calls:
            (call, answer), expected = ask(arguments), right(*arguments)
            if isinstance(answer, str) == isinstance(expected, str) and agree(answer, expected):
                continue
            if is_blank(answer) and all(is_blank(ask(each)[1]) for each in calls):
                return UNTRIED if answer is ... else Feedback(False, UNTRIED.verdict, NO_RETURN)
            shown = brief(sorted(expected) if isinstance(expected, set) else expected)
            slip = f"{call} gave {brief(answer)}, but the right answer is {shown}."
            return Feedback(False, "Not yet.", slip)
        samples = calls[:: 1 + len(calls) // 3] if own_work else []
        if any(borrows(function, right, each, seconds) for each in samples):
            return Feedback(False, "Not yet.", BORROWED)
        return Feedback(
            True, "Right.", f"{student.name} passed on all {count(len(calls), 'input')}."
        )

    try:
        feedback = watch(compare)
    except Slip as slip:
        feedback = _about(slip)
    details = "\n".join(filter(None, [feedback.details, student.take_printed()]))
    return Feedback(feedback.passed, feedback.verdict, details)


def check_goal(judge: Callable[[], tuple[bool, str]]) -> Feedback:
    """For an exercise with many right answers: `judge()` says whether it is met, and how nearly.

    >>> check_goal(lambda: (3 > 5, "You have 3 of the 5."))
    Not yet. You have 3 of the 5.
    """
    try:
        passed, words = judge()
    except Slip as slip:
        return _about(slip)
    except Exception as error:
        return _about(_Exercise("", 1).crashed("Your code", error, name_of(judge)))
    return Feedback(bool(passed), "Right." if passed else "Not yet.", words)


def _about(slip: Slip) -> Feedback:
    if slip.unfinished:
        return Feedback(False, UNTRIED.verdict, slip.unfinished)
    return Feedback(False, "Not yet.", str(slip))


class _Exercise(Watched):
    def lead(self, subject: Any) -> str:
        return str(subject)
