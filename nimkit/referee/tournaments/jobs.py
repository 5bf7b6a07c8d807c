"""The pieces of a tournament that run an entry's code.

A job loads its own entries and seeds its own chance, so its outcome is the same in any process.
"""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from nimkit.core.errors import NimkitError, TooBig
from nimkit.core.game import Game, Move, Position
from nimkit.core.match import Match
from nimkit.core.strategy import Weights
from nimkit.core.support.assistance import ANSWERS, listening
from nimkit.core.support.tool_cache import caching
from nimkit.referee.files.entries import EntryFile, load
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import watch
from nimkit.referee.tabulate import steady_answers
from nimkit.referee.tournaments.openings import openings
from nimkit.strategies.play_out import finish

SLOW = 0.2  # seconds a move
# Early moves are the slowest, so an entry is stopped before the end only if it is well over its
# pace: by this many seconds in all.
WELL_OVER = 10


@dataclass(frozen=True)
class Conditions:
    """What is the same for every job."""

    game: Game
    seed: float
    seconds: float
    limit: int | None

    def chance(self, *occasion: object) -> random.Random:
        """Chance for one occasion, so that the order of play changes nothing."""
        return random.Random(ascii((self.seed, occasion)))


@dataclass
class Clock:
    moves: int = 0
    seconds: float = 0

    def complaint(self, pace: float, allowance: float = 0) -> str:
        is_over = self.moves and self.seconds > pace * self.moves + allowance
        return too_slow(self.seconds / self.moves, pace) if is_over else ""


def too_slow(taken: float, most: float) -> str:
    """The time is never rounded to the limit itself.

    >>> too_slow(0.3001, 0.3)
    'It takes 0.301 s a move on average, and the most is 0.3 s.'
    """
    shown = max(taken, most + 0.001)
    return f"It takes {shown:.3f} s a move on average, and the most is {most:g} s."


@dataclass
class Outcome:
    """It holds only Python's own values, so it can come back from any process."""

    answer: Any = None
    forfeits: dict[str, str] = field(default_factory=dict)
    clocks: dict[str, Clock] = field(default_factory=dict)
    helped: set[str] = field(default_factory=set)  # those that asked nimkit for their moves


@dataclass
class Job:
    conditions: Conditions
    entries: dict[str, tuple[Any, float]]  # each with its pace
    subject: Any

    @property
    def names(self) -> list[str]:
        return list(self.entries)

    def run(self, running: Callable[[int], object]) -> Outcome:
        """`running` is told whose code is about to run, as 1 or 2, and then 0 when it has."""
        outcome = Outcome()
        with caching({}):  # or what one job had solved would change how `expert` plays the next
            try:
                players: list[Player] = [
                    _Entrant(self, name, outcome, running) for name in self.entries
                ]
                outcome.answer = self.work(players, outcome)
            except StudentError as failure:
                assert isinstance(failure.culprit, Player)
                outcome.forfeits[failure.culprit.name] = str(failure)
        return outcome

    def work(self, players: list[Player], outcome: Outcome) -> Any:
        raise NotImplementedError


class FirstMove(Job):
    """Does the entry load and move? The answer is whether that move was slow."""

    def work(self, players: list[Player], outcome: Outcome) -> bool:
        start = Match(self.conditions.game)
        clock = outcome.clocks.pop(players[0].name)  # its pace is judged only on its games
        if not start.over and not start.chances:
            players[0].weights(start.position)
        return clock.seconds > SLOW


class Tabulation(Job):
    """The weight that the entry gives each move in each position, unless its answers vary."""

    def work(self, players: list[Player], outcome: Outcome) -> list[list[int]] | None:
        if (answers := steady_answers(players[0], self.subject)) is None:
            outcome.clocks.clear()
            return None
        return [[answers[at].get(move, 0) for move in legal] for at, legal in self.subject.items()]


class Games(Job):
    """For each of some openings, the winning seat: with the entries in order, and then reversed."""

    def work(self, players: list[Player], outcome: Outcome) -> list[list[int | None]]:
        conditions, numbers = self.conditions, self.subject
        starts = openings(Match(conditions.game), conditions.chance(*self.names), numbers.stop)

        def winner(number: int, seats: list[Player]) -> int | None:
            chance = conditions.chance(number, *(player.name for player in seats))
            random.seed(chance.random())
            return watch(partial(finish, starts[number], seats, chance, conditions.limit)).winner

        return [[winner(number, players), winner(number, players[::-1])] for number in numbers]


class _Entrant(Player):
    """A player that is timed, and that notes whether it asks nimkit for its moves."""

    def __init__(
        self, job: Job, name: str, outcome: Outcome, running: Callable[[int], object]
    ) -> None:
        (entry, self._pace), self._seat = job.entries[name], job.names.index(name) + 1
        self.name, self._outcome, self._running = name, outcome, running
        self._clock = outcome.clocks[name] = Clock()
        game, seconds = job.conditions.game, job.conditions.seconds
        random.seed(job.conditions.chance(name).random())
        running(self._seat)
        try:
            with listening(self._note_help):
                strategy = load(entry, seconds) if isinstance(entry, EntryFile) else entry
            super().__init__(game, strategy, seconds, name)
        except NimkitError as error:
            raise StudentError(str(error), None, self) from None
        running(0)

    def _note_help(self, kind: str) -> None:
        if kind == ANSWERS:
            self._outcome.helped.add(self.name)

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        if complaint := self._clock.complaint(self._pace, WELL_OVER):
            raise StudentError(complaint, position, self)
        self._running(self._seat)
        began = time.monotonic()
        try:
            with listening(self._note_help):
                weights = super().weights(position, legal)
        except TooBig as error:  # a built-in strategy cannot play this game
            raise StudentError(str(error), position, self) from None
        self._clock.moves += 1
        self._clock.seconds += time.monotonic() - began
        self._running(0)
        return weights
