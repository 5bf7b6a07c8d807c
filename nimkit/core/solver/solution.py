"""`solve`: who wins a game, with which moves, and how fast."""

from collections.abc import Callable
from typing import Any

from nimkit.core.dice import showable
from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.inheritance import ask_optional
from nimkit.core.solver.general import Solver
from nimkit.core.solver.loops import repeat_words
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import read_limit
from nimkit.core.support.recursion import Answer
from nimkit.core.support.tool_cache import Memory, cached, caching
from nimkit.core.validation import check_game, read_position


class Solution:
    """The answers about one game, worked out as you ask. A position defaults to the start."""

    def __init__(self, solver: Solver) -> None:
        self.game, self.method = solver.game, solver.method
        self._solver, self._has_answered = solver, False
        self._memory: Memory = {}

    def value(self, position: Any = None) -> float:
        """The result of best play for the player to move: above 0 a win, 0 a draw, below a loss.

        With dice it is the expected score, as an exact `Fraction` unless it is whole. If
        positions can come back as well, it is a float that is good to 1e-9.
        """
        return showable(self._ask(self._solver.value, position))

    def best_moves(self, position: Any = None) -> list[Move]:
        """Every move that keeps the value, in the game's order."""
        return self._ask(self._solver.best_moves, position)

    def distance(self, position: Any = None) -> int | None:
        """Moves until the end when the winner hurries and the loser delays; None for a draw."""
        return self._ask(self._solver.distance, position)

    def _ask(self, question: Callable[[Position], Answer], typed: Any) -> Answer:
        note_help()  # tells an exercise's check that the answer is not the student's own
        with caching(self._memory):
            if not self._has_answered:
                warn_of_doubts(self.game, stacklevel=4)
            answer = self._solver.ask(question, read_position(self.game, typed))
        self._has_answered = True
        return answer

    def __repr__(self) -> str:
        told = f"<Solution of {self.game!r}: ask for .value(), .best_moves() or .distance()>"
        return f"{told}\n{repeat_words(self.game, self._solver.loop)}".strip()


def solve(game: Game, *, method: str = "auto", limit: int | None = None) -> Solution:
    """Who wins a game, with which moves, and how fast.

    The work is done by `Solver`, in general.py: alpha-beta with a table of what it has found. If
    a position can come back, it works backwards from the endings instead. A game may bring a
    quicker solver of its own, as Nim does; `method="general"` uses neither that nor its
    symmetries. A question that takes more than `limit` steps raises `TooBig`.

    >>> from nimkit import Sticks
    >>> solution = solve(Sticks(21))
    >>> solution.value(), solution.best_moves(), solution.distance()
    (1, [1], 11)
    """
    check_game(game)
    if method not in ("auto", "general"):
        raise NimkitError(f'method must be "auto" or "general", not {brief(method)}.')
    if method == "general":
        return Solution(Solver(game, read_limit(limit), symmetry=False))
    return Solution(fastest_solver(game, read_limit(limit)))


def fastest_solver(game: Game, limit: int | None = None) -> Solver:
    """The game's own solver unless a subclass has changed its rules, or else the general one."""
    kind: type[Solver] = ask_optional(game, "solver_class") or Solver
    return kind(game, limit)


def solver_for(game: Game, limit: int | None = None) -> Solver:
    """One solver for as long as a tool runs, so that its strategies do nothing twice."""
    note_help()
    return cached((id(game), limit), lambda: fastest_solver(game, limit))
