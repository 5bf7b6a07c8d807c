"""`check_search`: is a student's minimax or alpha-beta right, and does it cut what it can?"""

from collections.abc import Callable
from itertools import groupby
from math import inf, isclose
from random import Random
from typing import Any

from nimkit.classroom.checks.check_function import feedback_on, mistaken_move, with_printed
from nimkit.classroom.checks.dice_games import DiceSticks, LoadedSticks, dice_places
from nimkit.classroom.checks.number_trees import (
    count_nodes,
    dice_trees,
    smaller,
    subtrees,
    trees,
    with_subtrees,
)
from nimkit.core.dice import has_dice
from nimkit.core.errors import yes_or_no
from nimkit.core.solver.solution import solve
from nimkit.core.support.prose import count, listing, number_words, told_apart
from nimkit.core.turns import bounds_times
from nimkit.drawing.trees.solved_tree import whole_solved_tree
from nimkit.games.number_tree import NumberTree
from nimkit.referee.feedback import UNTRIED, Feedback, Picture, judged
from nimkit.referee.guard.student_errors import StudentError, is_blank
from nimkit.referee.guard.watchdog import watch
from nimkit.referee.leaves import Path, needless, proved_by, textbook_reads
from nimkit.referee.own_search import Searcher
from nimkit.referee.spy import spied_on


def check_search(
    search: Callable[..., Any],
    *,
    prune: bool = True,
    depth: bool = False,
    dice: bool = False,
    seconds: float = 5,
) -> Feedback:
    """Try `search(game, position)` on many trees. It must return the value for the player to move.

    The leaves that it reads with `game.score` must settle that value. With `prune` it must also
    skip those that alpha-beta skips, in any of its usual forms. A failure draws the first tree
    that shows it, and the smallest come first.

    With `depth` it is `search(game, position, depth, evaluate)`, and must use `evaluate(position)`
    for an unfinished game so many moves on. With `dice` the trees have chance nodes, and two
    games have rolls and extra turns, so it needs `game.chances` and `game.turn`.

    >>> def plain(game, position):
    ...     after = game.moves(position).values()
    ...     return max([-plain(game, each) for each in after] or [game.score(position)])
    >>> check_search(plain, prune=False).passed, check_search(plain).passed
    (True, False)
    """
    prune, limited = yes_or_no(prune, "prune"), yes_or_no(depth, "depth")
    every = dice_trees() if yes_or_no(dice, "dice") else trees(every_order_to=4 if limited else 5)
    if is_blank(search):
        return UNTRIED
    student = Searcher(search, seconds, limited)

    def trials_of(nested: Any) -> list[Trial]:
        depths = range(_height(nested) + 2) if limited else [None]
        return [Trial(student, nested, prune, each) for each in depths]

    def shrunk(trial: Trial) -> Trial:
        """The same kind of fault, on a tree from which nothing more can be taken."""
        for other in (each for nested in smaller(trial.nested) for each in trials_of(nested)):
            if other.fault and other.is_right == trial.is_right:
                return shrunk(other)
        return trial

    def try_all() -> Trial | Feedback:
        for _, of_one_size in groupby(every, key=count_nodes):
            trials = [each for nested in of_one_size for each in trials_of(nested)]
            if failed := [trial for trial in trials if trial.fault]:
                return shrunk(min(failed, key=lambda trial: trial.is_right))  # a wrong value first
        if dice and (fault := _wrong_turn(student, limited)):
            return fault
        skipping = ", and skipped the leaves that alpha-beta skips" if prune else ""
        depths = ", to every depth" if limited else ""
        told = f"{student.name} found the value of all {len(every):,} trees{depths}{skipping}."
        return judged(True, told)

    try:
        found = watch(try_all)
    except StudentError as failure:
        more = (2, lambda *position: 0) if limited else ()
        mistake = mistaken_move(search, (NumberTree([2, 4]), (), *more))
        told = judged(False, f"{student.lead('[2, 4]')} {mistake}.") if mistake else None
        return with_printed(told or feedback_on(failure), student)
    return with_printed(found.feedback() if isinstance(found, Trial) else found, student)


def _wrong_turn(student: Searcher, limited: bool) -> Feedback | None:
    """In a tree the turn follows from its shape. In these games only `turn` can tell it."""
    more = (100, lambda *position: 0) if limited else ()  # deeper than any of them
    for game, position in dice_places(DiceSticks, LoadedSticks):
        where, right = f"{game!r} at {position}", solve(game).value(position)
        if not isclose(answer := student.value(game, position, where, *more), right, abs_tol=1e-9):
            gave, due = told_apart(answer, right)
            told = f"{student.lead(where)} returned {gave}, but the value is {due}."
            return judged(
                False, f"{told} It was right on all the trees.\nThe rules: {game.rules_in_words()}"
            )
    return None


def _height(nested: Any) -> int:
    return max((1 + _height(each) for each in subtrees(nested)), default=0)


def _cut_off(nested: Any, depth: int) -> Any:
    """The tree as a search to that depth sees it, with estimates for leaves."""
    if not (below := subtrees(nested)):
        return nested
    if not depth:
        return _estimate(nested)
    return with_subtrees(nested, [_cut_off(each, depth - 1) for each in below])


