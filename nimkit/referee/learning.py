"""Measure a learner while it trains: MENACE, or a student's own."""

from copy import deepcopy
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any

from nimkit.core.errors import NimkitError, brief, read_seconds, whole_number
from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.core.strategy import Strategy, is_built_in, name_of
from nimkit.core.support.progress import Progress
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import check_game
from nimkit.referee.guard.player import Player, refereeing
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.guard.watched import Watched
from nimkit.referee.odds import AnswersVary, odds, sampled_odds
from nimkit.strategies.learning_points import TRIAL_GAMES, Estimate, Point
from nimkit.strategies.simple import random_move

A_LEARNER = (
    "give what nk.Menace(game) made, or an object of your own with the methods "
    "`train(self, opponent, games)` and `__call__(self, position)`"
)


def learning_curve(
    menace: Any,
    opponent: Strategy = random_move,
    games: int = 500,
    *,
    points: int = 20,
    seconds: float = 5,
    game: Game | None = None,
) -> list[Point]:
    """Train a learner on `games` more games, and stop `points` times to work out its `odds`.

    It is a `Menace`, or any strategy with a method `train(opponent, games)`. It plays its own
    `.game` unless given a `game`, and goes first unless it has `.seats` such as (1, 2).

    >>> from nimkit import Menace, Sticks, perfect
    >>> curve = learning_curve(Menace(Sticks(5), seed=1), perfect, games=200, points=2)
    >>> [point.games for point in curve], curve[0].win < curve[-1].win
    ([0, 100, 200], True)
    """
    learner = menace
    if isinstance(learner, type):
        raise NimkitError(f"{learner.__name__} is a class: make a learner by calling it first.")
    if not (callable(learner) and callable(getattr(learner, "train", None))):
        raise NimkitError(f"{brief(learner)} cannot learn: {A_LEARNER}.")
    if (game := game or getattr(learner, "game", None)) is None:
        raise NimkitError(f"{name_of(learner)} has no .game: add game=, with the game it plays.")
    check_game(game)
    games, seconds = whole_number(games, "games"), read_seconds(seconds)
    points, done = min(games, whole_number(points, "points", least=1)), 0
    before = len(learner.results) if isinstance(getattr(learner, "results", 0), list) else 0
    measure = partial(_measure, game, learner, opponent, seconds)
    with caching(), Progress("Training", games, wait=0.3) as progress:
        curve = [measure(before)]
        for point in range(1, points + 1):
            more = games * point // points - done
            _train(learner, opponent, more, seconds)
            done += more
            curve.append(measure(before + done))
            progress.update(done)
    return curve


def _train(learner: Any, opponent: Strategy, games: int, seconds: float) -> None:
    if is_built_in(learner.train):
        learner.train(opponent, games, seconds=seconds)
    else:
        trainer = Watched(
            f"{name_of(learner)}.train(opponent, {games})", seconds * (1 + games // 50)
        )
        attempt(trainer, None, partial(learner.train, opponent, games))


def _measure(game: Game, learner: Any, opponent: Strategy, seconds: float, games: int) -> Point:
    # A student's learner may note each move that it is asked for, so a copy is measured.
    copy = learner if is_built_in(learner) else deepcopy(learner, {id(game): game})
    orders = [1 if seat == 1 else -1 for seat in getattr(learner, "seats", (1,))]
    pair, kind = (copy, opponent), Point
    try:
        by_seat = [odds(game, *pair[::order], seconds=seconds)[::order] for order in orders]
    except AnswersVary:
        players, kind = [Player(game, each, seconds) for each in pair], Estimate
        by_seat = []
        for order in orders:
            trial = partial(sampled_odds, Match(game), players[::order], Random(0), TRIAL_GAMES)
            by_seat.append(refereeing(players[::order], trial)[::order])
    chances = (sum(each, Fraction(0)) / len(by_seat) for each in zip(*by_seat, strict=True))
    return kind(games, *chances)
