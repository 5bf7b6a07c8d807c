"""What `step_through` says of each step of a search."""

from fractions import Fraction
from math import isclose, isnan

from nimkit.core.searches.steps import Step
from nimkit.core.solver.outcomes import outcome
from nimkit.core.support.prose import count, number_words, probability_words
from nimkit.drawing.boards import look
from nimkit.drawing.trees.search_tree import SearchTree
from nimkit.referee.own_search import OwnSearch

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RESULTS = ("leaf", "estimate", "back up")
OTHER = {"MAX": "MIN", "MIN": "MAX", "CHANCE": ""}
LONGEST_SUM = 8


def narrate(tree: SearchTree, step: Step, *, seen: bool = True) -> str:
    """What the search did at `step`, and why. Unless `seen`, its numbers are from the leaves."""
    mover, other, is_min = step.mover, OTHER[step.mover], step.mover == "MIN"
    value = "" if step.value is None else number_words(step.value)
    alpha, beta = number_words(step.alpha), number_words(step.beta)
    extreme = "smallest" if is_min else "largest"
    arrival = "The search starts at the root"
    above = "" if step.parent is None else tree.entered[step.parent].mover
    if step.probability is not None:
        chance = probability_words(step.probability)
        arrival = f"With probability {chance} the dice give {_branch(tree, step.parent, step.move)}"
    elif above:
        arrival = f"{above} tries {_branch(tree, step.parent, step.move)}"
    match step.kind:
        case "enter" if mover == "CHANCE":
            exactly = " An average needs exact values, so α and β start afresh below it."
            return f"{arrival}, and reaches a chance node.{exactly if tree.log.prune else ''}"
        case "enter":
            window = f"α = {alpha} and β = {beta}"
            window = f", with {window}" if seen else f". The leaves so far give {window}"
            window = window if tree.log.prune and not isnan(step.alpha) else ""
            return f"{arrival}, and {mover} is to move{' again' * (mover == above)}{window}."
        case "leaf":
            return f"{arrival}, and the game is over with the value {value}."
        case "estimate":
            return f"{arrival} and meets the depth limit, so the value {value} is an estimate."
        case "improve":
            letter, bound = ("β", step.beta) if is_min else ("α", step.alpha)
            moved = f", so {letter} is now {value}" if seen else f", which makes {letter} {value}"
            moved = moved if tree.log.prune and bound == step.value else ""
            return f"{value} is the {extreme} value that {mover} has seen at this node{moved}."
        case "cut":
            held = f"{other} is already sure of {alpha if is_min else beta} elsewhere"
            return (
                f"{mover} can get {value} or {'less' if is_min else 'more'} here, but {held} "
                f"(α {'≥' if tree.log.cut_ties else '>'} β), so the search cuts "
                f"{count(len(step.skipped), 'move')}."
            )
    caution = ", which is only an estimate" if tree.is_guess(step) else ""
    if mover == "CHANCE":
        if step.bound:  # only a student's search leaves one
            return "The leaves that were read do not settle this chance node's average."
        outcomes = [each for each in tree.steps if each.parent == step.node]
        told = working([each for each in outcomes if each.kind in RESULTS])
        return f"The chance node backs up the weighted average, {told} = {value}{caution}."
    if step.parent is None:
        best = _branch(tree, step.node, step.best)
        return f"MAX picks {best}, so the root has the value {value}{caution}."
    if step.bound == "?":
        caution = " (the skipped leaves could make the true value more or less)"
    elif step.bound and not caution:
        caution = f" (the true value is {value} or {'less' if step.bound == '≤' else 'more'})"
    if not seen:
        return f"{mover} is done here, and the {extreme} value that it saw is {value}{caution}."
    return f"{mover} backs up the {extreme} value that it saw, {value}{caution}."


def working(outcomes: list[Step]) -> str:
    """A chance node's sum, as in "0.9 × 2 + 0.1 × (−3)"."""
    terms = []
    for step in outcomes:
        value = number_words(step.value or 0)
        value = f"({value})" if value.startswith("−") else value
        terms.append(f"{probability_words(step.probability or Fraction(0))} × {value}")
    return " + ".join(terms if len(terms) <= LONGEST_SUM else [*terms[:3], "…", terms[-1]])


def _branch(tree: SearchTree, number: int | None, move: object) -> str:
    """A move by its label, or else by its place in the picture."""
    node = tree.entered[number or 0]
    its, noun = ("their", "outcome") if node.chances else ("its", "move")
    if label := look(tree.game, node.position).move_label(move):
        return f"the {noun} “{label}”" if " " in label else f"the {noun} {label}"
    place = [child.move for child in node.children].index(move)
    if place < len(ORDINALS):
        return f"{its} {ORDINALS[place]} {noun}"
    return f"{its} {noun} number {place + 1}"


def narrate_own(search: OwnSearch, tree: SearchTree, step: Step) -> str:
    """What it was seen to do. Its variables are out of sight, so no cause is given."""
    if step is search.steps[-1]:
        return _ending(search, tree)
    if step.kind == "cut" and not step.alpha >= step.beta:
        skips = f"{search.name} leaves this node with {count(len(step.skipped), 'move')} untried"
        if search.may_remember:
            return f"{skips}. Positions repeat in this game, so that may be a cut or a memory."
        if isnan(step.alpha) or not tree.log.prune or step.mover == "CHANCE":
            return f"{skips}."
        return f"{skips}, although α < β here."
    told = narrate(tree, step, seen=False)
    if step.kind == "leaf" and step.node in search.needless:
        return f"{told} Alpha-beta would have skipped this leaf."
    return told


def _ending(search: OwnSearch, tree: SearchTree) -> str:
    last, answer = search.steps[-1], f"{search.name} returns {number_words(search.value)}"
    true = outcome(tree.game, last.position).value if search.proved is None else search.proved
    if true is None:
        return f"{answer}. The leaves that it read do not settle the value."
    if not isclose(search.value, true, abs_tol=1e-12):  # theirs may be a float
        cause = "skipped a leaf that matters" if search.proved is None else "read enough leaves"
        return f"{answer}, but the value is {number_words(true)}. It {cause}."
    if search.proved is None and search.may_remember:
        return (
            f"{answer}, which is the right value. Only a NumberTree can show if its cuts are safe."
        )
    if search.proved is None:
        return (
            f"{answer}, which is the right value, though the leaves that it read do not prove it."
        )
    wasted = count(len(search.needless), "leaf", "leaves")
    waste = f" But it read {wasted} that alpha-beta skips." if search.needless else ""
    return f"{answer}, which is the right value.{waste}"