def _estimate(nested: Any) -> int:
    """For MAX. It is unrelated to the true value, so that using one for the other shows."""
    return Random(repr(nested)).randint(-20, 20)


class Trial:
    """One search of one tree. `fault` says what was wrong with it, if anything."""

    def __init__(
        self, student: Searcher, nested: Any, prune: bool, depth: int | None = None
    ) -> None:
        self.nested, self._depth, self._whole = nested, depth, NumberTree(nested)
        self._tree = self._whole if depth is None else NumberTree(_cut_off(nested, depth))
        where = str(nested) if subtrees(nested) else f"a finished game with the score {nested}"
        where += "" if depth is None else f" with depth {depth}"
        self._lead, more = student.lead(where), () if depth is None else (depth, self._evaluate)
        self.read: list[Path] = []
        self._culprit: Path | None = None
        self._has_asked, self._strayed = False, ""
        self._answer = student.value(spied_on(self._whole, self._hear), (), where, *more)
        self.is_right = True  # is the value that it returned?
        self.fault = self._too_little() or (self._too_much() if prune else "")

    def _hear(self, question: str, position: Path) -> None:
        self._has_asked = True
        if self._depth is not None and len(position) > self._depth:
            rolls = ", where a roll counts as a move" if has_dice(self._whole) else ""
            self._stray(f"It went on to a position {count(len(position), 'move')} deep{rolls}.")
        elif question == "score" and not self._whole.moves(position):
            self._read(position)

    def _evaluate(self, *arguments: Any) -> float:
        """It takes (position) or (game, position), as any `evaluate` may."""
        position, nested = arguments[-1], self.nested
        for move in position:
            nested = subtrees(nested)[move]
        if not subtrees(nested):
            self._stray("It called evaluate on a finished game, which has a game.score.")
        elif len(position) != self._depth:
            self._stray(f"It called evaluate {count(len(position), 'move')} from the root.")
        else:
            self._read(position)
        return _estimate(nested) * self._sign(position)

    def _stray(self, seen: str) -> None:
        """That is no fault in itself, for a search may look about in order to sort its moves."""
        self._strayed = self._strayed or seen

    def _read(self, leaf: Path) -> None:
        if leaf not in self.read:
            self.read.append(leaf)

    def _sign(self, position: Path) -> int:
        """Which turns a value for the player to move into one for MAX."""
        return 1 if self._whole.turn(position) == "MAX" else -1

    def _too_little(self) -> str:
        best = max(self._whole.best_score, self._tree.best_score)
        least, most = proved_by(self._tree, self.read, best=best)
        if least == most and isclose(least, self._answer, abs_tol=1e-9):
            return ""
        needed = textbook_reads(self._tree, self.read, past_ties=False)
        value, answer = proved_by(self._tree, needed)[0], number_words(self._answer)
        self.is_right = isclose(value, self._answer, abs_tol=1e-9)
        told = f"returned {answer}, but the value for MAX is {number_words(value)}"
        if self._strayed and not self.is_right:
            return f"{told}. {self._strayed}"
        if least == most:
            return f"{told}. It had read enough leaves to find that."
        if not self._has_asked:
            return f"returned {answer} without reading any leaf or asking for any moves."
        if not self.read and self._depth is None:
            first = f" The first leaf is {count(len(needed[0]), 'move')} from the root."
            told = f"returned {answer} without reading any leaf with game.score."
            return told + first if needed[0] else told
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
        sure: dict[int, float] = {}  # what the mover at each level can get by another move
        for depth, move in enumerate(leaf):
            node = leaf[:depth]
            if self._tree.chances(node):
                sure.clear()  # no cut reaches through a chance node
                continue
            others = [at for its, at in self._tree.moves(node).items() if its != move]
            bounds = [
                bounds_times(self._sign(node) * self._sign(at), *proved_by(self._tree, earlier, at))
                for at in others
            ]
            sure[depth] = max((least for least, _ in bounds), default=-inf)
        for low in sure:
            for high in range(low - 1, min(sure) - 1, -2):
                if sure[low] >= -sure[high]:
                    return self._cut_words(leaf[:high], sure[high], leaf[:low], sure[low])
        return ""

    def _cut_words(self, high: Path, rival: float, low: Path, mine: float) -> str:
        levels, way = len(low) - len(high), "more" if self._sign(low) > 0 else "less"
        deep = " For such a deep cut, hand α and β down; α never falls, nor β rises."
        return (
            f"By then {self._tree.turn(low)} could get {number_words(mine * self._sign(low))} or "
            f"{way} on the way there, and {count(levels, 'level')} higher {self._tree.turn(high)} "
            f"was already sure of {number_words(rival * self._sign(high))}."
            f"{deep if levels > 1 else ''}"
        )

    def _number(self, leaf: Path) -> str:
        return number_words(self._tree.score(leaf) * self._sign(leaf))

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
        seen = "The true values, for MAX."
        if self._depth is not None and self._depth < _height(self.nested):
            seen = f"The values to depth {self._depth}, for MAX. Unfinished games have estimates."
        scene.add_caption(f"{seen}{ringed} {words}")
        return judged(False, f"{self._lead} {self.fault}", Picture(scene, words))
