"""The checks of lesson 12: retrograde analysis and value iteration."""

from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import product
from random import Random
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import Call, check_function
from nimkit.core.errors import brief
from nimkit.core.strategy import Function, name_of
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import attempt

LABELS = ("win", "loss", "unknown")
Graph = dict[str, list[str]]
Labels = dict[str, str]


def small_game(answer: Any) -> Feedback:
    """The labels of six positions, on two loops."""
    right = {"A": "loss", "B": "win", "C": "loss", "D": "draw", "E": "draw", "F": "win"}
    return check_answer(answer, right, noun="position")


def _label_of(options: list[str]) -> str:
    return "win" if "loss" in options else "unknown" if "unknown" in options else "loss"


def _one_round(graph: Graph, labels: Labels) -> Labels:
    return {at: _label_of([labels[after] for after in graph[at]]) for at in graph}


def label_rule(function: Function) -> Feedback:
    """A position's label, from those of its options."""
    lists = [(list(each),) for size in range(5) for each in product(LABELS, repeat=size)]
    return _spelt_alike(function, _label_of, lists)


def one_round(function: Function) -> Feedback:
    """Each round of labelling in small graphs, the smallest first."""
    cases, random = [], Random(0)
    for size in [2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8]:
        names = random.sample("ABCDEFGH"[:size], size)
        graph = {at: random.sample(names, random.randint(1, min(size, 3))) for at in names}
        graph = dict(sorted((graph | {names[0]: []}).items()))
        labels = dict.fromkeys(graph, "unknown")
        while (graph, labels) not in cases:
            cases.append((graph, labels))
            labels = _one_round(graph, labels)
    with suppress(StudentError):  # a fault is for the next step to tell
        for graph, labels in cases:
            call = partial(function, deepcopy(graph), given := dict(labels))
            attempt(Call(name_of(function)), (graph, labels), call)
            if given != labels:
                told = f"changed the `labels` that it was given, to {brief(given, 200)}"
                return judged(False, f"{name_of(function)} {told}. Fill in a new dict instead.")
    return _spelt_alike(function, _one_round, cases)


def _spelt_alike(function: Function, right: Function, cases: list[Any]) -> Feedback:
    """`check_function` takes "lost" for "loss", but the lesson's later cells would not."""
    inputs = [case if len(case) > 1 else case[0] for case in cases]
    if not (feedback := check_function(function, right, inputs)).passed:
        return feedback
    student = Call(name_of(function))
    for case in cases:
        answer = attempt(student, case, partial(function, *deepcopy(case)))
        if answer != right(*case):
            told = f"{student.lead(case)} gave {brief(answer, 200)}"
            return judged(False, f"{told}: spell each label as in {brief(right(*case), 200)}.")
    return feedback


def best_chance(function: Function) -> Feedback:
    """One step of value iteration."""

    def right(after_heads: float, after_tails: float, after_hold: float) -> float:
        return max((after_heads + 1 - after_tails) / 2, 1 - after_hold)

    telling = [(0.75, 0.125, 0.25), (0.25, 0.875, 0.375)]  # these tell the usual slips apart
    return check_function(function, right, [*telling, *product([1, 0.5, 0.75, 0.125, 0], repeat=3)])


def quickest(function: Function) -> Feedback:
    """The move to the loss that was settled first."""

    def right(moves: dict[int, str], lost_in: dict[str, int]) -> int:
        return min(
            (move for move in moves if moves[move] in lost_in), key=lambda m: lost_in[moves[m]]
        )

    cases, random = [], Random(0)
    for size in sorted([1, 2, 3, 4, 6] * 6):
        moves = dict(zip(random.sample(range(9), size), "ABCDEF", strict=False))
        losses = [*random.sample(list(moves.values()), random.randint(1, size)), "Z"]
        rounds = random.sample(range(0, 16, 2), len(losses))
        cases.append((moves, dict(zip(losses, rounds, strict=True))))
    return check_function(function, right, cases)
