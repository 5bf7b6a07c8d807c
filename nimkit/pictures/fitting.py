"""Choose the depth and the merging that make a tree legible, or say what would."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from nimkit.games.game import Game, overrides
from nimkit.pictures.scene import Scene
from nimkit.pictures.search_tree import DEEPEST, SearchTree, merging, short_search
from nimkit.pictures.solved_tree import draw_solved, grow, write_solution
from nimkit.pictures.tree import Layout
from nimkit.solvers.walk import Plan
from nimkit.support.errors import TooBig

SLIDE_WIDTH, SLIDE_DEPTH = 1_150, 6  # what we choose when left to ourselves
WIDEST = 2_000  # any wider, and the text is too small to read once it is fitted to a screen


class Fit(NamedTuple):
    """A tree that fits, and how to draw it."""

    depth: int
    whole: bool
    draw: Callable[[], Scene]


def fitted_tree(plan: Plan, symmetry: bool | None) -> Scene:
    """The solved tree, or the finished search if `plan.prune`, at `plan.depth` or a legible one."""
    has_symmetry = overrides(plan.game, Game, "canonical_position")
    choices = [False, True] if symmetry is None and has_symmetry else [bool(symmetry)]
    if plan.depth is not None:
        for width in (SLIDE_WIDTH, WIDEST):
            for merge in choices:
                if fit := _fit(plan, plan.depth, merge, width):
                    return fit.draw()
    else:
        for width, deepest in ((SLIDE_WIDTH, SLIDE_DEPTH), (WIDEST, 1)):
            fits = [fit for merge in choices if (fit := _deepest(plan, merge, width, deepest))]
            if fits:
                best = max(fits, key=lambda fit: (fit.whole, fit.depth))
                # A small tree is worth a squeeze if that shows all of it.
                squeezed = (
                    None if best.whole else _fit(plan, DEEPEST, choices[0], SLIDE_WIDTH * 1.3)
                )
                return (squeezed if squeezed and squeezed.whole else best).draw()
    fits = [fit for merge in choices if (fit := _deepest(plan, merge, WIDEST, DEEPEST))]
    cure = f"use depth={max(fit.depth for fit in fits)} or" if fits else "try"
    raise TooBig(f"That tree would be too large to read: {cure} a later position.")


def _deepest(plan: Plan, merge: bool, width: float, deepest: int) -> Fit | None:
    found = None
    for depth in range(1, deepest + 1):
        fit = _fit(plan, depth, merge, width)
        found = fit or found
        if not fit or fit.whole:
            break
    return found


def _fit(plan: Plan, depth: int, merge: bool, width: float) -> Fit | None:
    squeezes = [False, True] if width > SLIDE_WIDTH else [False]
    attempt = _fit_search if plan.prune else _fit_solved
    for tight in squeezes:
        if fit := attempt(replace(plan, depth=depth), merge, width, tight):
            return fit
    return None


def _fit_solved(plan: Plan, merge: bool, width: float, tight: bool) -> Fit | None:
    game, depth = plan.game, plan.depth or 0
    root = grow(game, plan.root, min(depth, DEEPEST + 1), merge)
    if root is None or any(node.depth > DEEPEST for node in root.family()):
        return None
    if Layout(game, root, [], [], tight).natural_width > width:  # no need to solve it, then
        return None
    write_solution(game, root)
    layout = Layout(game, root, [node.badge for node in root.family()], [], tight)
    whole = all(node.over or node.children for node in layout.nodes)
    return Fit(depth, whole, lambda: draw_solved(layout)) if layout.natural_width <= width else None


def _fit_search(plan: Plan, merge: bool, width: float, tight: bool) -> Fit | None:
    plan = merging(plan) if merge else plan
    steps = short_search(plan)
    for skipped_in_full in (True, False) if steps else ():
        tree = SearchTree(plan, steps or [], merge, skipped_in_full, tight)
        if tree.layout.natural_width <= width:
            whole = all(step.kind != "estimate" for step in tree.steps)
            return Fit(plan.depth or 0, whole, tree.draw_finished)
    return None
