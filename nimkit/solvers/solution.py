"""`solve`: pick the fastest exact method for a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from nimkit.games.checks import check_game, read_position, whole_number
from nimkit.games.game import Game, Move, Position, keeps_rules
from nimkit.games.lending import lend
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.solvers.boards import BoardSolver, has_threats
from nimkit.solvers.general import Solver
from nimkit.solvers.nim import NimSolver
from nimkit.solvers.sticks import SticksSolver, has_patterns
from nimkit.support.errors import NimkitError, brief


class Solution:
    """The answers about one game, worked out as you ask. A position defaults to the start."""

    def __init__(self, solver: Solver) -> None:
        self.game, self.method = solver.game, solver.method
        self._solver = solver

    def value(self, position: Any = None) -> float:
        """The result of best play for the player to move: above 0 a win, 0 a draw, below a loss."""
        return self._solver.value(self._read(position))

    def best_moves(self, position: Any = None) -> list[Move]:
        """Every move that keeps the value, in the game's order."""
        return self._solver.best_moves(self._read(position))

    def distance(self, position: Any = None) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        return self._solver.distance(self._read(position))

    def _read(self, typed: Any) -> Position:
        lend()
        return read_position(self.game, typed)

    def __repr__(self) -> str:
        return f"<Solution of {self.game!r}: ask for .value(), .best_moves() or .distance()>"


def solve(game: Game, *, method: str = "auto", limit: int | None = None) -> Solution:
    """Who wins a game, with which moves, and how fast.

    `method="general"` forces the solver that knows only `moves` and `score`. A question that
    takes more than `limit` steps raises `TooBig`.

    >>> from nimkit import Sticks
    >>> solution = solve(Sticks(21))
    >>> solution.value(), solution.best_moves(), solution.distance()
    (1, [1], 11)
    """
    check_game(game)
    if method not in ("auto", "general"):
        raise NimkitError(f'method must be "auto" or "general", not {brief(method)}.')
    if limit is not None:
        limit = whole_number(limit, "limit", least=1)
    return Solution(Solver(game, limit) if method == "general" else fastest_solver(game, limit))


def fastest_solver(game: Game, limit: int | None = None) -> Solver:
    """A new solver, of the fastest kind that is proved for these rules."""
    if isinstance(game, Sticks) and has_patterns(game):
        return SticksSolver(game, limit)
    if isinstance(game, Nim) and keeps_rules(game, Nim):
        return NimSolver(game, limit)
    if isinstance(game, TicTacToe) and has_threats(game):
        return BoardSolver(game, limit)
    return Solver(game, limit)


Memory = dict[object, Any]
_memory: ContextVar[Memory | None] = ContextVar("memory", default=None)


@contextmanager
def remembering(memory: Memory | None = None) -> Iterator[Memory]:
    """Within this block `solver_for` reuses its solvers. A board brings its own `memory`.

    Nothing is kept beyond the block, so an edited game never gets a stale answer.
    """
    if memory is None:
        outer = _memory.get()
        memory = {} if outer is None else outer
    token = _memory.set(memory)
    try:
        yield memory
    finally:
        _memory.reset(token)


def solver_for(game: Game, limit: int | None = None) -> Solver:
    """The solver that a tool and the strategies that it calls share."""
    lend()
    with remembering() as memory:
        key = (id(game), limit)  # the solver holds the game, so no other can take its id
        if key not in memory:
            memory[key] = fastest_solver(game, limit)
        solver: Solver = memory[key]
        return solver
