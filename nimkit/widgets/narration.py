"""One sentence for each step of a search."""

from nimkit.backstage.steps import Step
from nimkit.looks.look import look
from nimkit.pictures.search_tree import SearchTree
from nimkit.pictures.tree import side
from nimkit.support.prose import count, number_words


def narrate(tree: SearchTree, step: Step) -> str:
    """What the search did at `step`, and why."""
    mover, other, is_min = side(step.depth), side(step.depth + 1), step.depth % 2
    value = "" if step.value is None else number_words(step.value)
    alpha, beta = number_words(step.alpha), number_words(step.beta)
    extreme = "smallest" if is_min else "largest"
    arrival = "The search starts at the root"
    if step.parent is not None:
        before = tree.entered[step.parent].position
        arrival = f"{other} tries the move {_branch(tree, before, step.move)}"
    match step.kind:
        case "enter":
            window = f", with α = {alpha} and β = {beta}" if tree.walk.prune else ""
            return f"{arrival}, and {mover} is to move{window}."
        case "leaf":
            return f"{arrival}, and the game is over with the value {value}."
        case "estimate":
            return f"{arrival} and meets the depth limit, so the value {value} is an estimate."
        case "improve":
            letter, bound = ("β", step.beta) if is_min else ("α", step.alpha)
            moved = (
                f", so {letter} is now {value}" if tree.walk.prune and bound == step.value else ""
            )
            return f"{value} is the {extreme} value that {mover} has seen at this node{moved}."
        case "cut":
            held = f"{other} is already sure of {alpha if is_min else beta} elsewhere"
            return (
                f"{mover} can get {value} or {'less' if is_min else 'more'} here, but {held} "
                f"(α ≥ β), so the search cuts {count(len(step.skipped), 'move')}."
            )
    caution = ", which is only an estimate" if tree.is_guess(step) else ""
    if step.parent is None:
        best = _branch(tree, step.position, step.best)
        return f"MAX picks the move {best}, so the root has the value {value}{caution}."
    if step.bound and not caution:
        caution = f" (the true value is {value} or {'less' if step.bound == '≤' else 'more'})"
    return f"{mover} backs up the {extreme} value that it saw, {value}{caution}."


def _branch(tree: SearchTree, position: object, move: object) -> str:
    label = look(tree.game, position).move_label(move)
    return f"“{label}”" if " " in label else label
