"""Grundy values: the size of the Nim heap that a position is worth."""

from collections.abc import Iterable
from typing import Any

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import check_rules
from nimkit.core.scores import lost_shortcut
from nimkit.core.solver.backwards import work_backwards
from nimkit.core.solver.loops import refusing_loops
from nimkit.core.solver.solution import fastest_solver
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget, counted_moves
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, read_position

NEED = "Grundy values and sums need"
NO_LOOPS = "but Grundy values need a game that always ends: use nk.solve(game) instead"


def grundy(game: Game, position: Any = None, *, limit: int | None = None) -> int:
    """The smallest number that is not the Grundy value of a position one move on.

    It is 0 exactly where the player to move loses. Whoever cannot move must lose the game.

    >>> from nimkit import Sticks
    >>> [grundy(Sticks(take=(1, 3, 4)), pile) for pile in range(8)]
    [0, 1, 0, 1, 2, 3, 2, 0]
    """
    note_help()
    position = read_position(game, position)
    with Budget(f"Finding a Grundy value of {type(game).__name__}{lost_shortcut(game)}", limit):
        return GrundyValues(game).of(position)


class GrundyValues:
    """One game's values, each worked out once. A game's own solver may know a quicker way."""

    def __init__(self, game: Game) -> None:
        check_rules(game)
        self.game, self.solver = game, fastest_solver(game)
        self._turns = Turns(game)
        self._known: dict[Position, int] = {}

    def of(self, position: Position) -> int:
        if quicker := getattr(self.solver, "grundy", None):
            return int(quicker(position))
        if position not in self._known:
            with refusing_loops(self.game, NO_LOOPS):
                self._known |= work_backwards(self.game, position, self._settle, self._follow)
        return self._known[position]

    def moves_to(self, position: Position, wanted: int) -> list[Move]:
        """The moves that leave this Grundy value."""
        if quicker := getattr(self.solver, "moves_to_grundy", None):
            return list(quicker(position, wanted))
        moves = counted_moves(self.game, position)
        return [move for move, after in moves.items() if self.of(after) == wanted]

    def _follow(self, position: Position) -> Iterable[Position]:
        moves = {} if position in self._known else counted_moves(self.game, position)
        self._turns.insist_on_alternation(position, moves, NEED)
        return moves.values()

    def _settle(self, position: Position, after: list[int]) -> int:
        if position in self._known:
            return self._known[position]
        if not after:
            insist_on_a_loss(self.game, position)
        return mex(after)


def insist_on_a_loss(game: Game, finished: Position) -> None:
    """Refuse a game that does not end as the theory needs."""
    if (score := final_score(game, finished)) >= 0:
        raise NimkitError(
            "Grundy values need a game where whoever cannot move loses, but "
            f"{brief(finished)} is {'a win' if score else 'a draw'} for that player: "
            "use nk.solve(game) instead."
        )


def mex(numbers: list[int]) -> int:
    """The smallest whole number that is missing.

    >>> mex([0, 1, 3]), mex([])
    (2, 0)
    """
    present, missing = set(numbers), 0
    while missing in present:
        missing += 1
    return missing
