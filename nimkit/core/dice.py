"""Chance nodes, where dice choose the move. Their arithmetic is exact, so that no tie is lost."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import inf, isclose
from random import Random
from typing import Any, TypeVar, cast

from nimkit.core.errors import NimkitError, brief, is_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.support.limits import spend
from nimkit.core.validation import exact, legal_moves

Number = TypeVar("Number")
Chances = dict[Move, Fraction]  # they add up to 1
STEPS_PER_OUTCOME = 10
MOST_BITS_SHOWN = 2_000
NO_AVERAGE = "∞ and −∞ have no average: with dice, use finite scores and estimates."
TOLERANCE = 1e-9  # of an expected value in a game that can repeat


def has_dice(game: Game) -> bool:
    """May there be a chance node in this game?"""
    return game._has_dice


def chances_at(
    game: Game, position: Position, moves: Iterable[Move] | None = None
) -> Chances | None:
    """`game.chances(position)`, checked, as probabilities in the order of the position's `moves`.

    >>> from nimkit import Chance, NumberTree
    >>> chances_at(NumberTree(Chance([(0.9, 2), (0.1, 3)])), ())
    {0: Fraction(9, 10), 1: Fraction(1, 10)}
    """
    if not has_dice(game):
        return None
    moves = list(legal_moves(game, position) if moves is None else moves)
    if not moves or not (weights := game.chances(position)):
        return None
    if cure := _cure(weights, moves):
        raise NimkitError(
            f"{type(game).__name__}.chances({brief(position)}) gave {brief(weights)}: {cure}."
        )
    return dict(zip(moves, _shares(*(weights[move] for move in moves)), strict=True))


def _cure(weights: Any, moves: list[Move]) -> str:
    if not isinstance(weights, Mapping):
        return "return a dict of {move: weight} where dice choose, and None where a player does"
    if weights.keys() != set(moves):
        return f"give a weight to each move there and to no other, and the moves are {brief(moves)}"
    if not all(is_number(weight) and 0 <= weight < inf for weight in weights.values()):
        return "make each weight a finite number that is not below 0, such as 1 or 0.25"
    return "" if any(weights.values()) else "make at least one weight more than 0"


@lru_cache(maxsize=256)  # a game rolls the same dice again and again
def _shares(*weights: float) -> tuple[Fraction, ...]:
    total = sum(map(exact, weights))
    return tuple(Fraction(exact(weight)) / total for weight in weights)


def average(chances: Chances, worths: Iterable[float]) -> float:
    """The expected value of a chance node, from the worth of each outcome.

    >>> average({"heads": Fraction(1, 3), "tails": Fraction(2, 3)}, [1, -1])
    Fraction(-1, 3)
    """
    pairs = zip(chances.values(), worths, strict=True)
    total: Any = sum(chance * exact(worth) for chance, worth in pairs if chance)
    if total != total:
        raise NimkitError(NO_AVERAGE)
    if isinstance(total, Fraction):
        # After many rolls a fraction has thousands of digits, and is slow to add.
        spend(len(chances) * (STEPS_PER_OUTCOME + (total.denominator.bit_length() // 300) ** 2))
        total = total.numerator if total.denominator == 1 else total
    return cast(float, total)  # a Fraction serves wherever a score does


def same_value(game: Game, one: float, other: float) -> bool:
    """Are two values equal? With dice, a float is from value iteration and so is not exact."""
    is_rounded = has_dice(game) and float in (type(one), type(other))
    return isclose(one, other, rel_tol=1e-12, abs_tol=TOLERANCE) if is_rounded else one == other


class LongFraction(Fraction):
    """Exact, but shown as a decimal, since Python refuses to print thousands of digits."""

    def __repr__(self) -> str:
        return repr(float(self))

    __str__ = __repr__


def showable(value: Number) -> Number:
    """The same number, in a form that a notebook can show."""
    if isinstance(value, Fraction) and value.denominator.bit_length() > MOST_BITS_SHOWN:
        return cast(Number, LongFraction(value))
    return value


def roll(chances: Chances, random: Random) -> Move:
    """One outcome."""
    return random.choices(list(chances), list(map(float, chances.values())))[0]
