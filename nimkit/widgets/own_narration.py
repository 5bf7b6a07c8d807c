"""What `step_through` says of a student's own search, where that departs from the textbook's."""

from math import isnan

from nimkit.analysis.outcomes import outcome
from nimkit.backstage.steps import Step
from nimkit.pictures.search_tree import SearchTree
from nimkit.referee.own_search import OwnSearch
from nimkit.support.prose import count, number_words
from nimkit.widgets.narration import narrate


def narrate_own(search: OwnSearch, tree: SearchTree, step: Step) -> str:
    """What it was seen to do. Its variables are out of sight, so no cause is given."""
    if step is search.steps[-1]:
        return _ending(search, tree)
    if step.kind == "cut" and not step.alpha >= step.beta:
        skips = f"{search.name} leaves this node with {count(len(step.skipped), 'move')} untried"
        if search.may_remember:
            return f"{skips}. Positions repeat in this game, so that may be a cut or a memory."
        if isnan(step.alpha) or not tree.walk.prune:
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
