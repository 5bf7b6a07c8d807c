"""`tournament`: every entry plays every other, in both seats."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import partial
from typing import Any

from nimkit.analysis.backwards import Survey, survey
from nimkit.backstage.sharing import remembering
from nimkit.backstage.work import Work
from nimkit.core.game import Game, Move, Position
from nimkit.core.match import Match
from nimkit.guard.player import Player, Weights
from nimkit.guard.slips import Slip
from nimkit.guard.watchdog import watch
from nimkit.referee.entries import gather
from nimkit.referee.odds import Odds, Ways, spread, ways
from nimkit.referee.play_out import finish
from nimkit.referee.standings import Tournament
from nimkit.referee.tabulate import steady_answers
from nimkit.support.errors import NimkitError, TooBig, read_seconds, read_seed, whole_number
from nimkit.support.lending import ANSWERS, listening
from nimkit.support.progress import Progress

SMALL_GAME = 1_200_000  # steps to survey it: some 20,000 positions
SHORT_PAIRING = 200_000  # steps to work out one pairing's odds
SLOW = 0.2  # seconds a move


def tournament(
    game: Game,
    strategies: Any,
    *,
    games: int = 10,
    seed: int | None = 0,
    seconds: float = 5,
    limit: int | None = None,
) -> Tournament:
    """Rank `strategies`: a list, a dict of names, or a folder or zip of files with a `strategy`.

    In a small game the results are exact expectations. Otherwise each pair plays `games` games
    in each seat. A broken entry forfeits all its games. A list may hold paths too. Interrupt
    it to get the table so far.

    >>> from nimkit import Sticks, mod4, random_move
    >>> [entry.name for entry in tournament(Sticks(), [random_move, mod4]).ranking]
    ['mod4', 'random_move']
    """
    start, games, chance = Match(game), whole_number(games, "games", least=1), read_seed(seed)
    read_seconds(seconds)  # a bad time limit is the caller's slip, and no entry should pay for it
    try:
        moves = survey(game, start.position, "Surveying", SMALL_GAME)
    except TooBig:
        moves = {}
    referee, dice = _Referee(start, moves, games, chance.random(), limit), random.getstate()
    try:
        with remembering():
            referee.seed_dice("loading")
            entries = gather(strategies, seconds)
            with suppress(KeyboardInterrupt):  # then the table so far is the result
                referee.run(entries.strategies, seconds)
    finally:
        random.setstate(dice)
    players = referee.players.values()
    entries.borrowers |= {each.name for each in players if each.borrows}
    slow = {each.name: each.pace for each in players if each.pace > SLOW}
    return Tournament(entries, referee.results, referee.forfeits, referee.sampled, games, slow)


class _Entrant(Player):
    """A player that is timed, and that notes whether it asks nimkit for its moves."""

    borrows, _asked, _spent = False, 0, 0.0
    on_move: Callable[["_Entrant"], None]

    @property
    def pace(self) -> float:
        """Its seconds for a move, counting one that it was stopped in."""
        return self._spent / max(self._asked, 1)

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        self.on_move(self)
        began, lent = time.monotonic(), set[str]()
        try:
            with listening(lent.add):
                return super().weights(position, legal)
        finally:
            self.borrows |= ANSWERS in lent and not self.built_in
            self._asked, self._spent = self._asked + 1, self._spent + time.monotonic() - began


class _Referee:
    def __init__(
        self, start: Match, moves: Survey, games: int, seed: float, limit: int | None
    ) -> None:
        self.start, self.moves, self.games, self.seed, self.limit = start, moves, games, seed, limit
        self.players: dict[str, _Entrant] = {}
        self.tables: dict[str, Callable[[Position], Ways]] = {}
        self.forfeits: dict[str, str] = {}
        self.results: dict[tuple[str, str], Odds] = {}
        self.sampled: set[tuple[str, str]] = set()

    def run(self, strategies: dict[str, Any], seconds: float) -> None:
        """The quick entries play first, so that stopping early leaves as full a table as may be."""
        pairings = len(strategies) * (len(strategies) - 1)

        def show(player: _Entrant) -> None:
            pace = f" ({player.pace:.1f} s a move)" if player.pace > SLOW else ""
            done = len(self.results)
            progress.update(done, f"{done} of {pairings} pairings; now {player.name}{pace}")

        with Progress("Tournament", pairings, wait=0.5) as progress:
            for name, strategy in strategies.items():
                with self._forfeiting(name):
                    if isinstance(strategy, Slip):
                        raise strategy
                    self.players[name] = _Entrant(self.start.game, strategy, seconds, name)
                    self.players[name].on_move = show
                    if not self.start.over:
                        self.players[name].weights(self.start.position)
            order = sorted(self.players, key=lambda name: self.players[name].pace > SLOW)
            for count, name in enumerate(order):
                if self.moves and name not in self.forfeits:
                    with self._forfeiting(name):
                        self._learn(self.players[name])
                for other in order[:count]:
                    self._pair_off(other, name)
                    self._pair_off(name, other)
                    show(self.players[name])

    def seed_dice(self, *occasion: str) -> random.Random:
        """Chance for one occasion, in `random` too, so that the order of play changes nothing."""
        chance = random.Random(ascii((self.seed, occasion)))
        random.seed(chance.random())
        return chance

    @contextmanager
    def _forfeiting(self, name: str) -> Iterator[None]:
        self.seed_dice(name)
        try:
            yield
        except NimkitError as error:
            self.forfeits[name] = str(error)

    def _learn(self, player: Player) -> None:
        if (weights := steady_answers(player, self.moves)) is not None:
            game = self.start.game
            known = {at: ways(game, at, to, weights.get(at, {})) for at, to in self.moves.items()}
            self.tables[player.name] = known.__getitem__

    def _pair_off(self, first: str, second: str) -> None:
        pair = first, second
        if first in self.forfeits or second in self.forfeits:
            return
        if first in self.tables and second in self.tables:
            tables = [self.tables[name] for name in pair]
            with suppress(TooBig), Work("Odds", SHORT_PAIRING):
                self.results[pair] = spread(self.start.game, self.start.position, tables)
                return
        try:
            self.results[pair] = watch(partial(self._play, *pair))
            self.sampled.add(pair)
        except Slip as slip:
            assert isinstance(slip.culprit, Player)
            self.forfeits[slip.culprit.name] = str(slip)

    def _play(self, *pair: str) -> Odds:
        players: list[Player] = [self.players[name] for name in pair]
        chance = self.seed_dice(*pair)
        winners = [
            finish(self.start, players, chance, self.limit).winner for _ in range(self.games)
        ]
        return Odds(*(Fraction(winners.count(winner), self.games) for winner in (1, None, 2)))
