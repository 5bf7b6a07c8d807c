"""The result of a tournament: a ranked table and a heat map."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

from nimkit.core.strategy import is_built_in
from nimkit.core.support.assistance import ANSWERS
from nimkit.core.support.prose import count, listing, percent
from nimkit.drawing.heat_map import heat_map
from nimkit.drawing.html import Html, card, image, paragraph, tag
from nimkit.referee.files.entries import EntryFile
from nimkit.referee.odds import Odds

HEADINGS = ("Place", "Entry", "Points", "Wins", "Draws", "Losses")
SLOW = 0.2  # seconds a move


@dataclass
class Scorecard:
    """What the referee writes down as play goes on."""

    entries: dict[str, Any]
    left_out: dict[str, str]
    games: int  # in each seat, for a pair that is `sampled`
    played: dict[tuple[str, str], Odds] = field(default_factory=dict)
    sampled: set[tuple[str, str]] = field(default_factory=set)
    settled: set[str] = field(default_factory=set)  # those that have all met one another
    forfeits: dict[str, str] = field(default_factory=dict)
    lent: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # nimkit's help
    times: dict[str, float] = field(default_factory=dict)  # seconds a move, on average
    paces: dict[str, float] = field(default_factory=dict)  # the most that each may average

    @property
    def slow(self) -> dict[str, float]:
        return {name: taken for name, taken in self.times.items() if taken > SLOW}


def too_slow(taken: float, most: float) -> str:
    """The time is never rounded to the limit itself.

    >>> too_slow(0.3001, 0.3)
    'It takes 0.301 s a move on average, and the most is 0.3 s.'
    """
    shown = max(taken, most + 0.001)
    return f"It takes {shown:.3f} s a move on average, and the most is {most:g} s."


class Standing(NamedTuple):
    """One entry's place, and its shares of all its games. A draw is worth half the points."""

    place: int
    name: str
    points: Fraction
    wins: Fraction
    draws: Fraction
    losses: Fraction


class Tournament:
    """`.ranking` is best first; `.results[first, second]` is `Odds`; `.forfeits` has reasons.

    `.left_out` has the reason for each file that is no entry, and `.times` each entry's seconds
    a move. Unless it is `.finished`, the ranking is of those entries that have played.
    """

    def __init__(self, scorecard: Scorecard) -> None:
        self.left_out, self._games, self._slow = scorecard.left_out, scorecard.games, scorecard.slow
        self.times = scorecard.times
        # A table of functions alone stays the same from run to run.
        self._timed = any(isinstance(each, EntryFile) for each in scorecard.entries.values())
        helped = [name for name, lent in scorecard.lent.items() if ANSWERS in lent]
        self._borrowers = [name for name in helped if not is_built_in(scorecard.entries[name])]
        forfeits = self.forfeits = scorecard.forfeits
        self._sampled = sum(forfeits.keys().isdisjoint(pair) for pair in scorecard.sampled)
        self.exact = not self._sampled
        # A table is fair only among entries that have all met.
        settled = {*scorecard.settled, *forfeits}
        names = [name for name in scorecard.entries if name in settled and len(settled) > 1]
        self._waiting = [name for name in scorecard.entries if name not in names]
        self.finished = not self._waiting
        self.results: dict[tuple[str, str], Odds] = {}
        for pair in permutations(names, 2):
            first, second = (Fraction(name not in forfeits) for name in pair)
            walkover = Odds(first, Fraction(0), second)
            self.results[pair] = scorecard.played[pair] if first and second else walkover
        unplaced = [self._standing(name, names) for name in names]
        unplaced.sort(key=lambda entry: (-entry.points, entry.name in forfeits))
        self.ranking = [
            entry._replace(place=1 + sum(other.points > entry.points for other in unplaced))
            for entry in unplaced
        ]

    def _standing(self, name: str, among: list[str]) -> Standing:
        games = [self.results[name, other][:2] for other in among if other != name]
        games += [self.results[other, name][:0:-1] for other in among if other != name]
        wins, draws = (sum(column, Fraction(0)) / len(games) for column in zip(*games, strict=True))
        return Standing(0, name, wins + draws / 2, wins, draws, 1 - wins - draws)

    def _rows(self) -> list[tuple[str, ...]]:
        """The headings, and then each entry."""
        rows: list[tuple[str, ...]] = [(*HEADINGS, "s/move")]
        for entry in self.ranking:
            taken = f"{self.times[entry.name]:.3f}" if entry.name in self.times else "–"
            rows += [(str(entry.place), self._label(entry.name), *map(percent, entry[2:]), taken)]
        return [row if self._timed else row[:-1] for row in rows]

    def _label(self, name: str) -> str:
        if name in self.forfeits:
            return f"{name} (forfeited)"
        return f"{name} (uses nimkit's play)" if name in self._borrowers else name

    def _interruption(self) -> list[str]:
        if self.finished:
            return []
        paces = "".join(f" {name} took {pace:.1f} s a move." for name, pace in self._slow.items())
        waiting = listing(self._waiting, "and")
        return [f"Interrupted: this is the table so far, without {waiting}.{paces}"]

    def _notes(self) -> list[str]:
        method = "These are exact expectations over every tie-break, in both seats."
        if self._sampled:
            playing = len(self.ranking) - len(self.forfeits)
            some = self._sampled < playing * (playing - 1)
            who = "Entries that choose at random, or whose games run long,"
            played = f"played {count(self._games, 'game')} in each seat"
            method = f"{who if some else 'Each pair'} {played}, so luck plays a part."
        notes = [method, *(f"Forfeited by {name}. {why}" for name, why in self.forfeits.items())]
        for why in dict.fromkeys(self.left_out.values()):
            files = [name for name, reason in self.left_out.items() if reason == why]
            notes += [f"Left out: {listing(files, 'and', most=300)} ({why})."]
        return notes

    def __repr__(self) -> str:
        rows = self._rows()
        wide = max(len(row[1]) for row in rows)
        lines = [
            f"{row[0]:>5}  {row[1]:{wide}}" + "".join(f"{cell:>8}" for cell in row[2:])
            for row in rows
        ]
        return "\n".join([*self._interruption(), *lines, *self._notes()])

    def _repr_html_(self) -> str:
        headings, *rows = self._rows()
        head, body = _row("th", headings), [_row("td", row) for row in rows]
        style = "font-size:16px;margin:6px 0"
        table = tag("table", tag("thead", head), tag("tbody", body), style=style)
        names = [entry.name for entry in self.ranking]
        shares = {
            (one, other): float(self._standing(one, [other]).points) for one, other in self.results
        }
        picture = image(heat_map(names, shares)) if names else None
        warning = [paragraph(tag("b", words)) for words in self._interruption()]
        return card(warning, table, picture, map(paragraph, self._notes()))


def _row(kind: str, cells: tuple[str, ...]) -> Html:
    styles = {1: "text-align:left"}
    return tag("tr", (tag(kind, cell, style=styles.get(at)) for at, cell in enumerate(cells)))
