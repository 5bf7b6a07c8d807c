"""The tree of a minimax or alpha-beta search, as it stands after any step."""

from dataclasses import replace

from nimkit.games.checks import final_score, legal_moves
from nimkit.games.game import Position
from nimkit.pictures import solved_tree
from nimkit.pictures.prose import count, number_words
from nimkit.pictures.scene import Scene
from nimkit.pictures.solved_tree import MOST_NODES, distinct_moves, sprout, write_value
from nimkit.pictures.tree import Layout, Node
from nimkit.pictures.words import is_number_tree, position_words
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import Budget
from nimkit.solvers.walk import Plan, Step, walk

DEEPEST = 12
ARRIVALS = ("enter", "leaf", "estimate")


def merging(plan: Plan) -> Plan:
    """The same search, but of one move among any that are equivalent."""
    return replace(
        plan,
        order=lambda position, moves: list(
            distinct_moves(
                plan.game, {move: moves[move] for move in plan.order(position, moves)}, True
            )
        ),
    )


def short_search(plan: Plan) -> list[Step] | None:
    """The steps of a search, or None as soon as it proves too long to show."""
    steps: list[Step] = []
    nodes = 0
    for step in walk(plan, Budget("Searching")):
        nodes += (step.kind in ARRIVALS) + len(step.skipped)
        if nodes > MOST_NODES or step.depth > DEEPEST:
            return None
        steps.append(step)
    return steps


class SearchTree:
    """A search's whole tree, laid out once. Skipped branches are drawn in full if `whole`."""

    def __init__(
        self, plan: Plan, steps: list[Step], symmetry: bool, whole: bool, tight: bool = False
    ) -> None:
        self.plan, self.game, self.steps, self._symmetry = plan, plan.game, steps, symmetry
        self.entered = [solved_tree.seed(plan.game, plan.root)]  # by the search's own numbers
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
        alt = f"Search tree from {position_words(self.game, self.plan.root)}."
        if steps[-1:] == self.steps[-1:]:
            self._mark_best_line()
            alt += f" The value for MAX is {self.entered[0].badge}. {self.tally(steps)}"
        if highlight is not None:
            self.entered[highlight].state, self.entered[highlight].spot = "current", (None, "")
        return self.layout.draw(alt)

    def draw_finished(self) -> Scene:
        """The finished search, captioned for a slide."""
        scene = self.draw(self.steps)
        parts = [solved_tree.value_key(self.game), self.tally(self.steps)]
        if self._skipped:
            parts.append("Crossed branches were skipped, so a value with ≤ or ≥ is only a bound.")
        parts += solved_tree.cut_and_merged(self.layout.nodes, "≈ marks an estimate")
        scene.add_caption(" ".join(parts))
        return scene

    def tally(self, steps: list[Step]) -> str:
        """The nodes entered and saved in these steps."""
        entered = f"Entered {count(sum(step.kind in ARRIVALS for step in steps), 'node')}"
        saved = sum(self.saved_by(step) for step in steps if step.kind == "cut")
        return f"{entered} and saved {saved:,}." if self.plan.prune else f"{entered}."

    def saved_by(self, cut: Step) -> int:
        """How many nodes minimax would have entered below the moves that `cut` skips."""
        limit, game = self.plan.depth, self.game

        def follow(place: tuple[Position, int]) -> list[tuple[Position, int]]:
            position, depth = place
            moves = {} if depth == limit else legal_moves(game, position)
            return [(moves[move], depth + 1) for move in self.plan.order(position, moves)]

        budget = Budget("Counting the nodes saved")
        places = [(node.position, node.depth) for node in self._skipped[cut.node]]
        return sum(
            work_backwards(
                game, place, self._sizes, lambda _, below: 1 + sum(below), budget, follow
            )
            for place in places
        )

    def is_guess(self, step: Step) -> bool:
        """Does the value of this step's node rest on an estimate?"""
        return step.node in self._guessed

    def _sprout(self, node: Node) -> None:
        sprout(self.game, node, False)
        moves = legal_moves(self.game, node.position)
        tried = self.plan.order(node.position, moves)
        merged = distinct_moves(
            self.game, {**{m: moves[m] for m in tried}, **moves}, self._symmetry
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
            if node.depth != self.plan.depth:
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
            node.best, node.spot = False, None
            if node.over and is_number_tree(self.game):  # on paper, the leaves are given
                sign = -1 if node.depth % 2 else 1
                write_value(self.game, node, sign * final_score(self.game, node.position))

    def _apply(self, step: Step) -> None:
        node = self.entered[step.node]
        node.state = ""
        if step.kind in ("improve", "cut"):  # more moves could only be better for the mover
            write_value(self.game, node, step.value, "≤" if step.depth % 2 else "≥")
        elif step.value is not None:
            write_value(self.game, node, step.value, step.bound or "≈" * self.is_guess(step))
        if self.plan.prune and node.children:
            node.note = f"α={number_words(step.alpha)} β={number_words(step.beta)}"
        for top in self._skipped[step.node] if step.kind == "cut" else ():
            for below in top.family():
                below.state = "pruned"

    def _mark_best_line(self) -> None:
        best = {self.entered[step.node]: step.best for step in self.steps if step.kind == "back up"}
        node = self.entered[0]
        while node in best:
            node = self._child(self.entered.index(node), best[node])
            node.best = True
