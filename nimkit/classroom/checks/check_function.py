"""Feedback on the exercises in which a student writes code."""

import inspect
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from nimkit.classroom.checks.check_answer import SEVERAL, agree
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game
from nimkit.core.strategy import bind, name_of
from nimkit.core.support.assistance import ANSWERS, listening
from nimkit.core.support.prose import count
from nimkit.drawing.boards import rules_words
from nimkit.referee.feedback import UNTRIED, Feedback, judged
from nimkit.referee.guard.memory import memory_capped
from nimkit.referee.guard.own_work import empty_caches, unaided
from nimkit.referee.guard.student_errors import StudentError, exit_of, is_blank, is_stub
from nimkit.referee.guard.watchdog import attempt, watch
from nimkit.referee.guard.watched import Watched
from nimkit.referee.spy import MoveAsPosition, Spy

NO_RETURN = "It gives None every time: write your code, and put `return` before the answer."
Arguments = tuple[Any, ...]


def check_function(
    function: Callable[..., Any],
    right: Callable[..., Any],
    inputs: Iterable[Any],
    *,
    own_work: bool = True,
    seconds: float = 5,
    if_slow: str = "",
    whole: bool = False,
) -> Feedback:
    """Compare a function with a right one, and show the first of `inputs` on which they differ.

    Where `right` takes several arguments, each input is a tuple of them. Each call gets its own
    copy of any list or dict. With `own_work`, a function that hands the question to one of
    nimkit's solvers or strategies does not pass. `if_slow` is a tip for when time runs out.
    With `whole`, 2.0 does not pass for 2.

    >>> check_function(lambda n: n % 3 == 0, lambda n: n % 4 == 0, range(10))
    Not yet. lambda(3) gave True, but the right answer is False.
    """
    if is_blank(function):
        return UNTRIED
    if not callable(function):
        bind(Game(), function, "answer")  # this raises an error that names the fault
    several = sum(p.default is p.empty for p in inspect.signature(right).parameters.values()) > 1
    calls = [each if several else (each,) for each in inputs]
    if not calls:
        raise NimkitError("check_function has no inputs to try: give it at least one.")
    student = Call(name_of(function), seconds, if_slow)
    forbidden = {ANSWERS}
    if own_work:
        empty_caches(function)
    asked = unaided(function, forbidden) if own_work else function

    held_before = _held_by(function)

    def compare() -> Feedback:
        for arguments in calls:
            with listening(forbidden.add):  # `nk.forks` is no tool where it gives the answer
                expected = right(*_copies(arguments))
            if failure := _compare_one(student, asked, arguments, expected, whole):
                return failure
            student.held += 1
        return judged(True, f"{student.name} passed on all {count(len(calls), 'input')}.")

    try:
        with memory_capped(student.megabytes):
            feedback = watch(compare)
    except StudentError as failure:
        if student.held:  # it has been attempted, for it has given a right answer
            failure.unfinished = ""
        feedback = feedback_on(failure)
    if feedback.counterexample:
        arguments = calls[student.held]
        changed = [
            name for name, held in _held_by(function).items() if held != held_before.get(name)
        ]
        if changed and student.held:
            told = f"The check had called it before, and `{changed[0]}` lasts from call to call."
            feedback = with_remark(feedback, told)
        if mistake := mistaken_move(asked, arguments):
            feedback = judged(False, f"{student.lead(arguments)} {mistake}.")
        feedback = replace(feedback, arguments=arguments)
    return with_printed(feedback, student)


def _compare_one(
    student: "Call", function: Callable[..., Any], arguments: Arguments, expected: Any, whole: bool
) -> Feedback | None:
    """What is wrong with the answer to one input, if anything."""
    answer = attempt(student, arguments, lambda: function(*_copies(arguments)))
    if _same(answer, expected, whole):
        return None
    if is_blank(answer) and is_stub(function):
        return UNTRIED if answer is ... else replace(UNTRIED, details=NO_RETURN)
    why, line = exit_of(function, None) if answer is None else ("", "")
    if _same(answer, expected, whole=False):
        line = " Use ints: 2, and not 2.0."
    elif answer is not None and agree(answer, expected):
        line = " Write it without quotes."
    elif isinstance(arguments[0], Game) and (rules := rules_words(arguments[0])):
        line += f"\nThe rules: {rules}"
    gave, shown = (brief(each, 200) for each in (answer, _in_order(expected)))
    told = f"{student.lead(arguments)} gave {gave}{why}, but the right answer is {shown}."
    return replace(judged(False, told + line), counterexample=told)


