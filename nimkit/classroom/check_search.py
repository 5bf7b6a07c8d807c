"""`check_search`: is a student's minimax or alpha-beta right, and does it cut what it can?"""

from collections.abc import Callable
from itertools import groupby
from math import inf
from typing import Any

from nimkit.classroom.check_function import feedback_on, mistaken_move, with_printed
from nimkit.classroom.exercises.inputs import count_nodes, smaller, trees
from nimkit.core.errors import yes_or_no
from nimkit.core.prose import count, listing, number_words
from nimkit.drawing.trees.layout import side
from nimkit.drawing.trees.solved_tree import whole_solved_tree
from nimkit.games.number_tree import NumberTree
from nimkit.referee.feedback import UNTRIED, Feedback, Picture, judged
from nimkit.referee.guard.student_errors import StudentError, is_blank
from nimkit.referee.guard.watchdog import watch
from nimkit.referee.leaves import Path, needless, proved_by, textbook_reads
from nimkit.referee.own_search import Searcher
from nimkit.referee.spy import spied_on


def check_search(search: Callable[..., Any], *, prune: bool = True, seconds: float = 5) -> Feedback:
    """Try `search(game, position)` on many trees. It must return the value for the player to move.

    The leaves that it reads with `game.score` must settle that value. With `prune` it must also
    skip those that alpha-beta skips, in any of its usual forms. A failure draws the first tree
    that shows it, and the smallest come first.

    >>> def plain(game, position):
    ...     after = game.moves(position).values()
    ...     return max([-plain(game, each) for each in after] or [game.score(position)])
    >>> check_search(plain, prune=False).passed, check_search(plain).passed
    (True, False)
    """
    prune = yes_or_no(prune, "prune")
    if is_blank(search):
        return UNTRIED
    student = Searcher(search, seconds)

    def shrunk(trial: Trial) -> Trial:
        """The same kind of fault, on a tree from which nothing more can be taken."""
        for other in (Trial(student, nested, prune) for nested in smaller(trial.nested)):
            if other.fault and other.is_right == trial.is_right:
                return shrunk(other)
        return trial

    def try_all() -> Trial | str:
        tried = 0
        for _, of_one_size in groupby(trees(every_order_to=5), key=count_nodes):
            trials = [Trial(student, nested, prune) for nested in of_one_size]
            if failed := [trial for trial in trials if trial.fault]:
                return shrunk(min(failed, key=lambda trial: trial.is_right))  # a wrong value first
            tried += len(trials)
        skipping = ", and skipped the leaves that alpha-beta skips" if prune else ""
        return f"{student.name} found the value of all {tried:,} trees{skipping}."

    try:
        found = watch(try_all)
    except StudentError as failure:
        mistake = mistaken_move(search, (NumberTree([2, 4]), ()))
        told = judged(False, f"{student.lead('[2, 4]')} {mistake}.") if mistake else None
        return with_printed(told or feedback_on(failure), student)
    feedback = judged(True, found) if isinstance(found, str) else found.feedback()
    return with_printed(feedback, student)


class Trial:
    """One search of one tree. `fault` says what was wrong with it, if anything."""

    def __init__(self, student: Searcher, nested: Any, prune: bool) -> None:
        self.nested, self._tree, self._lead = nested, NumberTree(nested), student.lead(str(nested))
        self.read: list[Path] = []
        self._culprit: Path | None = None
        self._has_asked = False
        self._answer = student.value(spied_on(self._tree, self._hear), (), str(nested))
        self.is_right = True  # is the value that it returned?
        self.fault = self._too_little() or (self._too_much() if prune else "")

    def _hear(self, question: str, position: Path) -> None:
        self._has_asked = True
        if question == "score" and position not in self.read and not self._tree.moves(position):
            self.read.append(position)

    def _too_little(self) -> str:
        least, most = proved_by(self._tree, self.read)
        if least == most == self._answer:
            return ""
        needed = textbook_reads(self._tree, self.read, past_ties=False)
        value, answer = proved_by(self._tree, needed)[0], number_words(self._answer)
        self.is_right = self._answer == value
        told = f"returned {answer}, but the value for MAX is {number_words(value)}"
        if least == most:
            return f"{told}. It had read enough leaves, so check how it passes values up."
        if not self._has_asked:
            return (
                f"returned {answer} without reading any leaf or asking for any moves. If it has a "
                "memory, that must start empty for each new game."
            )
        if not self.read:
            first = f"The first leaf is {count(len(needed[0]), 'move')} from the root."
            return f"returned {answer} without reading any leaf with game.score. {first}"
        self._culprit = next(leaf for leaf in needed if leaf not in self.read)
        if self.is_right:
            told = f"returned the right value, {answer}, but by luck"
        leaf = self._number(self._culprit)
        return f"{told}. It skipped the leaf {leaf}, which the leaves before it do not rule out."

    def _too_much(self) -> str:
        self._culprit = next(iter(needless(self._tree, self.read)), None)
        if self._culprit is None:
            return ""
        return (
            f"found the right value, but read the leaf {self._number(self._culprit)}, which "
            f"alpha-beta skips. {self._why_needless(self._culprit)}"
        ).strip()

    def _why_needless(self, leaf: Path) -> str:
        """Name two nodes above `leaf` at which the leaves read before it already made a cut."""
        earlier = self.read[: self.read.index(leaf)]
        sure = []  # what the mover at each of those nodes can get by another move
        for depth, move in enumerate(leaf):
            others = [at for its, at in self._tree.moves(leaf[:depth]).items() if its != move]
            sure.append(
                max((-proved_by(self._tree, earlier, at)[1] for at in others), default=-inf)
            )
        for low in range(len(leaf)):
            for high in range(low - 1, -1, -2):
                if sure[low] >= -sure[high]:
                    rival, mine = (number_words(sure[at] * (-1) ** at) for at in (high, low))
                    deep = " For such a deep cut, hand α and β down; α never falls, nor β rises."
                    return (
                        f"By then {side(low)} could get {mine} or {'less' if low % 2 else 'more'} "
                        f"on the way there, and {count(low - high, 'level')} higher {side(high)} "
                        f"was already sure of {rival}.{deep if low - high > 1 else ''}"
                    )
        return ""

    def _number(self, leaf: Path) -> str:
        return number_words(self._tree.score(leaf) * (-1) ** len(leaf))

    def feedback(self) -> Feedback:
        layout = whole_solved_tree(self._tree, ())
        for node in layout.nodes:
            entered = any(leaf[: node.depth] == node.position for leaf in self.read)
            node.best, node.chosen = False, node.position == self._culprit
            node.state = "" if entered or node is layout.root else "pruned"
        words = (
            f"Leaves read, in order: {listing(map(self._number, self.read), 'and', 40) or 'none'}."
        )
        scene = layout.draw(words)
        ringed = "" if self._culprit is None else " The leaf in question is ringed."
        scene.add_caption(f"The true values, for MAX.{ringed} {words}")
        return judged(False, f"{self._lead} {self.fault}", Picture(scene, words))
