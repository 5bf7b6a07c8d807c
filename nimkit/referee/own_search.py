"""Run a student's search on a game that notes what it is asked, and retell it as steps."""

import inspect
from collections.abc import Iterator
from math import nan

from nimkit.core.dice import average, chances_at
from nimkit.core.errors import NimkitError, TooBig, brief, is_number
from nimkit.core.game import Game, Position
from nimkit.core.scores import best_score
from nimkit.core.searches.log import Search, SearchLog
from nimkit.core.searches.steps import Arrival, Note, Step, replay
from nimkit.core.strategy import Function, bind, name_of
from nimkit.core.turns import sign_after
from nimkit.drawing.boards import position_words
from nimkit.referee.guard.student_errors import StudentError, exit_of, is_blank, is_stub
from nimkit.referee.guard.watchdog import attempt
from nimkit.referee.guard.watched import Watched
from nimkit.referee.leaves import Path, needless, proved_by, ranks_of
from nimkit.referee.spy import Spy


class Searcher(Watched):
    """A student's `search(game, position)`, under guard."""

    def __init__(self, search: Function, seconds: float = 5, limited: bool = False) -> None:
        if not callable(search) or isinstance(search, type):
            bind(Game(), search, "search")  # this raises an error that names the fault
        super().__init__(name_of(search), seconds)
        self._search, signature = search, inspect.signature(search)
        given = ["game", "position", "depth", "evaluate"][: 4 if limited else 2]
        wanted = "(game, position, depth, evaluate)" if limited else "a game and a position"
        try:
            signature.bind(*given)
        except TypeError:
            raise NimkitError(
                f"{self.name}({', '.join(signature.parameters)}) cannot be called with only "
                f"{wanted}: begin with those, and give any others defaults, as in "
                'alpha=-float("inf").'
            ) from None

    def lead(self, subject: str) -> str:
        return f"On {subject}, {self.name}"

    def value(self, game: Game, position: Position, where: str, *more: object) -> float:
        """The number that it returns, or a `StudentError` about `where`."""
        answer = attempt(self, where, lambda: self._search(game, position, *more))
        if is_number(answer):
            return answer  # type: ignore[no-any-return]
        why, line = exit_of(self._search, answer)
        wanted = "return one number, the value for the player to move"
        failure = self.failure(where, f"returned {brief(answer)}{why}: {wanted}", line)
        if is_blank(answer) and is_stub(self._search):
            failure.unfinished = "Write your search, and put `return` before its answer."
        raise failure


class OwnSearch(Search):
    """The leaves that a student's search read, in order. All other numbers come from those."""

    def __init__(
        self, search: Function, game: Game, position: Position, prune: bool, most_nodes: int
    ) -> None:
        student, spy = Searcher(search), Spy(game, position)
        self.name, self._tree = student.name, spy.tree
        self.log = SearchLog(game, position, None, None, None, False, None)
        self.log.prune = prune
        try:
            self.value = student.value(spy.game, spy.root, position_words(game, position))
        except StudentError:
            if not spy.trouble:
                raise
        if spy.trouble:
            raise type(spy.trouble)(f"{self.name} {spy.trouble}.")
        self.printed = student.take_printed()
        # A search that never asks for a score has read a leaf once it knows that it is one.
        read = list(spy.scored) or [path for path, has_moves in spy.asked.items() if not has_moves]
        self._ranks = ranks_of(read)
        self.visited = len(self._ranks)
        if not read:
            raise NimkitError(
                f"{self.name} reached no finished game from {brief(position)}: show a search that "
                "follows game.moves down to the leaves, with no depth limit."
            )
        if self.visited > most_nodes:
            cure = "start from a later position"
            raise TooBig(f"{self.name} enters over {most_nodes} nodes, too many: {cure}.")
        least, most = proved_by(spy.tree, read, best=best_score(game))
        self.proved = least if least == most else None  # the value, if those leaves settle it
        # A memory whose keys are text can still stand in for a node, and that looks like a cut.
        self.may_remember = len(set(spy.tree.positions.values())) < len(spy.tree.positions)
        self._entered: list[Path] = []
        self.steps = list(_until_a_wrong_cut(replay(game, self._notes(())[0], prune, None)))
        wasted = needless(spy.tree, read) if prune and self.proved is not None else []
        self.needless = set(map(self._entered.index, wasted))  # by the nodes' numbers

    def _notes(self, path: Path) -> tuple[list[Note], float]:
        """What `replay` needs of a node, and its value."""
        self._entered.append(path)
        moves = self._tree.moves(path)
        tried = [move for move in moves if moves[move] in self._ranks]
        tried.sort(key=lambda move: self._ranks[moves[move]])
        order = (*tried, *(move for move in moves if move not in tried))
        notes: list[Note] = [Arrival(self._tree.positions[path], order)]
        worths = {}
        for move in tried:
            below, theirs = self._notes(moves[move])
            notes += below
            worths[move] = sign_after(self._tree, path, moves[move]) * theirs
        if chances := chances_at(self._tree, path):
            value = average(chances, [worths.get(move, 0) for move in chances])
        else:
            value = max(worths.values()) if worths else self._tree.score(path)
        return [*notes, value], value


def _until_a_wrong_cut(steps: Iterator[Step]) -> Iterator[Step]:
    """After one, the leaves that were read no longer tell what α and β should be."""
    known = True
    for step in steps:
        yield step if known else step._replace(alpha=nan, beta=nan)
        known = known and not (step.kind == "cut" and step.alpha < step.beta)
