"""Measure MENACE exactly while it trains."""

from fractions import Fraction
from typing import NamedTuple

from nimkit.backstage.sharing import remembering
from nimkit.guard.player import Strategy
from nimkit.referee.odds import odds
from nimkit.strategies.menace import Menace
from nimkit.strategies.simple import random_move
from nimkit.support.errors import NimkitError, brief, whole_number
from nimkit.support.progress import Progress


class Point(NamedTuple):
    """MENACE's exact chances against its opponent, after training on so many games."""

    games: int
    win: Fraction
    draw: Fraction
    loss: Fraction


def learning_curve(
    menace: Menace,
    opponent: Strategy = random_move,
    games: int = 500,
    *,
    points: int = 20,
    seconds: float = 5,
) -> list[Point]:
    """Train `menace` on `games` more games, and stop `points` times to work out its `odds`.

    >>> from nimkit import Sticks, perfect
    >>> curve = learning_curve(Menace(Sticks(5), seed=1), perfect, games=200, points=2)
    >>> [point.games for point in curve], curve[0].win < curve[-1].win
    ([0, 100, 200], True)
    """
    if not isinstance(menace, Menace):
        raise NimkitError(f"{brief(menace)} cannot learn: give what nk.Menace(game) made.")
    games = whole_number(games, "games")
    points, before = min(games, whole_number(points, "points", least=1)), len(menace.results)
    with remembering(), Progress("Training", games, wait=0.3) as progress:
        curve = [_measure(menace, opponent, seconds)]
        for point in range(1, points + 1):
            done = games * point // points
            menace.train(opponent, before + done - len(menace.results), seconds=seconds)
            curve.append(_measure(menace, opponent, seconds))
            progress.update(done)
    return curve


def _measure(menace: Menace, opponent: Strategy, seconds: float) -> Point:
    by_seat = [
        odds(menace.game, menace, opponent, seconds=seconds)
        if seat == 1
        else odds(menace.game, opponent, menace, seconds=seconds)[::-1]
        for seat in menace.seats
    ]
    chances = (sum(each, Fraction(0)) / len(by_seat) for each in zip(*by_seat, strict=True))
    return Point(len(menace.results), *chances)
