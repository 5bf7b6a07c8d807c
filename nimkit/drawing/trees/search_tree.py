"""The tree of a minimax or alpha-beta search, as it stands after any step."""

from collections.abc import Callable
from contextlib import suppress
from math import isnan
from typing import Any

from nimkit.core.errors import TooBig
from nimkit.core.game import Position
from nimkit.core.searches.log import Search
from nimkit.core.searches.steps import Step, negated
from nimkit.core.support.limits import Budget, counted_moves
from nimkit.core.support.prose import count, number_words
from nimkit.core.support.recursion import Recursion, recurse
from nimkit.core.symmetry import distinct_moves
from nimkit.core.validation import final_score, legal_moves
from nimkit.drawing.boards import has_payoffs, position_words
from nimkit.drawing.scene import Scene
from nimkit.drawing.trees import solved_tree
from nimkit.drawing.trees.layout import Layout, Node
from nimkit.drawing.trees.solved_tree import MOST_NODES, sprout, write_value

DEEPEST = 12
STEPS_PER_NODE_SHOWN = 150  # generous, since it is only there to stop a long search early
ARRIVALS = ("enter", "leaf", "estimate")


def short_search(search: Callable[..., Search], **options: Any) -> Search | None:
    """`search(**options)`, or None if it proves too long to show."""
    moves = len(search(**options | {"depth": 0}, evaluate=None).log.root_moves)
    with suppress(TooBig):
        found = search(**options, limit=MOST_NODES * (STEPS_PER_NODE_SHOWN + 2 * moves))
        return found if found.visited <= MOST_NODES and is_short(found) else None
    return None


def is_short(search: Search) -> bool:
    """Is there room to draw all that it entered, and the moves that it skipped?"""
    skipped = sum(len(step.skipped) for step in search.steps)
    deepest = max(step.depth for step in search.steps)
    return search.visited + skipped <= MOST_NODES and deepest <= DEEPEST


