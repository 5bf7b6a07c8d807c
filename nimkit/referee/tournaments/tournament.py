"""`tournament`: rank strategies by how they do against one another, in both seats."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations
from math import comb, inf
from typing import Any

from nimkit.core.errors import TooBig, read_seconds, read_seed, whole_number
from nimkit.core.game import Game, Position
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.solver.backwards import Survey, decisions, survey
from nimkit.core.solver.loops import find_loop
from nimkit.core.strategy import random_state_restored
from nimkit.core.support.limits import Budget
from nimkit.core.support.progress import Progress
from nimkit.core.support.tool_cache import caching
from nimkit.core.turns import Turns
from nimkit.referee.files.entries import EntryFile, gather
from nimkit.referee.odds import Branches, branches, exact_odds
from nimkit.referee.tournaments.jobs import Conditions, FirstMove, Games, Job, Outcome, Tabulation
from nimkit.referee.tournaments.scorecard import Pair, Scorecard
from nimkit.referee.tournaments.standings import Tournament
from nimkit.referee.tournaments.swiss import swiss_round
from nimkit.referee.tournaments.workers import WorkerLost, Workers

SMALL_GAME = 1_200_000  # steps to survey it: some 20,000 positions
SHORT_PAIRING = 200_000  # steps to work out one pairing's odds
OPENINGS_IN_A_JOB = 5  # few enough to share out one pair's games, since each job loads its entries


@caching()
def tournament(
    game: Game,
    strategies: Any,
    *,
    games: int = 10,
    rounds: int | None = None,
    workers: int | None = None,
    seed: int | None = 0,
    seconds: float = 5,
    pace: float | None = None,
    limit: int | None = None,
) -> Tournament:
    """Rank `strategies`: a list, a dict of names, or a folder or zip of files with a `strategy`.

    Every pair meets, unless you ask for so many Swiss `rounds`. In a small game that cannot repeat,
    the results are exact expectations. Otherwise a pair plays `games` short random openings, each
    in both seats. Files, and any slow games, are played in `workers` processes: by default, one
    for each core. Interrupt it to get the table so far.

    A broken entry forfeits all its games, and so does one that averages more than `pace` seconds
    a move. By default that is lesson 10's 0.3 for a file at Connect Four, and otherwise no limit.

    >>> from nimkit import Sticks, mod4, random_move
    >>> [entry.name for entry in tournament(Sticks(), [random_move, mod4]).ranking]
    ['mod4', 'random_move']
    """
    start, games, chance = Match(game), whole_number(games, "games", least=1), read_seed(seed)
    rounds = None if rounds is None else whole_number(rounds, "rounds", least=1)
    workers = None if workers is None else whole_number(workers, "workers", least=1)
    conditions = Conditions(game, chance.random(), read_seconds(seconds), limit)
    warn_of_doubts(game)
    entries, left_out = gather(strategies)
    card = Scorecard(
        entries, left_out, games, rounds if (rounds or inf) < len(entries) - 1 else None
    )
    for name, entry in entries.items():
        usual = getattr(game, "entry_pace", inf) if isinstance(entry, EntryFile) else inf
        card.paces[name] = usual if pace is None else read_seconds(pace, "pace")
    referee = _Referee(start, card, conditions, workers)
    try:
        with random_state_restored(), referee.progress, referee.workers:
            referee.run()
    except KeyboardInterrupt:
        card.stopped = "Interrupted"
    except WorkerLost:
        card.stopped = "A worker ended, and nothing shows that an entry was the cause"
    card.judge_paces(allowance=0)
    return Tournament(card)


class _Referee:
    def __init__(
        self, start: Match, card: Scorecard, conditions: Conditions, workers: int | None
    ) -> None:
        self.start, self.card, self.conditions = start, card, conditions
        self.workers = Workers(workers, card.has_files, self._is_wanted, self._show)
        entries = len(card.entries)
        pairings = card.rounds * (entries // 2) if card.rounds else comb(entries, 2)
        self.progress = Progress("Tournament", pairings, wait=0.5)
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
        rolls_and_endings = self.moves.keys() - self.decisions.keys()
        self._branches = {at: self._branches_at(at, self.moves[at], {}) for at in rolls_and_endings}

    def run(self) -> None:
        card = self.card
        trials = [self._job(FirstMove, [name]) for name in card.entries]
        slow = [job.names[0] for job, outcome in self._run(trials) if outcome.answer]
        card.order = [name for name in card.entries if name not in slow] + slow
        if card.rounds:
            self._learn(card.order)
            chance = self.conditions.chance("pairings")
            drawn = chance.sample(list(card.entries), len(card.entries))
            for _ in range(card.rounds):
                playing = [name for name in drawn if name not in card.forfeits]
                self._meet(swiss_round(playing, card.points(), card.pairs))
            return
        # The quick entries all meet first, so that stopping early leaves as full a table as may be.
        pairs = sorted(combinations(card.order, 2), key=lambda pair: card.order.index(pair[1]))
        for group in (card.order[: len(card.order) - len(slow)], slow):
            self._learn(group)
            self._meet([pair for pair in pairs if pair[1] in group])

    def _job(self, kind: type[Job], names: list[str], subject: Any = None) -> Job:
        entries = {name: (self.card.entries[name], self.card.paces[name]) for name in names}
        return kind(self.conditions, entries, subject)

    def _is_wanted(self, job: Job) -> bool:
        return self.card.forfeits.keys().isdisjoint(job.names)

    def _run(self, jobs: list[Job]) -> Iterator[tuple[Job, Outcome]]:
        """Each job that is done without a forfeit."""
        for job, outcome in self.workers.run(jobs):
            self.card.note(outcome)
            if not outcome.forfeits:
                yield job, outcome

    def _show(self, job: Job) -> None:
        done, now = len(self.card.played) // 2, " and ".join(job.names)
        self.progress.update(done, f"{done} of {self.progress.total} pairings; now {now}")

    def _learn(self, names: list[str]) -> None:
        """In a small game, ask each entry about every position, so that its odds can be exact."""
        jobs = [self._job(Tabulation, [name], self.decisions) for name in names if self.moves]
        for job, outcome in self._run(jobs):
            if outcome.answer is not None:
                table = dict(self._branches)
                for (at, legal), weights in zip(
                    self.decisions.items(), outcome.answer, strict=True
                ):
                    offered = {move: n for move, n in zip(legal, weights, strict=True) if n}
                    table[at] = self._branches_at(at, legal, offered)
                self.tables[job.names[0]] = table.__getitem__

    def _meet(self, pairs: list[Pair]) -> None:
        card, jobs = self.card, []
        card.pairs += pairs
        for pair in pairs:
            if card.forfeits.keys().isdisjoint(pair) and not self._work_out(pair):
                for at in range(0, card.games, OPENINGS_IN_A_JOB):
                    numbers = range(at, min(at + OPENINGS_IN_A_JOB, card.games))
                    jobs += [self._job(Games, sorted(pair), numbers)]
        for job, outcome in self._run(jobs):
            card.add_games(job.names, outcome.answer)

    def _work_out(self, pair: Pair) -> bool:
        """Find the pair's exact odds in both seats, if that can be done."""
        if all(name in self.tables for name in pair):
            with suppress(TooBig):
                found = {}
                for seats in (pair, pair[::-1]):
                    tables = [self.tables[name] for name in seats]
                    with Budget("Odds", SHORT_PAIRING):
                        found[seats] = exact_odds(self.start.game, self.start.position, tables)
                self.card.played |= found
                self.progress.update(len(self.card.played) // 2)
                return True
        return False
