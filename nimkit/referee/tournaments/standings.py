"""The result of a tournament: a ranked table and a heat map."""

from fractions import Fraction
from typing import NamedTuple

from nimkit.core.strategy import is_built_in
from nimkit.core.support.prose import count, listing, percent
from nimkit.drawing.heat_map import heat_map
from nimkit.drawing.html import Html, card, image, paragraph, tag
from nimkit.referee.odds import Odds
from nimkit.referee.tournaments.margins import margin, overlapping
from nimkit.referee.tournaments.scorecard import Pair, Scorecard, shares

MOST_GROUPS = 4  # that are named as too close to call


class Standing(NamedTuple):
    """One entry's place, and its shares of all its games. A draw is worth half the points."""

    place: int
    name: str
    points: Fraction
    wins: Fraction
    draws: Fraction
    losses: Fraction
    margin: float = 0  # how far luck may have moved its points


class Tournament:
    """`.ranking` is best first; `.results[first, second]` is `Odds`; `.forfeits` has reasons.

    `.too_close` has the groups of names that cannot be told apart, `.left_out` the reason for each
    file that is no entry, and `.times` each entry's seconds a move. Unless it is `.finished`, the
    ranking is of those entries that have played.
    """

    def __init__(self, card: Scorecard) -> None:
        self.left_out, self.forfeits, self.finished = card.left_out, card.forfeits, not card.stopped
        self.times = {
            name: its.seconds / its.moves for name, its in card.clocks.items() if its.moves
        }
        self.results = card.results()
        self._games, self._rounds, self._stopped = card.games, card.rounds, card.stopped
        self._timed = card.has_files  # a table of functions alone stays the same from run to run
        self._borrowers = [name for name in card.helped if not is_built_in(card.entries[name])]
        self._played = [pair for pair in self.results if self.forfeits.keys().isdisjoint(pair)]
        self._sampled = [pair for pair in self._played if pair in card.winners]
        self.exact = not self._sampled
        nothing = dict.fromkeys(self.forfeits, (Fraction(0), Fraction(0)))
        earned = shares(self.results) | nothing
        self._waiting = [name for name in card.entries if name not in earned]
        self.ranking = self._ranked(
            [self._standing(name, *earned[name]) for name in card.entries if name in earned]
        )
        playing = [each for each in self.ranking if each.name not in self.forfeits]
        intervals = [(each.points - each.margin, each.points + each.margin) for each in playing]
        groups = [] if self.exact else overlapping(intervals)
        self.too_close = [[playing[at].name for at in group] for group in groups]

    def _standing(self, name: str, wins: Fraction, draws: Fraction) -> Standing:
        """Luck reaches only the sampled part of its games."""
        sampled = {pair: self.results[pair] for pair in self._sampled if name in pair}
        luck = 0.0
        if sampled:
            part = len(sampled) / sum(name in pair for pair in self.results)
            luck = part * margin(_points(name, sampled), len(sampled) * self._games)
        return Standing(0, name, wins + draws / 2, wins, draws, 1 - wins - draws, luck)

    def _ranked(self, unplaced: list[Standing]) -> list[Standing]:
        """In Swiss rounds, a tie goes to whoever met the higher scorers, as Buchholz proposed."""
        points = {each.name: each.points for each in unplaced}

        def merit(entry: Standing) -> tuple[Fraction, Fraction]:
            met = [points[other] for one, other in self.results if one == entry.name]
            is_tie_broken = self._rounds and entry.name not in self.forfeits
            return entry.points, Fraction(sum(met), len(met)) if is_tie_broken else Fraction(0)

        merits = {each.name: merit(each) for each in unplaced}
        unplaced.sort(
            key=lambda each: (merits[each.name], each.name not in self.forfeits), reverse=True
        )
        return [
            entry._replace(place=1 + sum(other > merits[entry.name] for other in merits.values()))
            for entry in unplaced
        ]

    def _rows(self) -> list[list[str]]:
        """The headings, and then each entry."""
        rows = []
        for entry in self.ranking:
            row = {"Place": str(entry.place), "Entry": self._label(entry.name)}
            row["Points"] = percent(entry.points)
            if not self.exact:
                row["Margin"] = f"±{percent(entry.margin)}" if entry.margin else "–"
            row |= {"Wins": percent(entry.wins), "Draws": percent(entry.draws)}
            row["Losses"] = percent(entry.losses)
            if self._timed:
                row["s/move"] = f"{self.times[entry.name]:.3f}" if entry.name in self.times else "–"
            rows.append(row)
        return [list(rows[0]), *(list(row.values()) for row in rows)] if rows else []

    def _label(self, name: str) -> str:
        if name in self.forfeits:
            return f"{name} (forfeited)"
        return f"{name} (uses nimkit's play)" if name in self._borrowers else name

    def _interruption(self) -> list[str]:
        so_far = "this is the table so far" if self.ranking else "there is no table yet"
        told = [f"{self._stopped}: {so_far}."] if self._stopped else []
        if self._waiting:
            verb = "have" if self._waiting[1:] else "has"
            told += [
                f"{listing(self._waiting, 'and')} {verb} not played yet, or too little to rank."
            ]
        return [" ".join(told)] if told else []

    def _notes(self) -> list[str]:
        notes = []
        if self._rounds:
            notes += [
                f"In {count(self._rounds, 'Swiss round')}, entries met those with like scores. "
                "A tie goes to whoever met the higher scorers."
            ]
        if self._sampled:
            some = len(self._sampled) < len(self._played)
            who = "Entries that choose at random, or whose games run long," if some else "Each pair"
            notes += [
                f"{who} played {count(self._games, 'random opening')} in both seats, so luck plays "
                "a part. Against the same opponents, the true points lie within the margin about "
                "19 times in 20.",
            ]
        elif self._played:
            notes += ["These are exact expectations over every tie-break, in both seats."]
        notes += [f"Forfeited by {name}. {why}" for name, why in self.forfeits.items()]
        for why in dict.fromkeys(self.left_out.values()):
            files = [name for name, reason in self.left_out.items() if reason == why]
            notes += [f"Left out: {listing(files, 'and', most=300)} ({why})."]
        return notes

    def _closeness(self) -> list[str]:
        if self.exact:
            return []
        if not self.too_close:
            return ["No two margins overlap, so every entry can be told from the next."]
        named = [
            listing(group, "and")
            if len(group) < 6
            else f"{len(group)} from {group[0]} to {group[-1]}"
            for group in self.too_close[:MOST_GROUPS]
        ]
        more = "; and others lower down" if self.too_close[MOST_GROUPS:] else ""
        return [
            f"These cannot be told apart, since their margins overlap: {'; '.join(named)}{more}. "
            "A larger games= narrows the margins."
        ]

    def __repr__(self) -> str:
        rows = self._rows()
        wide = max((len(row[1]) for row in rows), default=0)
        lines = [
            f"{row[0]:>5}  {row[1]:{wide}}" + "".join(f"{cell:>8}" for cell in row[2:])
            for row in rows
        ]
        return "\n".join([*self._interruption(), *lines, *self._closeness(), *self._notes()])

    def _repr_html_(self) -> str:
        rows = self._rows()
        head, body = [_row("th", row) for row in rows[:1]], [_row("td", row) for row in rows[1:]]
        style = "font-size:16px;margin:6px 0"
        table = tag("table", tag("thead", head), tag("tbody", body), style=style)
        taken = {
            pair: _points(pair[0], {seats: self.results[seats] for seats in (pair, pair[::-1])})
            for pair in self.results
        }
        picture = image(heat_map([each.name for each in self.ranking], taken)) if taken else None
        warning = [paragraph(tag("b", words)) for words in self._interruption()]
        closeness, notes = map(paragraph, self._closeness()), map(paragraph, self._notes())
        return card(warning, table, closeness, picture, notes)


def _points(name: str, results: dict[Pair, Odds]) -> float:
    wins, draws = shares(results)[name]
    return float(wins + draws / 2)


def _row(kind: str, cells: list[str]) -> Html:
    styles = {1: "text-align:left"}
    return tag("tr", (tag(kind, cell, style=styles.get(at)) for at, cell in enumerate(cells)))
