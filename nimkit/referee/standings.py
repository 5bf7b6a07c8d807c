"""The result of a tournament: a ranked table and a heat map."""

from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from nimkit.pictures.heat_map import heat_map
from nimkit.referee.entries import Entries
from nimkit.referee.odds import Odds
from nimkit.support.html import Html, card, image, paragraph, tag
from nimkit.support.prose import count, listing, percent

HEADINGS = ("Place", "Entry", "Points", "Wins", "Draws", "Losses")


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

    `.left_out` has the reason for each file that is no entry. Unless it is `.finished`, the
    ranking is of those entries that have played.
    """

    def __init__(
        self,
        entries: Entries,
        played: dict[tuple[str, str], Odds],
        forfeits: dict[str, str],
        sampled: set[tuple[str, str]],
        games: int,
        slow: dict[str, float],
    ) -> None:
        self.forfeits, self.left_out = forfeits, entries.left_out
        self._games, self._borrowers, self._slow = games, entries.borrowers, slow
        self._sampled = sum(forfeits.keys().isdisjoint(pair) for pair in sampled)
        self.exact = not self._sampled
        self.finished = all(
            pair in played or not forfeits.keys().isdisjoint(pair)
            for pair in permutations(entries.strategies, 2)
        )
        # A table is fair only among entries that have all met.
        names: list[str] = []
        for name in sorted(entries.strategies, key=lambda name: name in slow):
            rivals = [other for other in names if other not in forfeits]
            if name in forfeits or all({(name, at), (at, name)} <= played.keys() for at in rivals):
                names.append(name)
        names = [name for name in entries.strategies if name in names and len(names) > 1]
        self._waiting = [name for name in entries.strategies if name not in names]
        self.results: dict[tuple[str, str], Odds] = {}
        for pair in permutations(names, 2):
            first, second = (Fraction(name not in forfeits) for name in pair)
            walkover = Odds(first, Fraction(0), second)
            self.results[pair] = played[pair] if first and second else walkover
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
        return [
            (str(entry.place), self._label(entry.name), *map(percent, entry[2:]))
            for entry in self.ranking
        ]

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
            who = "Entries that roll their own dice, or whose games run long,"
            played = f"played {count(self._games, 'game')} in each seat"
            method = f"{who if some else 'Each pair'} {played}, so luck plays a part."
        notes = [method, *(f"Forfeited by {name}. {why}" for name, why in self.forfeits.items())]
        for why in dict.fromkeys(self.left_out.values()):
            files = [name for name, reason in self.left_out.items() if reason == why]
            notes += [f"Left out: {listing(files, 'and', most=300)} ({why})."]
        return notes

    def __repr__(self) -> str:
        rows = [HEADINGS, *self._rows()]
        wide = max(len(row[1]) for row in rows)
        lines = [
            f"{row[0]:>5}  {row[1]:{wide}}" + "".join(f"{cell:>8}" for cell in row[2:])
            for row in rows
        ]
        return "\n".join([*self._interruption(), *lines, *self._notes()])

    def _repr_html_(self) -> str:
        head, body = _row("th", HEADINGS), [_row("td", row) for row in self._rows()]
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
