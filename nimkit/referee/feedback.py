"""The verdict on an answer, as text and as HTML."""

from dataclasses import dataclass
from typing import Any

from nimkit.core.game import Game, Position
from nimkit.drawing.boards import large_picture, look
from nimkit.drawing.html import card, headline, image
from nimkit.drawing.scene import Scene
from nimkit.referee.record import Record, with_record

RESULT_WORDS = {
    "win": "w win wins won winning winner",
    "loss": "l loss lose loses lost losing loser loose loosing",
    "draw": "d draw draws drawn drawing tie tied",
}
LABELS = {spelling: label for label, all_of in RESULT_WORDS.items() for spelling in all_of.split()}


@dataclass(frozen=True, repr=False)
class Feedback:
    """Whether an exercise is right, and if not, where it went wrong."""

    passed: bool
    verdict: str
    details: str
    evidence: Any = None  # a report, to show below the verdict
    counterexample: str = ""  # one line that says what went wrong
    arguments: tuple[Any, ...] = ()  # those of the call that went wrong, in `check_function`

    @property
    def share(self) -> float:
        """The share of the marks that it earns. Only the homework's can lie between 0 and 1."""
        return float(getattr(self.evidence, "share", self.passed))

    def record(self) -> Record:
        """A report among the evidence knows most about what went wrong."""
        verdict = "not attempted" if self.verdict == UNTRIED.verdict else "wrong"
        own = Record("right" if self.passed else verdict, self.share, self.counterexample)
        theirs: Record = self.evidence.record() if hasattr(self.evidence, "record") else own
        if theirs.unsure_rules or not self.passed:
            return theirs._replace(verdict="unsure" if self.passed else verdict, share=self.share)
        return own

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_record(self.record())

    def __repr__(self) -> str:
        below = "" if self.evidence is None else f"\n{self.evidence}"
        return f"{self.verdict} {self.details}".strip() + below

    def _repr_html_(self) -> str:
        tone = "good" if self.passed else "plain" if self.verdict == UNTRIED.verdict else "bad"
        below = "" if self.evidence is None else self.evidence._repr_html_()
        return card(headline(self.verdict, self.details), tone=tone) + below


@dataclass(frozen=True, repr=False)
class Picture:
    """Evidence to look at, with words for where nothing can be drawn."""

    scene: Scene
    words: str

    def __repr__(self) -> str:
        return self.words

    def _repr_html_(self) -> str:
        return card(image(self.scene))


def drawn(game: Game, position: Position) -> Picture:
    """A position, as evidence."""
    seen = look(game, position)
    return Picture(large_picture(game, (position,)), "\n".join(seen.text_rows()) or seen.words())


def judged(passed: bool, details: str = "", evidence: Any = None) -> Feedback:
    """The feedback on an exercise that has been attempted."""
    if passed:
        return Feedback(True, "Right.", details, evidence)
    return Feedback(False, "Not yet.", details, evidence, details.partition("\n")[0])


UNTRIED = Feedback(
    False, "Not attempted yet.", "Fill in the cell above, run it, then run this one."
)
