"""What `step_through` says of each step of a search, and what its quiz asks."""

from math import inf, isinf, isnan
from typing import NamedTuple

from nimkit.core.outcomes import outcome
from nimkit.core.prose import count, number_words
from nimkit.core.search_steps import Step
from nimkit.drawing.boards import look
from nimkit.drawing.trees.layout import side
from nimkit.drawing.trees.search_tree import ARRIVALS, SearchTree
from nimkit.referee.own_search import OwnSearch

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
RESULTS = ("leaf", "estimate", "back up")


def narrate(tree: SearchTree, step: Step, *, seen: bool = True) -> str:
    """What the search did at `step`, and why. Unless `seen`, its numbers are from the leaves."""
    mover, other, is_min = side(step.depth), side(step.depth + 1), step.depth % 2
    value = "" if step.value is None else number_words(step.value)
    alpha, beta = number_words(step.alpha), number_words(step.beta)
    extreme = "smallest" if is_min else "largest"
    arrival = "The search starts at the root"
    if step.parent is not None:
        arrival = f"{other} tries {_branch(tree, step.parent, step.move)}"
    match step.kind:
        case "enter":
            window = f"α = {alpha} and β = {beta}"
            window = f", with {window}" if seen else f". The leaves so far give {window}"
            window = window if tree.log.prune and not isnan(step.alpha) else ""
            return f"{arrival}, and {mover} is to move{window}."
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
                f"(α ≥ β), so the search cuts {count(len(step.skipped), 'move')}."
            )
    caution = ", which is only an estimate" if tree.is_guess(step) else ""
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


def _branch(tree: SearchTree, number: int, move: object) -> str:
    """A move by its label, or else by its place in the picture."""
    node = tree.entered[number]
    if label := look(tree.game, node.position).move_label(move):
        return f"the move “{label}”" if " " in label else f"the move {label}"
    place = [child.move for child in node.children].index(move)
    return (
        f"its {ORDINALS[place]} move" if place < len(ORDINALS) else f"its move number {place + 1}"
    )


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
    heard = [s.value for s in steps[:done] if s.parent == node and s.kind in RESULTS]
    values = [value for value in heard if value is not None]
    entry = next(each for each in steps if each.node == node)
    if step.kind == "back up":
        return _about_the_value(entry, values)
    rival = _rival(entry)
    # While the other side has nothing in hand no cut is possible, so there is nothing to ask.
    if step.kind == "cut" or (values and not isinf(rival)):
        return _about_a_cut(entry, values, rival, step.kind == "cut")
    return None


def _rival(step: Step) -> float:
    """What the player who is not to move is sure of elsewhere."""
    return step.alpha if step.depth % 2 else step.beta


def _about_the_value(entry: Step, values: list[float]) -> Question:
    mover, is_min = side(entry.depth), entry.depth % 2
    right, opposite = (min(values), max(values)) if is_min else (max(values), min(values))
    wanted, unwanted = ("minimum", "maximum") if is_min else ("maximum", "minimum")
    answers: dict[str, str] = {}
    choices = {*values, *((-1, 0, 1) if set(values) <= {-1, 0, 1} else ())}
    if len(choices) == 1:  # one button is no question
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


def _about_a_cut(entry: Step, values: list[float], rival: float, cuts: bool) -> Question:
    mover, other, is_min = side(entry.depth), side(entry.depth + 1), entry.depth % 2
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
        answers = {"Cut": f"{facts}, so {other} may still prefer this node", "Keep looking": ""}
    return Question(entry.node, f"Can the other moves at this {mover} node be cut?", answers)


def narrate_own(search: OwnSearch, tree: SearchTree, step: Step) -> str:
    """What it was seen to do. Its variables are out of sight, so no cause is given."""
    if step is search.steps[-1]:
        return _ending(search, tree)
    if step.kind == "cut" and not step.alpha >= step.beta:
        skips = f"{search.name} leaves this node with {count(len(step.skipped), 'move')} untried"
        if search.may_remember:
            return f"{skips}. Positions repeat in this game, so that may be a cut or a memory."
        if isnan(step.alpha) or not tree.log.prune:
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
    if search.value != true:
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
