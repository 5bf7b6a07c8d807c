"""What `check_stick` found, as plain text and as HTML."""

from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from nimkit.drawing.html import TONES, Html, card, paragraph, tag
from nimkit.referee.record import Record, with_record

OWN_WORK = "Works without nimkit"
SIGNS = {
    "passed": ("✓", "good"),
    "unsure": ("?", "fair"),
    "failed": ("✗", "bad"),
    "not checked": ("–", "plain"),
}
TRANSCRIPT_STYLE = (
    "margin:4px 0 8px;padding:8px 12px;font-size:14px;line-height:1.35;white-space:pre-wrap;"
    "overflow-wrap:anywhere;color:inherit;background:rgba(128,128,128,.14);border-radius:4px"
)


@dataclass(frozen=True)
class RuleResult:
    """How the program did on one rule."""

    name: str
    verdict: str  # "passed", "unsure", "failed" or "not checked"
    problem: str = ""
    transcript: str = ""

    @property
    def passed(self) -> bool:
        """Does it earn its mark? Wording that a person must read has the benefit of the doubt."""
        return self.verdict in ("passed", "unsure")

    @property
    def checked(self) -> bool:
        """False when another fault has to be mended first."""
        return self.verdict != "not checked"


@dataclass(frozen=True, repr=False)
class StickReport:
    """A stick program's results, rule by rule. A report counts as true if all have passed."""

    file: str
    rules: list[RuleResult]
    attempted: bool = True
    obstacle: str = ""  # the step at which a game could not go on, as in "stick.py ..."
    transcript: str = ""  # of that game

    @property
    def passed(self) -> bool:
        return all(rule.passed for rule in self.rules) and not self.obstacle

    @property
    def unsure(self) -> list[RuleResult]:
        """The rules that a person must read."""
        return [rule for rule in self.rules if rule.verdict == "unsure"]

    @property
    def share(self) -> float:
        """Its share of the marks: one for each rule, and none for a program that borrows nimkit."""
        kept = {rule.name: rule.passed for rule in self.rules}
        is_own = kept.pop(OWN_WORK, True)
        return sum(kept.values()) / len(kept) if is_own else 0

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [f"{self.file} {self.obstacle}"] if self.obstacle else []
        lines += [*indent(self.transcript, "  > ").splitlines(), self._headline()]
        for rule in self._rows() if self.attempted else ():
            verdict = rule.verdict if rule.verdict == "passed" else rule.verdict.upper()
            lines.append(f"  {verdict}: {rule.name}")
            if rule.problem:
                lines.append(indent(rule.problem, " " * 6))
            if rule.transcript:
                lines.append(indent(rule.transcript, " " * 6 + "> "))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headline = paragraph(tag("b", self._headline()))
        if not self.attempted:
            return card(headline)
        first = next((rule for rule in self.rules if rule.transcript and not self.obstacle), None)
        rows = [_row(rule, unfolded=rule is first) for rule in self._rows()]
        rules = tag("ul", rows, style="list-style:none;margin:6px 0;padding:0")
        stop = [paragraph(tag("b", f"{self.file} {self.obstacle}"))] if self.obstacle else []
        stop += [tag("pre", self.transcript, style=TRANSCRIPT_STYLE)] if self.transcript else []
        return card(stop, headline, rules, tone="good" if self.passed else "bad")

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_record(self.record())

    def record(self) -> Record:
        failed = [rule for rule in self.rules if rule.verdict == "failed"]
        verdict = "unsure" if self.unsure else "right"
        return Record(
            verdict if self.passed else "wrong" if self.attempted else "not attempted",
            self.share,
            f"The program {self.obstacle}"
            if self.obstacle
            else failed[0].problem
            if failed
            else "",
            [rule.name for rule in failed],
            [f"{rule.name}: {rule.problem}" for rule in self.unsure],
        )

    def _rows(self) -> list[RuleResult]:
        """The rules, without the step that is already shown above them."""
        return [
            replace(rule, problem="", transcript="")
            if rule.transcript and rule.transcript == self.transcript
            else rule
            for rule in self.rules
        ]

    def _headline(self) -> str:
        if not self.attempted:
            return f"{self.file} is not attempted yet: write your program below its comments."
        kept = sum(rule.passed for rule in self.rules) - len(self.unsure)
        tally = "all" if kept == len(self.rules) else f"{kept} of the"
        unread = f", and {len(self.unsure)} more if a person agrees" if self.unsure else ""
        unchecked = sum(not rule.checked for rule in self.rules)
        waiting = f" {unchecked} could not be checked yet." if unchecked else ""
        return f"{self.file} passes {tally} {len(self.rules)} rules{unread}.{waiting}"


def _row(rule: RuleResult, *, unfolded: bool) -> Html:
    sign, tone = SIGNS[rule.verdict]
    style = f"flex:0 0 24px;font-weight:bold;color:{TONES[tone]}"
    mark = tag("span", sign, role="img", aria_label=rule.verdict, style=style)
    words: list[str] = [rule.name]
    if not rule.checked:
        words.append(tag("i", f" (not checked) {rule.problem}"))
    elif rule.problem:
        words = [tag("b", rule.name), tag("div", rule.problem)]
    elif rule.name == OWN_WORK:
        words.append(tag("i", " (no mark of its own, but every mark needs it)"))
    if rule.transcript:
        summary = tag("summary", "What happened", style="cursor:pointer")
        transcript = tag("pre", rule.transcript, style=TRANSCRIPT_STYLE)
        words.append(tag("details", summary, transcript, open=unfolded))
    return tag("li", mark, tag("div", words, style="flex:1"), style="display:flex;margin:3px 0")
