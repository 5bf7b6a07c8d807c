"""The questions that `step_through` asks before a value is backed up, or a cut is possible."""

from fractions import Fraction
from math import inf, isinf
from typing import NamedTuple

from nimkit.core.searches.steps import Step
from nimkit.core.support.prose import number_words
from nimkit.drawing.trees.search_tree import ARRIVALS
from nimkit.widgets.narration import OTHER, RESULTS, working


class Question(NamedTuple):
    """`answers` maps each choice to the mistake that it shows, or to "" if it is right."""

    node: int
    text: str
    answers: dict[str, str]


def quiz_steps(steps: list[Step]) -> list[Step]:
    """A node's running best would give its value away, so show it only where α and β need it."""

    def is_needed(step: Step, following: Step) -> bool:
        handed_down = following.kind == "enter" and (step.alpha, step.beta) != (-inf, inf)
        return following.kind != "back up" and (handed_down or not isinf(_rival(step)))

    pairs = zip(steps, [*steps[1:], steps[-1]], strict=True)
    return [step for step, then in pairs if step.kind != "improve" or is_needed(step, then)]


def question_before(steps: list[Step], done: int) -> Question | None:
    """What to ask before showing `steps[done]`, if anything."""
    if not 0 < done < len(steps) or steps[done].kind == "improve":
        return None
    step = steps[done]
    node = step.parent if step.kind in ARRIVALS else step.node
    heard = [each for each in steps[:done] if each.parent == node and each.kind in RESULTS]
    values = [each.value for each in heard if each.value is not None]
    entry = next(each for each in steps if each.node == node)
    if step.kind == "back up":
        if step.mover == "CHANCE":
            return _about_an_average(step, heard, values)
        return _about_the_value(entry, values)
    rival = _rival(entry)
    # While the other side has nothing in hand no cut is possible, so there is nothing to ask.
    if step.kind == "cut" or (values and not isinf(rival)):
        return _about_a_cut(entry, values, rival, step.kind == "cut")
    return None


def _rival(step: Step) -> float:
    """What the player who is not to move is sure of elsewhere."""
    return step.alpha if step.mover == "MIN" else step.beta


def _about_the_value(entry: Step, values: list[float]) -> Question:
    mover, is_min = entry.mover, entry.mover == "MIN"
    right, opposite = (min(values), max(values)) if is_min else (max(values), min(values))
    wanted, unwanted = ("minimum", "maximum") if is_min else ("maximum", "minimum")
    answers: dict[str, str] = {}
    choices = {*values, *((-1, 0, 1) if set(values) <= {-1, 0, 1} else ())}
    if len(choices) == 1:  # with one answer to choose from, there is nothing to ask
        choices |= {-right, 0}
    for value in sorted(choices):
        if value == right:
            mistake = ""
        elif value not in values:
            mistake = "no move that was tried here gives that value"
        elif value == opposite:
            mistake = f"that is the {unwanted}, and this is a {mover} node"
        else:
            mistake = (
                f"{mover} wants the {wanted}, and one move gives {'less' if is_min else 'more'}"
            )
        answers[number_words(value)] = answers.get(number_words(value), mistake) and mistake
    return Question(entry.node, f"Which value does this {mover} node back up?", answers)


def _about_an_average(step: Step, outcomes: list[Step], values: list[float]) -> Question:
    right, cure = step.value or 0, f"work out {working(outcomes)}"
    wrong = {
        sum(values) * Fraction(1, len(values)): f"that ignores the probabilities, so {cure}",
        min(values): f"that is the minimum, but nobody chooses here, so {cure}",
        max(values): f"that is the maximum, but nobody chooses here, so {cure}",
    }
    if len({*values}) == 1:  # with one answer to choose from, there is nothing to ask
        wrong = dict.fromkeys([right - 1, right + 1], cure)
    answers = {number_words(value): wrong.get(value, "") for value in sorted([*wrong, right])}
    answers[number_words(right)] = ""
    return Question(step.node, "Which value does this chance node back up?", answers)


def _about_a_cut(entry: Step, values: list[float], rival: float, cuts: bool) -> Question:
    mover, other, is_min = entry.mover, OTHER[entry.mover], entry.mover == "MIN"
    best, held = number_words(min(values) if is_min else max(values)), number_words(rival)
    letter = "α" if is_min else "β"
    facts = f"{mover} has found {best} here, and {other} is sure of {letter} = {held} elsewhere"
    if cuts:
        tie = " (a tie is enough)" if best == held else ""
        answers = {
            "Cut": "",
            "Keep looking": f"{facts}, so {other} gains nothing by coming here{tie}",
        }
    else:
        why = f"so {other} may still prefer this node"
        if best == held:
            why = "which is a tie, and this search never cuts on a tie"
        answers = {"Cut": f"{facts}, {why}", "Keep looking": ""}
    return Question(entry.node, f"Can the other moves at this {mover} node be cut?", answers)
