"""The checks of lesson 11: chance nodes, expectimax and extra turns."""

from collections.abc import Mapping
from inspect import unwrap
from typing import Any

from nimkit.classroom.checks.check_answer import agree, check_answer, form_needed
from nimkit.classroom.checks.check_function import check_function, with_remark
from nimkit.classroom.checks.check_search import check_search
from nimkit.classroom.exercises.lesson05 import true_value
from nimkit.core.game import Game
from nimkit.core.strategy import Function
from nimkit.core.turns import sign_after
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.student_errors import is_blank

Place = tuple[int, str, bool]  # the pile, whose turn it is, and whether the die is rolling
OTHER = {"Blue": "Red", "Red": "Blue"}
OPPONENT_NEXT = "Your opponent moves at the pile that you leave. What is it worth to you?"
AVERAGING = {
    "roll": "The four faces leave four piles. Average what those are worth to you.",
    "loaded roll": "Count each face as often as its weight says. How many rolls is that in all?",
}


class DiceSticks(Game):
    """The lesson's game. Unlike a `NumberTree`, it hands the turn over after a roll, not before."""

    def __init__(self, pile: int) -> None:
        self.start = (pile, "Blue", False)

    def turn(self, position: Place) -> str:
        return position[1]

    def chances(self, position: Place) -> dict[int, int] | None:
        return {1: 1, 2: 1, 3: 1, 4: 1} if position[2] else None

    def moves(self, position: Place) -> dict[int | str, Place]:
        pile, me, rolling = position
        takes = range(1, min(pile, 4 if rolling else 3) + 1)
        moves: dict[int | str, Place] = {take: (pile - take, OTHER[me], False) for take in takes}
        return moves | {"roll": (pile, me, True)} if pile >= 4 and not rolling else moves

    def rules_in_words(self) -> str:
        return (
            "Take 1, 2 or 3 sticks, or roll a die with four faces and take that many. "
            "It is still your turn while the die rolls, and your opponent's after that."
        )


class LoadedSticks(DiceSticks):
    """With extra turns, and weights whose total is no power of two, so that rounding shows."""

    def chances(self, position: Place) -> dict[int, int] | None:
        return {1: 3, 2: 1, 3: 1, 4: 2} if position[2] else None

    def moves(self, position: Place) -> dict[int | str, Place]:
        pile, me, _ = position
        return super().moves(position) | ({3: (pile - 3, me, False)} if pile > 5 else {})

    def rules_in_words(self) -> str:
        return (
            "Take 1, 2 or 3 sticks, or roll a die whose faces 1 to 4 have the weights 3, 1, 1 and "
            "2. Whoever takes 3 from a pile of more than 5 moves again."
        )


def _places(*kinds: type[DiceSticks]) -> list[tuple[Game, Place]]:
    return [
        (kind(pile), (pile, me, rolling))
        for kind in kinds
        for pile in range(9)
        for me, rolling in (("Blue", False), ("Red", False), ("Blue", True))
        if pile >= 4 or not rolling
    ]


def _value(game: Game, position: Place) -> float:
    """As a float, which is how feedback should show it."""
    return float(true_value(game, position))


def averages(answer: Any) -> Feedback:
    """What three moves are worth at a pile of 8."""
    right = {"take 1": -0.5, "roll": -0.25, "loaded roll": 0.125}
    feedback = check_answer(answer, right, noun="move")
    given = answer if isinstance(answer, Mapping) else {}
    filled = [move for move in right if not is_blank(given.get(move))]
    move = next((each for each in filled if not agree(given[each], right[each])), None)
    if move is None or form_needed(given[move], right[move]):
        return feedback
    turned = move == "take 1" or agree(given[move], -right[move])
    return with_remark(feedback, OPPONENT_NEXT if turned else AVERAGING[move])


def expectimax(search: Function) -> Feedback:
    """Right in the lesson's game, on trees and with extra turns, and quick enough for the plot."""
    if not (feedback := check_function(search, _value, _places(DiceSticks))).passed:
        return feedback
    if not (on_trees := check_search(search, prune=False, dice=True)).passed:
        fact = (
            "It was right in the stick game. These trees have other positions, scores and weights, "
            "so ask `game` about them. A Chance lists (weight, outcome) pairs, and the turn is the "
            "same after a roll as before it."
        )
        return with_remark(on_trees, fact)
    large, tip = DiceSticks(24), "keep `@cache`, and have that same function call itself"
    cases = [*_places(LoadedSticks), (large, large.start)]
    if not (feedback := check_function(search, _value, cases, seconds=2, if_slow=tip)).passed:
        return feedback
    return with_remark(on_trees, "It is right in the stick game too.")


def pile_value(function: Function) -> Feedback:
    """The value of a pile. Much larger ones lie too near 0 to be told apart."""
    feedback = check_function(function, lambda n: (1 if n % 4 else -1) / 2 ** (n // 4), range(100))
    code = getattr(unwrap(function), "__code__", None)
    if feedback.passed and code and "expectimax" in code.co_names:
        return judged(False, "The values are right, but `expectimax` is a search. Find a formula.")
    return feedback


def move_cost(cost: Function) -> Feedback:
    """How much expected value a player's move gives away."""

    def right(game: Game, position: Place, move: int | str) -> float:
        after = game.moves(position)[move]
        worth = sign_after(game, position, after) * _value(game, after)
        return _value(game, position) - worth

    choices = [(game, at) for game, at in _places(DiceSticks, LoadedSticks) if not game.chances(at)]
    cases = [(game, at, move) for game, at in choices for move in game.moves(at)]
    return check_function(cost, right, cases)
