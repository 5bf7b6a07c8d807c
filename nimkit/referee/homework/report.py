"""What `check_stick` found, as plain text and as HTML."""

from dataclasses import dataclass
from textwrap import indent

from nimkit.pictures.html import Html, card, paragraph, tag

GREEN, RED, GREY = "#2e9e5b", "#d9534f", "#7a8594"
TRANSCRIPT_STYLE = (
    "margin:4px 0 8px;padding:8px 12px;font-size:14px;line-height:1.35;white-space:pre-wrap;"
    "overflow-wrap:anywhere;color:inherit;background:rgba(128,128,128,.14);border-radius:4px"
)


@dataclass(frozen=True)
class RuleResult:
    """How the program did on one rule."""

    name: str
    passed: bool
    problem: str = ""
    transcript: str = ""
    checked: bool = True  # False when another fault has to be mended first

    @property
    def verdict(self) -> str:
        """One of "passed", "failed" and "not checked"."""
        return "passed" if self.passed else "failed" if self.checked else "not checked"


@dataclass(frozen=True, repr=False)
class StickReport:
    """A stick program's results, rule by rule. A report counts as true if all have passed."""

    file: str
    rules: list[RuleResult]
    attempted: bool = True
    obstacle: str = ""  # what kept the program from being played against at all

    @property
    def passed(self) -> bool:
        """Does the program keep every rule?"""
        return all(rule.passed for rule in self.rules)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [self._headline()]
        for rule in self.rules if self.attempted else ():
            lines.append(f"  {rule.verdict if rule.passed else rule.verdict.upper()}: {rule.name}")
            if rule.problem:
                lines.append(indent(rule.problem, " " * 6))
            if rule.transcript:
                lines.append(indent(rule.transcript, " " * 6 + "> "))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        headline = paragraph(tag("b", self._headline()))
        if not self.attempted:
            return card(headline, tone=GREY)
        first = next((rule for rule in self.rules if rule.transcript), None)
        rows = [_row(rule, unfolded=rule is first) for rule in self.rules]
        rules = tag("ul", rows, style="list-style:none;margin:6px 0;padding:0")
        return card(headline, rules, tone=GREEN if self.passed else RED)

    def _headline(self) -> str:
        if not self.attempted:
            return f"{self.file} is not attempted yet: write your program below its comments."
        if self.obstacle:
            return f"{self.file} {self.obstacle}"
        if self.passed:
            return f"{self.file} passes all {len(self.rules)} rules."
        kept = sum(rule.passed for rule in self.rules)
        return f"{self.file} passes {kept} of the {len(self.rules)} rules."


def _row(rule: RuleResult, *, unfolded: bool) -> Html:
    sign, tone = ("✓", GREEN) if rule.passed else ("✗", RED) if rule.checked else ("–", GREY)
    style = f"flex:0 0 24px;font-weight:bold;color:{tone}"
    mark = tag("span", sign, role="img", aria_label=rule.verdict, style=style)
    words: list[str] = [rule.name]
    if not rule.checked:
        words.append(tag("i", f" (not checked) {rule.problem}"))
    elif not rule.passed:
        words = [tag("b", rule.name), tag("div", rule.problem)]
    if rule.transcript:
        summary = tag("summary", "What happened", style="cursor:pointer")
        transcript = tag("pre", rule.transcript, style=TRANSCRIPT_STYLE)
        words.append(tag("details", summary, transcript, open=unfolded))
    return tag("li", mark, tag("div", words, style="flex:1"), style="display:flex;margin:3px 0")
