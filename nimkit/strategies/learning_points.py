"""The points of a learning curve."""

from fractions import Fraction
from typing import NamedTuple

TRIAL_GAMES = 200


class Point(NamedTuple):
    """A learner's exact chances against its opponent, after training on so many games."""

    games: int
    win: Fraction
    draw: Fraction
    loss: Fraction


class Estimate(Point):
    """The same from `TRIAL_GAMES` games a seat, since a player chooses at random."""
