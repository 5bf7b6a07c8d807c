"""`tournament`: every entry plays every other, in both seats."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf, perm
from typing import Any

from nimkit.core.errors import NimkitError, TooBig, read_seconds, read_seed, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.solver.backwards import Survey, decisions, survey
from nimkit.core.solver.loops import find_loop
from nimkit.core.strategy import Weights, random_state_restored
from nimkit.core.support.assistance import listening
from nimkit.core.support.limits import Budget
from nimkit.core.support.progress import Progress
from nimkit.core.support.tool_cache import caching
from nimkit.core.turns import Turns
from nimkit.referee.files.entries import EntryFile, gather, load
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import StudentError
from nimkit.referee.guard.watchdog import watch
from nimkit.referee.odds import Branches, branches, exact_odds, sampled_odds
from nimkit.referee.standings import Scorecard, Tournament, too_slow
from nimkit.referee.tabulate import steady_answers

SMALL_GAME = 1_200_000  # steps to survey it: some 20,000 positions
SHORT_PAIRING = 200_000  # steps to work out one pairing's odds
WELL_OVER = 10  # seconds past an entry's pace, in all


@caching()
def tournament(
    game: Game,
    strategies: Any,
    *,
    games: int = 10,
    seed: int | None = 0,
    seconds: float = 5,
    pace: float | None = None,
    limit: int | None = None,
) -> Tournament:
    """Rank `strategies`: a list, a dict of names, or a folder or zip of files with a `strategy`.

    In a small game that cannot repeat, the results are exact expectations. Otherwise each pair
    plays `games` games in each seat. A broken entry forfeits all its games. A list may hold paths
    too. Interrupt it to get the table so far.

    An entry also forfeits if it averages more than `pace` seconds a move. By default that is
    lesson 10's 0.3 for a file at Connect Four, and there is no such limit for other entries.

    >>> from nimkit import Sticks, mod4, random_move
    >>> [entry.name for entry in tournament(Sticks(), [random_move, mod4]).ranking]
    ['mod4', 'random_move']
    """
    start, games, chance = Match(game), whole_number(games, "games", least=1), read_seed(seed)
    read_seconds(
        seconds
    )  # a bad time limit is the caller's failure, and no entry should pay for it
    warn_of_doubts(game)
    entries, left_out = gather(strategies)
    scorecard = Scorecard(entries, left_out, games)
    for name, entry in entries.items():
        usual = getattr(game, "entry_pace", inf) if isinstance(entry, EntryFile) else inf
        scorecard.paces[name] = usual if pace is None else read_seconds(pace, "pace")
    referee = _Referee(start, scorecard, chance.random(), limit)
    with random_state_restored(), referee.progress, suppress(KeyboardInterrupt):
        referee.run(seconds)
    for name, taken in scorecard.times.items():
        if taken > scorecard.paces[name]:
            scorecard.forfeits.setdefault(name, too_slow(taken, scorecard.paces[name]))
    return Tournament(scorecard)


class _Entrant(Player):
    """A player that is timed, and that notes whether it asks nimkit for its moves."""

    referee: "_Referee"
    _asked, _spent = 0, 0.0

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        self.referee.show(self.name)
        card, began = self.referee.card, time.monotonic()
        most = card.paces[self.name]
        # Early moves are the slowest, so it is stopped before the end only if it is well over.
        if self._asked and self._spent > most * self._asked + WELL_OVER:
            raise StudentError(too_slow(card.times[self.name], most), position, self)
        try:
            with listening(card.lent[self.name].add):
                return super().weights(position, legal)
        except TooBig as error:  # a built-in strategy cannot play this game
            raise StudentError(str(error), position, self) from None
        finally:  # a move counts even if it is stopped
            self._asked, self._spent = self._asked + 1, self._spent + time.monotonic() - began
            card.times[self.name] = self._spent / self._asked


class _Referee:
    def __init__(self, start: Match, card: Scorecard, seed: float, limit: int | None) -> None:
        self.start, self.card, self.seed, self.limit = start, card, seed, limit
        self.progress = Progress("Tournament", perm(len(card.entries), 2), wait=0.5)
        self.players: dict[str, Player] = {}
        self.tables: dict[str, Callable[[Position], Branches]] = {}
        self.moves: Survey = {}
        if not find_loop(start.game):  # there, asking each entry everywhere takes too long
            with suppress(TooBig):
                self.moves = survey(start.game, start.position, "Surveying", SMALL_GAME)
        self.decisions = decisions(start.game, self.moves)
        turns = Turns(start.game)
        for at, legal in () if turns.alternate else self.moves.items():
            for after in legal.values():
                turns.sign(at, after)  # so that no entry forfeits for a fault in the game
        self._branches_at = partial(branches, start.game, turns)
        fixed = self.moves.keys() - self.decisions.keys()
        self._branches = {
            at: self._branches_at(at, self.moves[at], {}) for at in fixed
        }  # rolls and endings

    def run(self, seconds: float) -> None:
        """The quick entries play first, so that stopping early leaves as full a table as may be."""
        for name, entry in self.card.entries.items():
            with self._forfeiting(name), listening(self.card.lent[name].add):
                strategy = load(entry, seconds) if isinstance(entry, EntryFile) else entry
                player = self.players[name] = _Entrant(self.start.game, strategy, seconds, name)
                player.referee = self
                if not self.start.over and not self.start.chances:
                    player.weights(self.start.position)
        order = sorted(self.players, key=lambda name: name in self.card.slow)
        for count, name in enumerate(order):
            if self.moves and name not in self.card.forfeits:
                with self._forfeiting(name):
                    self._learn(self.players[name])
            for other in order[:count]:
                self._pair_off(other, name)
                self._pair_off(name, other)
                self.show(name)
            self.card.settled.add(name)

    def show(self, name: str) -> None:
        """Show the progress, and whose move is awaited."""
        done, slow = len(self.card.played), self.card.slow
        pace = f" ({slow[name]:.1f} s a move)" if name in slow else ""
        self.progress.update(done, f"{done} of {self.progress.total} pairings; now {name}{pace}")

    def _seed_random(self, *occasion: str) -> random.Random:
        """Chance for one occasion, in `random` too, so that the order of play changes nothing."""
        chance = random.Random(ascii((self.seed, occasion)))
        random.seed(chance.random())
        return chance

    @contextmanager
    def _forfeiting(self, name: str) -> Iterator[None]:
        self._seed_random(name)
        try:
            yield
        except NimkitError as error:
            self.card.forfeits[name] = str(error)

    def _learn(self, player: Player) -> None:
        if (weights := steady_answers(player, self.decisions)) is not None:
            its = {
                at: self._branches_at(at, self.moves[at], offered)
                for at, offered in weights.items()
            }
            self.tables[player.name] = (self._branches | its).__getitem__

    def _pair_off(self, first: str, second: str) -> None:
        pair, card = (first, second), self.card
        if first in card.forfeits or second in card.forfeits:
            return
        if first in self.tables and second in self.tables:
            tables = [self.tables[name] for name in pair]
            with suppress(TooBig), Budget("Odds", SHORT_PAIRING):
                card.played[pair] = exact_odds(self.start.game, self.start.position, tables)
                return
        players, chance = [self.players[name] for name in pair], self._seed_random(*pair)
        try:
            play = partial(sampled_odds, self.start, players, chance, card.games, self.limit)
            card.played[pair] = watch(play)
            card.sampled.add(pair)
        except StudentError as failure:
            assert isinstance(failure.culprit, Player)
            card.forfeits[failure.culprit.name] = str(failure)
