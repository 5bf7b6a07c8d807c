"""Choose the depth and the merging that make a tree legible, or say what would."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from nimkit.core.errors import NimkitError, TooBig, brief, whole_number, yes_or_no
from nimkit.core.game import Game
from nimkit.core.searches.log import Search
from nimkit.core.searches.minimax import alphabeta, minimax
from nimkit.core.support.prose import listing
from nimkit.core.symmetry import has_symmetry
from nimkit.core.validation import read_position
from nimkit.drawing.boards import look
from nimkit.drawing.scene import Scene
from nimkit.drawing.trees.layout import Layout
from nimkit.drawing.trees.search_tree import DEEPEST, SearchTree, short_search
from nimkit.drawing.trees.solved_tree import draw_solved, grow, write_solution

SLIDE_WIDTH, SLIDE_DEPTH = 1_150, 6  # what we choose when left to ourselves
WIDEST = 2_000  # any wider, and the text is too small to read once it is fitted to a screen


class Fit(NamedTuple):
    """A tree that fits. `draw()` gives it with its caption."""

    depth: int
    merged: bool
    whole: bool
    draw: Callable[[], tuple[Scene, str]]


class TreeFitter:
    """The solved tree of a position; with `prune` or `evaluate`, a search. See `plot_tree`."""

    def __init__(
        self,
        game: Game,
        position: Any,
        *,
        values: bool,
        prune: bool,
        max_is: Any,
        evaluate: Any,
        order: Any,
        cut_ties: bool,
    ) -> None:
        self._game, self._root = game, read_position(game, position)
        self._values, self._min_first = yes_or_no(values, "values"), self._is_min(max_is)
        prune, cut_ties = yes_or_no(prune, "prune"), yes_or_no(cut_ties, "cut_ties")
        if not prune and (order is not None or not cut_ties):
            raise NimkitError("order and cut_ties steer an alpha-beta search: add prune=True.")
        self._search: Callable[..., Search] | None = None
        if prune or evaluate is not None:
            # A tree to fill in must not show which branches will be cut.
            search = partial(alphabeta, cut_ties=cut_ties) if prune and values else minimax
            self._search = partial(search, game, self._root, evaluate=evaluate, order=order)

    def _is_min(self, max_is: Any) -> bool:
        """Is the player to move MIN?"""
        names = {"mover": False, "opponent": True}
        names |= dict(zip(look(self._game, self._root).marks, (False, True), strict=False))
        for name, is_min in names.items():
            if name.lower() == str(max_is).strip().lower():
                return is_min
        raise NimkitError(f"Here max_is must be {listing(map(repr, names))}, not {brief(max_is)}.")

    def fit(self, depth: Any, symmetry: Any) -> Fit:
        """The tree to this `depth`, or to a legible one. None leaves either choice to us."""
        if symmetry is None:
            merges = [False, True] if has_symmetry(self._game) else [False]
        else:
            merges = [yes_or_no(symmetry, "symmetry")]
        if depth is not None:
            for width, merge in product((SLIDE_WIDTH, WIDEST), merges):
                if found := self._try(whole_number(depth, "depth"), merge, width):
                    return found
        elif fits := [*self._all(merges, SLIDE_WIDTH, SLIDE_DEPTH)] or [
            *self._all(merges, WIDEST, 1)
        ]:
            best = max(fits, key=lambda each: (each.whole, each.depth))
            # A small tree is drawn more tightly if that shows all of it.
            squeezed = None if best.whole else self._try(DEEPEST, merges[0], SLIDE_WIDTH * 1.3)
            return squeezed if squeezed and squeezed.whole else best
        depths = [each.depth for each in self._all(merges, WIDEST, DEEPEST)]
        cure = f"use depth={max(depths)} or" if depths else "try"
        raise TooBig(f"That tree would be too large to read: {cure} a later position.")

    def _all(self, merges: list[bool], width: float, deepest: int) -> Iterator[Fit]:
        for merge in merges:
            for depth in range(1, deepest + 1):
                if found := self._try(depth, merge, width):
                    yield found
                if not found or found.whole:
                    break

    def _try(self, depth: int, merge: bool, width: float) -> Fit | None:
        if not self._search:
            return self._try_solved(depth, merge, width)
        if found := short_search(self._search, depth=depth, symmetry=merge):
            for tight, skipped_in_full in product(_tightnesses(width), (True, False)):
                tree = SearchTree(found, skipped_in_full, tight, self._min_first)
                if tree.layout.natural_width <= width:
                    draw = partial(tree.draw_finished, self._values)
                    return Fit(depth, merge, not found.estimate, draw)
        return None

    def _try_solved(self, depth: int, merge: bool, width: float) -> Fit | None:
        game = self._game
        root = grow(game, self._root, min(depth, DEEPEST + 1), merge, self._min_first)
        if root is None or any(node.depth > DEEPEST for node in root.family()):
            return None
        for tight in _tightnesses(width):
            if Layout(game, root, [], [], tight).natural_width <= width:  # or else why solve it?
                write_solution(game, root)
                layout = Layout(game, root, [node.badge for node in root.family()], [], tight)
                if layout.natural_width <= width:
                    whole = all(n.over or n.children or n.has_come_back for n in layout.nodes)
                    return Fit(depth, merge, whole, partial(draw_solved, layout, self._values))
        return None


def _tightnesses(width: float) -> list[bool]:
    return [False, True] if width > SLIDE_WIDTH else [False]
