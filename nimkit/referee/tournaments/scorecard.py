"""What the referee writes down as play goes on."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean
from typing import Any

from nimkit.referee.files.entries import EntryFile
from nimkit.referee.odds import Odds
from nimkit.referee.tournaments.jobs import WELL_OVER, Clock, Outcome

Pair = tuple[str, str]


@dataclass
class Scorecard:
    entries: dict[str, Any]
    left_out: dict[str, str]
    games: int  # in each seat, for a pair that is sampled
    rounds: int | None  # None if every pair meets
    paces: dict[str, float] = field(default_factory=dict)  # the most that each may average
    order: list[str] = field(default_factory=list)  # in which the entries join in
    pairs: list[Pair] = field(default_factory=list)  # that have been drawn
    played: dict[Pair, Odds] = field(default_factory=dict)  # by who sat first
    winners: dict[Pair, list[int | None]] = field(default_factory=dict)  # of sampled games
    forfeits: dict[str, str] = field(default_factory=dict)
    helped: set[str] = field(default_factory=set)
    clocks: dict[str, Clock] = field(default_factory=dict)
    stopped: str = ""  # why, if it did not finish

    @property
    def has_files(self) -> bool:
        return any(isinstance(each, EntryFile) for each in self.entries.values())

    def note(self, outcome: Outcome) -> None:
        self.forfeits |= outcome.forfeits
        self.helped |= outcome.helped
        for name, its in outcome.clocks.items():
            clock = self.clocks.setdefault(name, Clock())
            # An unfinished game has only the early moves, which are the slowest.
            if not outcome.forfeits or name in outcome.forfeits:
                clock.moves, clock.seconds = clock.moves + its.moves, clock.seconds + its.seconds
        self.judge_paces(WELL_OVER)

    def judge_paces(self, allowance: float) -> None:
        for name, clock in self.clocks.items():
            if complaint := clock.complaint(self.paces[name], allowance):
                self.forfeits.setdefault(name, complaint)

    def add_games(self, names: list[str], winners: list[list[int | None]]) -> None:
        """A pair has a result once all its games are in."""
        one, other = names
        for at, seats in enumerate([(one, other), (other, one)]):
            seen = self.winners.setdefault(seats, [])
            seen += [both[at] for both in winners]
            if len(seen) == self.games:
                parts = (Fraction(seen.count(winner), self.games) for winner in (1, None, 2))
                self.played[seats] = Odds(*parts)

    def is_decided(self, pair: Pair) -> bool:
        is_played = pair in self.played and pair[::-1] in self.played
        return is_played or not self.forfeits.keys().isdisjoint(pair)

    def results(self) -> dict[Pair, Odds]:
        """Those that make a fair table. Whoever meets an entry that has forfeited wins."""
        pairs = [pair for pair in self.pairs if self.is_decided(pair)]
        if not self.rounds:  # only among entries that have all met
            pairs, names = [], list[str]()
            playing = [name for name in self.order if name not in self.forfeits]
            for name in [*playing, *self.forfeits]:
                if all(self.is_decided((other, name)) for other in names):
                    pairs += [(other, name) for other in names]
                    names += [name]
        results = {}
        for seats in pairs + [pair[::-1] for pair in pairs]:
            first, second = (Fraction(name not in self.forfeits) for name in seats)
            walkover = Odds(first, Fraction(0), second)
            results[seats] = self.played[seats] if first and second else walkover
        return results

    def points(self) -> dict[str, Fraction]:
        return {name: wins + draws / 2 for name, (wins, draws) in shares(self.results()).items()}


def shares(results: dict[Pair, Odds]) -> dict[str, tuple[Fraction, Fraction]]:
    """Each entry's shares of wins and of draws, over all its results."""
    seen = defaultdict(list)
    for (first, second), odds in results.items():
        seen[first].append((Fraction(odds.first), Fraction(odds.draw)))
        seen[second].append((Fraction(odds.second), Fraction(odds.draw)))
    return {
        name: (mean(wins for wins, _ in its), mean(draws for _, draws in its))
        for name, its in seen.items()
    }
