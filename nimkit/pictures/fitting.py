"""Choose the depth and the merging that make a tree legible, or say what would."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from nimkit.analysis.census import has_symmetry
from nimkit.backstage.walk import Search
from nimkit.core.game import Game, Position
from nimkit.pictures.search_tree import DEEPEST, SearchTree, short_search
from nimkit.pictures.solved_tree import draw_solved, grow, write_solution
from nimkit.pictures.tree import Layout
from nimkit.support.errors import TooBig
from nimkit.support.scene import Scene

Searcher = Callable[..., Search]  # it takes `depth` and `symmetry`
SLIDE_WIDTH, SLIDE_DEPTH = 1_150, 6  # what we choose when left to ourselves
WIDEST = 2_000  # any wider, and the text is too small to read once it is fitted to a screen


class Fit(NamedTuple):
    """A tree that fits, and how to draw it."""

    depth: int
    whole: bool
    draw: Callable[[], Scene]


def fitted_tree(
    game: Game, root: Position, depth: int | None, symmetry: bool | None, search: Searcher | None
) -> Scene:
    """The solved tree, or else the finished `search`, at `depth` or at a legible one."""
    fit = partial(_fit_search, search) if search else partial(_fit_solved, game, root)
    choices = [False, True] if symmetry is None and has_symmetry(game) else [bool(symmetry)]

    def fits_within(width: float, deepest: int) -> Iterator[Fit]:
        for merge in choices:
            for level in range(1, deepest + 1):
                if found := fit(level, merge, width):
                    yield found
                if not found or found.whole:
                    break

    if depth is not None:
        for width, merge in product((SLIDE_WIDTH, WIDEST), choices):
            if found := fit(depth, merge, width):
                return found.draw()
    elif fits := [*fits_within(SLIDE_WIDTH, SLIDE_DEPTH)] or [*fits_within(WIDEST, 1)]:
        best = max(fits, key=lambda each: (each.whole, each.depth))
        # A small tree is worth a squeeze if that shows all of it.
        squeezed = None if best.whole else fit(DEEPEST, choices[0], SLIDE_WIDTH * 1.3)
        return (squeezed if squeezed and squeezed.whole else best).draw()
    depths = [each.depth for each in fits_within(WIDEST, DEEPEST)]
    cure = f"use depth={max(depths)} or" if depths else "try"
    raise TooBig(f"That tree would be too large to read: {cure} a later position.")


def _fit_search(search: Searcher, depth: int, merge: bool, width: float) -> Fit | None:
    if found := short_search(search, depth=depth, symmetry=merge):
        for tight, skipped_in_full in product(_tightnesses(width), (True, False)):
            tree = SearchTree(found, skipped_in_full, tight)
            if tree.layout.natural_width <= width:
                return Fit(depth, not found.estimate, tree.draw_finished)
    return None


def _fit_solved(game: Game, start: Position, depth: int, merge: bool, width: float) -> Fit | None:
    root = grow(game, start, min(depth, DEEPEST + 1), merge)
    if root is None or any(node.depth > DEEPEST for node in root.family()):
        return None
    for tight in _tightnesses(width):
        if Layout(game, root, [], [], tight).natural_width <= width:  # or else why solve it?
            write_solution(game, root)
            layout = Layout(game, root, [node.badge for node in root.family()], [], tight)
            if layout.natural_width <= width:
                whole = all(node.over or node.children for node in layout.nodes)
                return Fit(depth, whole, partial(draw_solved, layout))
    return None


def _tightnesses(width: float) -> list[bool]:
    return [False, True] if width > SLIDE_WIDTH else [False]
