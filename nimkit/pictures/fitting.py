"""Choose the depth and the merging that make a tree legible, or say what would."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from nimkit.analysis.census import has_symmetry
from nimkit.backstage.walk import Search
from nimkit.core.game import Game, Position
from nimkit.pictures.search_tree import DEEPEST, SearchTree, short_search
from nimkit.pictures.solved_tree import draw_solved, grow, write_solution
from nimkit.pictures.tree import Layout
from nimkit.support.errors import TooBig
from nimkit.support.scene import Scene

SLIDE_WIDTH, SLIDE_DEPTH = 1_150, 6  # what we choose when left to ourselves
WIDEST = 2_000  # any wider, and the text is too small to read once it is fitted to a screen


class Request(NamedTuple):
    """The tree that is asked for: the solved one, or else that of a `search`."""

    game: Game
    root: Position
    depth: int | None
    search: Callable[..., Search] | None  # it takes `depth` and `symmetry`


class Fit(NamedTuple):
    """A tree that fits, and how to draw it."""

    depth: int
    whole: bool
    draw: Callable[[], Scene]


def fitted_tree(asked: Request, symmetry: bool | None) -> Scene:
    """The solved tree, or the finished search, at `asked.depth` or a legible one."""
    choices = [False, True] if symmetry is None and has_symmetry(asked.game) else [bool(symmetry)]
    if asked.depth is not None:
        for width in (SLIDE_WIDTH, WIDEST):
            for merge in choices:
                if fit := _fit(asked, asked.depth, merge, width):
                    return fit.draw()
    else:
        for width, deepest in ((SLIDE_WIDTH, SLIDE_DEPTH), (WIDEST, 1)):
            fits = [fit for merge in choices if (fit := _deepest(asked, merge, width, deepest))]
            if fits:
                best = max(fits, key=lambda fit: (fit.whole, fit.depth))
                # A small tree is worth a squeeze if that shows all of it.
                squeezed = (
                    None if best.whole else _fit(asked, DEEPEST, choices[0], SLIDE_WIDTH * 1.3)
                )
                return (squeezed if squeezed and squeezed.whole else best).draw()
    fits = [fit for merge in choices if (fit := _deepest(asked, merge, WIDEST, DEEPEST))]
    cure = f"use depth={max(fit.depth for fit in fits)} or" if fits else "try"
    raise TooBig(f"That tree would be too large to read: {cure} a later position.")


def _deepest(asked: Request, merge: bool, width: float, deepest: int) -> Fit | None:
    found = None
    for depth in range(1, deepest + 1):
        fit = _fit(asked, depth, merge, width)
        found = fit or found
        if not fit or fit.whole:
            break
    return found


def _fit(asked: Request, depth: int, merge: bool, width: float) -> Fit | None:
    squeezes = [False, True] if width > SLIDE_WIDTH else [False]
    if not asked.search:
        fits = (_fit_solved(asked, depth, merge, width, tight) for tight in squeezes)
        return next(filter(None, fits), None)
    if search := short_search(asked.search, depth=depth, symmetry=merge):
        for tight, skipped_in_full in itertools.product(squeezes, (True, False)):
            tree = SearchTree(search, skipped_in_full, tight)
            if tree.layout.natural_width <= width:
                return Fit(depth, not search.estimate, tree.draw_finished)
    return None


def _fit_solved(asked: Request, depth: int, merge: bool, width: float, tight: bool) -> Fit | None:
    game = asked.game
    root = grow(game, asked.root, min(depth, DEEPEST + 1), merge)
    if root is None or any(node.depth > DEEPEST for node in root.family()):
        return None
    if Layout(game, root, [], [], tight).natural_width > width:  # no need to solve it, then
        return None
    write_solution(game, root)
    layout = Layout(game, root, [node.badge for node in root.family()], [], tight)
    whole = all(node.over or node.children for node in layout.nodes)
    return Fit(depth, whole, lambda: draw_solved(layout)) if layout.natural_width <= width else None
