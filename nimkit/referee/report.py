"""What `check` found, as plain text and as a picture."""

from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.core.support.prose import count, told_apart
from nimkit.drawing.boards import has_payoffs, look
from nimkit.drawing.html import Content, card, headline, image, invitation, paragraph
from nimkit.drawing.match_strip import named_movers, story, story_words
from nimkit.referee.guard.player import Player
from nimkit.referee.guard.student_errors import StudentError, is_stub
from nimkit.referee.mistakes import Mistake, mistake_words
from nimkit.referee.play_code import play_code
from nimkit.referee.record import Record, with_record

TONES = {"perfect": "good", "sound": "fair", "beatable": "bad", "broken": "bad"}


class Report:
    """The verdict on a strategy, with the evidence."""

    verdict = "not attempted"
    counterexample: Match | None = None  # a shortest game that beats it
    seat: int | None = None  # the strategy's side in that game
    expects: tuple[float, float] | None = None  # with dice: its value there, and perfect play's
    first_wrong: tuple[int, Mistake]  # its first wrong move in that game, numbered from 1
    failure: StudentError | None = None  # why it is broken

    def __init__(self, game: Game, player: Player, positions: int) -> None:
        self.game, self.name, self._strategy = game, player.name, player.strategy
        self.positions = positions  # those with a move to choose
        self.mistakes: list[Mistake] = []
        self.remarks: list[str] = []

    def __repr__(self) -> str:
        lines = [" ".join(self._verdict_words())]
        if shown := self._shown():
            match, names, number, mistake = shown
            if self.counterexample or look(self.game, match.start).text_rows():
                lines += [story_words(match, names, [number])]
            lines += [mistake_words(self.game, mistake, self.name, number)]
            lines += self._invitation(number)
        return "\n".join([*lines, *self.remarks])

    def _repr_html_(self) -> str:
        parts: list[Content] = [headline(*self._verdict_words())]
        if self.failure and self.verdict == "broken" and self.failure.position is not None:
            parts += [image(look(self.game, self.failure.position).small())]
        if shown := self._shown():
            match, names, number, mistake = shown
            parts += [image(story(match, names, [number]))]
            parts += [paragraph(mistake_words(self.game, mistake, self.name, number))]
            parts += [invitation(self._invitation(number))]
        only_slow = self.failure and self.failure.stopped and not self.mistakes
        tone = "fair" if only_slow else TONES.get(self.verdict, "plain")
        return card(parts, map(paragraph, self.remarks), tone=tone)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_record(self.record())

    def record(self) -> Record:
        """As an exercise, only a perfect strategy is right."""
        if self.verdict == "perfect":
            return Record("right", 1)
        found = self.failure.summary if self.failure else ""
        if shown := self._shown():
            found = mistake_words(self.game, shown[3], self.name, shown[2])
        return Record("not attempted" if self.verdict == "not attempted" else "wrong", 0, found)

    def _verdict_words(self) -> tuple[str, str]:
        name, everywhere = self.name, count(self.positions, "position")
        tally = f"{len(self.mistakes):,} of {everywhere}"
        if self.verdict == "not attempted":
            if unfinished := self.failure and self.failure.unfinished:
                return "Not attempted yet.", unfinished
            lead = "Not attempted yet." if is_stub(self._strategy) else "No move yet."
            return lead, f"{name} gives no move anywhere. {self.failure}"
        if self.failure:
            return "Stopped early." if self.failure.stopped else "Broken.", str(self.failure)
        if not self.positions:
            return "Perfect.", f"But no position has a move to choose, so {name} was never asked."
        if self.verdict == "perfect":
            right = "has the best expected value" if has_dice(self.game) else "is right"
            return "Perfect.", f"Every move that {name} may choose {right}, in all {everywhere}."
        if self.counterexample is None:
            holds = "never does worse"
            if has_dice(self.game):
                holds = "has no lower an expected value"
            return (
                "Sound.",
                f"From the start, going first or second, {name} {holds} than perfect "
                f"play guarantees. It is not perfect: it can go wrong in {tally}.",
            )
        winner, seat = self.counterexample.winner, "first" if self.seat == 1 else "second"
        if self.expects:
            its, due = told_apart(*self.expects, signed=True)
            return (
                "Beatable.",
                f"Playing {seat}, {name} can be held to an expected value of {its}, where perfect "
                f"play gets {due}. It can go wrong in {tally}.",
            )
        if not self.counterexample.over or self.counterexample.out_of_moves:
            *earlier, last = self.counterexample.positions
            since = f"after move {earlier.index(last)}" if earlier.index(last) else "at the start"
            return (
                "Beatable.",
                f"Playing {seat}, {name} could win, but may go round for ever: this game ends "
                f"with the position that it had {since}. It can go wrong in {tally}.",
            )
        fate = {None: "only draws", self.seat: "wins too little"}.get(winner, "loses")
        if has_payoffs(self.game):
            fate = "gets too small a payoff"
        return (
            "Beatable.",
            f"Playing {seat}, {name} {fate} in this game, and could have done better. "
            f"It can go wrong in {tally}.",
        )

    def _shown(self) -> tuple[Match, list[str], int, Mistake] | None:
        """The game to show, who made each move, and the number and nature of the wrong move."""
        if not self.mistakes:
            return None
        match, first = self.counterexample, self.mistakes[0]
        if match is None:
            match = Match(self.game, first.position, first.loop or [first.played])
            return match, named_movers(match, [self.name, "opponent"]), 1, first
        names = [self.name, "opponent"] if self.seat == 1 else ["opponent", self.name]
        return match, named_movers(match, names), *self.first_wrong

    def _invitation(self, number: int) -> list[str]:
        if self.counterexample is None:
            return []
        so_far = Match(self.game, self.counterexample.start, self.counterexample.moves[:number])
        code = play_code(so_far, self._strategy, computer_starts=self.seat == 1)
        return ["Punish that mistake yourself:", code]
