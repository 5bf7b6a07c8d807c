"""The checks of lesson 11: chance nodes, expectimax and extra turns."""

from contextlib import suppress
from functools import partial
from typing import Any

from nimkit.classroom.checks.check_answer import check_answer
from nimkit.classroom.checks.check_function import Call, check_function, with_remark
from nimkit.classroom.checks.check_search import check_search
from nimkit.classroom.checks.dice_games import DiceSticks, LoadedSticks, Place, dice_places
from nimkit.classroom.exercises.lesson05 import true_value
from nimkit.core.game import Game
from nimkit.core.strategy import Function, name_of
from nimkit.core.turns import sign_after
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.guard.work import does_more_than

FORMULA_PILE, MOST_WORK = 199, 800  # a loop that counts does less at that pile, and a search more


def _value(game: Game, position: Place) -> float:
    """As a float, which is how feedback should show it."""
    return float(true_value(game, position))


def averages(answer: Any) -> Feedback:
    """What three moves are worth at a pile of 8."""
    right = {"take 1": -0.5, "roll": -0.25, "loaded roll": 0.125}
    return check_answer(answer, right, noun="move")


def expectimax(search: Function) -> Feedback:
    """Right in the lesson's game, with extra turns, and on trees."""
    for kind in DiceSticks, LoadedSticks:
        if not (feedback := check_function(search, _value, dice_places(kind))).passed:
            return feedback
    if not (on_trees := check_search(search, prune=False, dice=True)).passed:
        fact = (
            "It was right in the stick game. These trees have other positions, scores and weights. "
            "A Chance lists (weight, outcome) pairs, and the turn is the same after a roll as "
            "before it."
        )
        return with_remark(on_trees, fact)
    return with_remark(on_trees, "It is right in the stick game too.")


def pile_value(function: Function) -> Feedback:
    """The value of a pile, with no search. Much larger ones lie too near 0 to be told apart."""
    is_long, student = False, Call(name_of(function))
    # This comes first, so that no answer is remembered yet. A fault is for the next step to tell.
    with suppress(StudentError):
        call = partial(does_more_than, MOST_WORK, function, FORMULA_PILE)
        is_long = attempt(student, (FORMULA_PILE,), call)
    piles = range(12 if is_long else 100)
    feedback = check_function(function, lambda n: (1 if n % 4 else -1) / 2 ** (n // 4), piles)
    if feedback.passed and is_long:
        return judged(
            False,
            f"Its values are right up to {piles[-1]} sticks. But {student.lead((FORMULA_PILE,))} "
            f"was still working after {MOST_WORK} steps, and a formula needs only a few.",
        )
    return feedback


def move_cost(cost: Function) -> Feedback:
    """How much expected value a player's move gives away."""

    def right(game: Game, position: Place, move: int | str) -> float:
        after = game.moves(position)[move]
        worth = sign_after(game, position, after) * _value(game, after)
        return _value(game, position) - worth

    choices = [
        (game, at) for game, at in dice_places(DiceSticks, LoadedSticks) if not game.chances(at)
    ]
    cases = [(game, at, move) for game, at in choices for move in game.moves(at)]
    return check_function(cost, right, cases)