def _held_by(function: Callable[..., Any]) -> dict[str, str]:
    """The numbers and collections that a function finds outside itself or in its defaults."""
    if not inspect.isfunction(function := inspect.unwrap(function)):
        return {}
    outer, parameters = inspect.getclosurevars(function), inspect.signature(function).parameters
    held = {**outer.globals, **outer.nonlocals, **{p.name: p.default for p in parameters.values()}}
    kinds = (int, float, list, dict, set)
    return {name: brief(each, 10**6) for name, each in held.items() if isinstance(each, kinds)}


def _in_order(expected: Any) -> Any:
    return sorted(expected) if isinstance(expected, set) else expected


def _same(answer: Any, right: Any, whole: bool) -> bool:
    """Other code uses what a function gives, so text is no number, and None is no empty list."""
    if isinstance(right, set):
        return (
            isinstance(answer, SEVERAL)
            and all(any(_same(each, one, whole) for one in right) for each in answer)
            and all(any(_same(each, one, whole) for each in answer) for one in right)
        )
    if isinstance(right, list | tuple):
        fits = isinstance(answer, list | tuple) and len(answer) == len(right)
        return fits and all(_same(*pair, whole) for pair in zip(answer, right, strict=True))
    if whole and not hasattr(answer, "__index__"):
        return False
    return isinstance(answer, str) == isinstance(right, str) and agree(answer, right)


def mistaken_move(function: Callable[..., Any], arguments: Arguments) -> str:
    """Call a function of a game and a position again, to see if it takes a move for a position."""
    if len(arguments) < 2 or not isinstance(arguments[0], Game):
        return ""
    game, position, *others = _copies(arguments)
    spy = Spy(game, position)
    with suppress(
        StudentError
    ):  # it is timed by itself, so that a timeout does not end the whole check
        watch(lambda: attempt(Watched("", 1), None, lambda: function(spy.game, spy.root, *others)))
    return str(spy.trouble) if isinstance(spy.trouble, MoveAsPosition) else ""


def _copies(arguments: Arguments) -> list[Any]:
    """Only what can change is copied, and by Python's own rule that is what has no hash."""
    copies = []
    for argument in arguments:
        try:
            hash(argument)
        except TypeError:
            argument = deepcopy(argument)
        copies.append(argument)
    return copies


def check_goal(judge: Callable[[], tuple[bool, str]]) -> Feedback:
    """For an exercise with many right answers: `judge()` says whether it is met, and how nearly.

    >>> check_goal(lambda: (3 > 5, "You have 3 of the 5."))
    Not yet. You have 3 of the 5.
    """
    try:
        passed, words = judge()
    except StudentError as failure:
        return feedback_on(failure)
    except (Exception, SystemExit) as error:
        return feedback_on(Watched("Your code", 1).crashed(None, error, name_of(judge)))
    return judged(bool(passed), words)


def feedback_on(failure: StudentError) -> Feedback:
    if failure.unfinished:
        return replace(UNTRIED, details=failure.unfinished)
    return replace(judged(False, str(failure)), counterexample=failure.summary)


def with_remark(feedback: Feedback, remark: str) -> Feedback:
    return replace(feedback, details=f"{feedback.details}\n{remark}")


def with_printed(feedback: Feedback, student: Watched) -> Feedback:
    """`feedback`, followed by a little of what the student's code printed."""
    details = "\n".join(filter(None, [feedback.details, student.take_printed()]))
    return replace(feedback, details=details)


class Call(Watched):
    """A student's function. Its subject is the tuple of arguments that it is called with."""

    held = 0  # the inputs that it has got right

    def __init__(self, name: str, seconds: float = 5, if_slow: str = "") -> None:
        super().__init__(name, seconds)
        self._if_slow = if_slow

    def lead(self, subject: Arguments) -> str:
        written = (
            name_of(each) if inspect.isfunction(each) else brief(each, 200) for each in subject
        )
        return f"{self.name}({', '.join(written)})"

    def advice(self) -> str:
        held = f". It was right on the {count(self.held, 'input')} before that" if self.held else ""
        tip = f". This exercise's general tip for slow code: {self._if_slow}"
        return held + (tip if self._if_slow else "")
