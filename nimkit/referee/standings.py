"""The result of a tournament: a ranked table and a heat map."""

from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

from nimkit.pictures.heat_map import heat_map
from nimkit.pictures.html import card, paragraph, tag
from nimkit.pictures.prose import count, percent
from nimkit.pictures.svg import image
from nimkit.referee.odds import Odds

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
    """`.ranking` is best first; `.results[first, second]` is `Odds`; `.forfeits` has reasons."""

    def __init__(
        self,
        names: list[str],
        played: dict[tuple[str, str], Odds],
        forfeits: dict[str, str],
        sampled: set[tuple[str, str]],
        games: int,
    ) -> None:
        self.forfeits, self._games = forfeits, games
        self.results: dict[tuple[str, str], Odds] = {}
        self._sampled = sum(forfeits.keys().isdisjoint(pair) for pair in sampled)
        self.exact = not self._sampled
        for pair in permutations(names, 2):
            first, second = (Fraction(name not in forfeits) for name in pair)
            self.results[pair] = (
                played[pair] if first and second else Odds(first, Fraction(0), second)
            )
        unplaced = [
            self._standing(name, [other for other in names if other != name]) for name in names
        ]
        unplaced.sort(key=lambda entry: (-entry.points, entry.name in forfeits))
        self.ranking = [
            entry._replace(place=1 + sum(other.points > entry.points for other in unplaced))
            for entry in unplaced
        ]

    def _standing(self, name: str, opponents: list[str]) -> Standing:
        games = [self.results[name, other][:2] for other in opponents]
        games += [self.results[other, name][:0:-1] for other in opponents]
        wins, draws = (sum(column, Fraction(0)) / len(games) for column in zip(*games, strict=True))
        return Standing(0, name, wins + draws / 2, wins, draws, 1 - wins - draws)

    def _rows(self) -> list[tuple[str, ...]]:
        return [(str(entry.place), entry.name, *map(percent, entry[2:])) for entry in self.ranking]

    def _notes(self) -> list[str]:
        method = "These are exact expectations over every tie-break, in both seats."
        if self._sampled:
            playing = len(self.ranking) - len(self.forfeits)
            some = self._sampled < playing * (playing - 1)
            who = (
                "Entries that roll their own dice, or whose games run long,"
                if some
                else "Each pair"
            )
            method = (
                f"{who} played {count(self._games, 'game')} in each seat, so luck plays a part."
            )
        return [
            method,
            *(f"Forfeited by {name}. {why}" for name, why in self.forfeits.items()),
        ]

    def __repr__(self) -> str:
        rows = [HEADINGS, *self._rows()]
        wide = max(len(row[1]) for row in rows)
        lines = [
            f"{row[0]:>5}  {row[1]:{wide}}" + "".join(f"{cell:>8}" for cell in row[2:])
            for row in rows
        ]
        return "\n".join([*lines, *self._notes()])

    def _repr_html_(self) -> str:
        rows = [
            tag(
                "tr",
                (
                    tag(kind, cell, style="text-align:left" if at == 1 else None)
                    for at, cell in enumerate(row)
                ),
            )
            for kind, row in [("th", HEADINGS), *(("td", row) for row in self._rows())]
        ]
        table = tag(
            "table",
            tag("thead", rows[0]),
            tag("tbody", rows[1:]),
            style="font-size:16px;margin:6px 0",
        )
        names = [entry.name for entry in self.ranking]
        shares = {
            (one, other): float(self._standing(one, [other]).points) for one, other in self.results
        }
        return card(table, image(heat_map(names, shares)), map(paragraph, self._notes()))
