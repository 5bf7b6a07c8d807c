"""The checks of lesson 09: sums of games, Grundy values and Kayles."""

from functools import reduce
from operator import xor
from random import Random
from typing import Any

from nimkit.classroom.checks.check_function import check_function
from nimkit.classroom.exercises.inputs import normal_places
from nimkit.core.errors import brief, whole_numbers
from nimkit.core.game import Game
from nimkit.core.solver.grundy import grundy, mex
from nimkit.core.solver.solution import solve
from nimkit.core.strategy import Function
from nimkit.games.sticks import Sticks
from nimkit.referee.check import check
from nimkit.referee.feedback import Feedback, judged
from nimkit.referee.guard.player import Player
from nimkit.referee.report import Report

PINS = 100
LONG_ROWS = [(100,), (30, 69), (11, 27, 60), (5, 18, 33, 40), (48, 50), (3, 70, 22)]


def two_pairs(winning_pair: Any, losing_pair: Any) -> Feedback:
    """Two winning piles whose sum is winning, and two whose sum is losing."""
    alone, together = solve(Sticks()), solve(Sticks() + Sticks())
    for name, typed in ("winning", winning_pair), ("losing", losing_pair):
        try:
            first, second = whole_numbers(typed, "A pile")
        except (ValueError, TypeError):
            has = "has no answer yet" if typed is ... else f"is {brief(typed)}"
            return judged(False, f"{name}_pair {has}: write two piles, as in (12, 20).")
        for pile in first, second:
            if alone.value(pile) < 0:
                return judged(False, f"In {name}_pair, a pile of {pile} is losing on its own.")
        if (together.value((first, second)) > 0) != (name == "winning"):
            return judged(False, f"Together, piles of {first} and {second} are not {name}.")
    return judged(True, "So two wins may add up to a win or to a loss.")


def smallest_missing(function: Function) -> Feedback:
    """The mex of a list, which may be empty or out of order, and may hold repeats."""
    random, lists = Random(0), [[0, 1, 3], [1, 2], [0, 1, 2], []]
    for size in [*range(1, 9)] * 12:
        lists.append([random.randint(0, size // 2 + 1) for _ in range(size)])
        lists.append(random.sample([*range(size), *random.sample(range(70), size)], size + 1))
    lists = [*lists[:4], *sorted(lists[4:], key=len), [*range(30)], [*range(150)][::-1]]
    return check_function(function, lambda numbers: mex(numbers), lists, whole=True)


def grundy_value(function: Function) -> Feedback:
    """The Grundy value of a position in any small game."""
    return check_function(function, lambda game, at: grundy(game, at), normal_places())


def _values(biggest: int) -> list[int]:
    values: list[int] = []
    for pins in range(biggest + 1):
        splits = [(left, pins - down - left) for down in (1, 2) for left in range(pins - down + 1)]
        values.append(mex([values[left] ^ values[right] for left, right in splits]))
    return values


def kayles_values(function: Function) -> Feedback:
    """The Grundy value of each row, up to 100 pins."""
    tip = "build the list up from 0, and look earlier values up in it"
    feedback = check_function(
        function, _values, [*range(21), 40, PINS, 150], if_slow=tip, whole=True
    )
    return (
        judged(True, "All its values are right, up to 150 pins.") if feedback.passed else feedback
    )


class Kayles(Game):
    """The lesson's game. A position has I for a pin, and a move is (first pin, how many)."""

    start = "I" * 8

    def moves(self, pins: str) -> dict[tuple[int, int], str]:
        return {
            (first, down): pins[:first] + "." * down + pins[first + down :]
            for first in range(len(pins))
            for down in (1, 2)
            if pins.startswith("I" * down, first)
        }


def kayles_strategy(strategy: Function) -> Report | Feedback:
    """Perfect with 8 pins, and a winning move from some rows that no search could settle."""
    game, values = Kayles(), _values(PINS)
    if (report := check(game, strategy)).verdict != "perfect":
        return report

    def worth(pins: str) -> int:
        return reduce(xor, (values[len(row)] for row in pins.split(".")))

    random = Random(0)
    short = [tuple(random.randint(1, 14) for _ in range(1 + n % 4)) for n in range(40)]
    for rows in [*sorted(short, key=sum), *LONG_ROWS]:
        pins = ".".join("I" * row for row in rows)
        for move in Player(game, strategy).weights(pins):
            if worth(pins) and (left := worth(game.moves(pins)[move])):
                told = f"With rows of {list(rows)} it plays {move}, leaving a nim-sum of {left}"
                return judged(False, f"It is perfect with 8 pins. {told}. Another move leaves 0.")
    return judged(True, f"It is perfect with 8 pins, and right in games of up to {PINS}.")