class SearchTree:
    """A search's whole tree, laid out once. Skipped branches are drawn in full if `whole`."""

    def __init__(
        self, search: Search, whole: bool, tight: bool = False, min_first: bool = False
    ) -> None:
        self.log, self.game = search.log, search.log.game
        self.steps = steps = search.steps
        self.entered = [solved_tree.seed(self.game, self.log.root)]  # by the search's own numbers
        self.entered[0].is_min = min_first
        self._skipped: dict[int, list[Node]] = {}
        self._sizes: dict[tuple[Position, int], int] = {}
        for step in steps:
            if step.kind in ARRIVALS and step.parent is not None:
                self.entered.append(self._child(step.parent, step.move))
            if step.kind == "enter":
                self._sprout(self.entered[step.node])
            elif step.kind == "cut":
                self._skipped[step.node] = [self._child(step.node, move) for move in step.skipped]
        if whole:
            self._fill_in_skipped()
        self._guessed = self._find_guesses()
        badges, notes = [], []
        for step in steps:
            self._apply(step)
            badges.append(self.entered[step.node].badge)
            notes.append(self.entered[step.node].note)
        self._reset()
        badges += [node.badge for node in self.entered[0].family()]
        self.layout = Layout(self.game, self.entered[0], badges, notes, tight)

    def draw(self, steps: list[Step], highlight: int | None = None) -> Scene:
        """The tree once these steps are taken, with one node picked out."""
        self._reset()
        for step in steps:
            self._apply(step)
        alt = f"Search tree from {position_words(self.game, self.log.root)}."
        if steps[-1:] == self.steps[-1:]:
            self._mark_best_line()
            alt += f" The value for MAX is {self.entered[0].badge}. {self.tally(steps)}"
        if highlight is not None:
            chosen = self.entered[highlight]
            chosen.chosen = True
            for node in (chosen, *chosen.children):
                node.spot = node, ""
        return self.layout.draw(alt)

    def draw_finished(self, values: bool = True) -> tuple[Scene, str]:
        """The finished search, and its caption. Without `values` only the bottom row has any."""
        scene = self.draw(self.steps)
        if not values:
            bottom = [node for node in self.layout.nodes if not node.children]
            return solved_tree.draw_blank(self.layout, bottom, bool(self._guessed))
        parts = [solved_tree.value_key(self.game, bool(self._guessed)), self.tally(self.steps)]
        if self._skipped:
            parts.append("Crossed branches were skipped, so a value with ≤ or ≥ is only a bound.")
        parts += solved_tree.cut_and_merged(self.layout.nodes, "≈ marks an estimate")
        return scene, " ".join([*parts, self.log.doubt]).strip()

    def tally(self, steps: list[Step]) -> str:
        """The nodes entered and saved in these steps."""
        entered = f"Entered {count(sum(step.kind in ARRIVALS for step in steps), 'node')}"
        saved = sum(self.saved_by(step) for step in steps if step.kind == "cut")
        return f"{entered} and saved {saved:,}." if self.log.prune else f"{entered}."

    def saved_by(self, cut: Step) -> int:
        """How many nodes minimax would have entered below the moves that `cut` skips."""
        sizes, game = self._sizes, self.game

        def size(place: tuple[Position, int]) -> Recursion[int]:
            position, depth = place
            if place not in sizes:
                moves = {} if depth == self.log.depth else counted_moves(game, position)
                nodes = 1
                for after in self.log.in_order(position, moves).values():
                    nodes += yield ((after, depth + 1),)
                sizes[place] = nodes
            return sizes[place]

        with Budget("Counting the nodes saved"):
            skipped = [(node.position, node.depth) for node in self._skipped[cut.node]]
            return sum(recurse(game, size, place, may_repeat=True) for place in skipped)

    def is_guess(self, step: Step) -> bool:
        """Does the value of this step's node rest on an estimate?"""
        return step.node in self._guessed

    def _sprout(self, node: Node) -> None:
        sprout(self.game, node, False)
        moves = legal_moves(self.game, node.position)
        tried = self.log.in_order(node.position, moves)
        merged = (
            distinct_moves(self.game, node.position, tried | moves) if self.log.symmetry else {}
        )
        by_move = {child.move: child for child in node.children}
        node.children = [by_move[move] for move in tried]
        for child in node.children:
            child.merged = merged.get(child.move, 1)

    def _child(self, parent: int, move: object) -> Node:
        return next(child for child in self.entered[parent].children if child.move == move)

    def _fill_in_skipped(self) -> None:
        tops = [node for nodes in self._skipped.values() for node in nodes]
        room, waiting = MOST_NODES - len(self.entered), list(tops)
        for node in waiting:
            if node.depth != self.log.depth:
                self._sprout(node)
                waiting += node.children
            if len(waiting) > room or node.depth > DEEPEST:
                for top in tops:
                    top.children = []
                return

    def _find_guesses(self) -> set[int]:
        guessed: set[int] = set()
        for step in self.steps:
            if step.kind == "estimate" or (step.kind == "back up" and step.node in guessed):
                guessed |= {step.node, step.parent or 0}
        return guessed

    def _reset(self) -> None:
        for node in self.entered[0].family():
            node.badge, node.note, node.tone, node.state = "", "", "plain", "unseen"
            node.best, node.chosen, node.spot = False, False, None
            if node.over and has_payoffs(self.game):  # on paper, the leaves are given
                sign = -1 if node.is_min else 1
                write_value(self.game, node, sign * final_score(self.game, node.position))

    def _apply(self, step: Step) -> None:
        node = self.entered[step.node]
        node.state = ""
        if self.entered[0].is_min:
            step = negated(step)
        if step.kind in ("improve", "cut") and not node.chances:
            # More moves could only be better for the mover.
            bound = "≤" if node.is_min else "≥"
            write_value(self.game, node, step.value, "?" if isnan(step.alpha) else bound)
        elif step.value is not None:
            guessed = "≈" if self.is_guess(step) else ""
            write_value(self.game, node, step.value, step.bound or guessed)
        if self.log.prune and node.children and not node.chances:
            window = f"α={number_words(step.alpha)} β={number_words(step.beta)}"
            node.note = "" if isnan(step.alpha) else window  # NaN after a student's wrong cut
        for top in self._skipped[step.node] if step.kind == "cut" else ():
            for below in top.family():
                below.state = "pruned"

    def _mark_best_line(self) -> None:
        best = {self.entered[step.node]: step.best for step in self.steps if step.kind == "back up"}
        node = self.entered[0]
        while node in best and not node.chances:
            node = self._child(self.entered.index(node), best[node])
            node.best = True
