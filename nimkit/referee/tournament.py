"""`tournament`: every entry plays every other, in both seats."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from itertools import permutations
from typing import Any

from nimkit.games.checks import whole_number
from nimkit.games.errors import NimkitError, TooBig
from nimkit.games.game import Game, Position
from nimkit.games.match import Match
from nimkit.referee.entries import gather
from nimkit.referee.odds import Odds, Ways, spread, ways
from nimkit.referee.play_out import finish
from nimkit.referee.standings import Tournament
from nimkit.referee.tabulate import tabulate
from nimkit.solvers.budget import Budget
from nimkit.solvers.progress import Progress
from nimkit.solvers.solution import remembering
from nimkit.solvers.survey import Survey, survey
from nimkit.strategies.guard import watch
from nimkit.strategies.player import Player, read_seed
from nimkit.strategies.slips import Slip
from nimkit.strategies.watched import read_seconds

SMALL_GAME = 1_200_000  # steps to survey it: some 20,000 positions
SHORT_PAIRING = 200_000  # steps to work out one pairing's odds


def tournament(
    game: Game,
    strategies: Any,
    *,
    games: int = 10,
    seed: int | None = 0,
    seconds: float = 5,
    limit: int | None = None,
) -> Tournament:
    """Rank `strategies`: a list, a dict of names, or a folder of files that define `strategy`.

    In a small game the results are exact expectations. Otherwise each pair plays `games` games
    in each seat. A broken entry forfeits all its games. A list may hold folders too.

    >>> from nimkit import Sticks, mod4, random_move
    >>> [entry.name for entry in tournament(Sticks(), [random_move, mod4]).ranking]
    ['mod4', 'random_move']
    """
    start, games, chance = Match(game), whole_number(games, "games", least=1), read_seed(seed)
    read_seconds(seconds)  # a bad time limit is the caller's slip, and no entry should pay for it
    try:
        moves = survey(game, start.position, Budget("Surveying", SMALL_GAME))
    except TooBig:
        moves = {}
    with remembering(), _own_dice_seeded(chance):
        entries = gather(strategies, seconds)
        referee = _Referee(start, moves, games, chance, limit)
        with Progress("Tournament", len(entries) ** 2) as progress:
            for done, (name, strategy) in enumerate(entries.items()):
                referee.admit(name, strategy, seconds)
                progress.update(done, f"meeting {name}")
            for done, pair in enumerate(permutations(entries, 2), len(entries)):
                referee.pair_off(*pair)
                progress.update(done, " against ".join(pair))
    return Tournament(list(entries), referee.results, referee.forfeits, referee.sampled, games)


class _Referee:
    def __init__(
        self, start: Match, moves: Survey, games: int, chance: random.Random, limit: int | None
    ) -> None:
        self.start, self.moves, self.games = start, moves, games
        self.chance, self.limit = chance, limit
        self.players: dict[str, Player] = {}
        self.tables: dict[str, Callable[[Position], Ways]] = {}
        self.forfeits: dict[str, str] = {}
        self.results: dict[tuple[str, str], Odds] = {}
        self.sampled: set[tuple[str, str]] = set()

    def admit(self, name: str, strategy: Any, seconds: float) -> None:
        try:
            if isinstance(strategy, Slip):
                raise strategy
            player = self.players[name] = Player(self.start.game, strategy, seconds, name)
            if self.moves and not (table := tabulate(player, self.moves)).rolls_dice:
                game, weights = self.start.game, table.weights
                known = {
                    at: ways(game, at, to, weights.get(at, {})) for at, to in self.moves.items()
                }
                self.tables[name] = known.__getitem__
        except NimkitError as error:
            self.forfeits[name] = str(error)

    def pair_off(self, *pair: str) -> None:
        first, second = pair
        if first in self.forfeits or second in self.forfeits:
            return
        if first in self.tables and second in self.tables:
            tables, budget = [self.tables[name] for name in pair], Budget("Odds", SHORT_PAIRING)
            try:
                self.results[first, second] = spread(
                    self.start.game, self.start.position, tables, budget
                )
                return
            except TooBig:
                pass
        try:
            self.results[first, second] = watch(partial(self._play, first, second))
            self.sampled.add((first, second))
        except Slip as slip:
            assert isinstance(slip.culprit, Player)
            self.forfeits[slip.culprit.name] = str(slip)

    def _play(self, *pair: str) -> Odds:
        players = [self.players[name] for name in pair]
        winners = [
            finish(self.start, players, self.chance, self.limit).winner for _ in range(self.games)
        ]
        return Odds(*(Fraction(winners.count(winner), self.games) for winner in (1, None, 2)))


@contextmanager
def _own_dice_seeded(chance: random.Random) -> Iterator[None]:
    """Entries that call `random` themselves then give the same table each time too."""
    before = random.getstate()
    random.seed(chance.random())
    try:
        yield
    finally:
        random.setstate(before)
