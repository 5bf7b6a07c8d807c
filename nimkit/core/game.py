"""What a game is: a start position, and the moves from each position."""

import inspect
from collections.abc import Callable
from typing import Any, Self, TypeAlias

from nimkit.core.errors import NimkitError

Position: TypeAlias = Any  # any value that can be a dict key, but for None
Move: TypeAlias = Any  # any value that can be a dict key
OF_A_POSITION = (
    "moves",
    "score",
    "estimate",
    "turn",
    "chances",
    "parse",
    "position_text",
    "canonical_position",
)


class Game:
    """A game for two players who take turns. Give it a `start` and a `moves` method.

    A position must say all that matters to the rest of the game. Players alternate, unless you add
    `turn(position)`, which names the player to move. Play that never ends is a draw.

    >>> class Halving(Game):
    ...     start = 30
    ...     def moves(self, n):
    ...         return {"take one": n - 1, "halve": n // 2} if n else {}
    >>> Halving().moves(30)
    {'take one': 29, 'halve': 15}
    """

    start: Position
    # No score passes this in either direction. A game with a `score` of its own must declare
    # it again to be believed, and the solver then prunes more.
    best_score: float = 1
    draw_after = 1_000  # moves, in a match where a position has come back

    def moves(self, position: Position) -> dict[Move, Position]:
        """Each legal move, with the position after it. Empty when the game is over."""
        raise NimkitError(
            f"{type(self).__name__} has no moves method: add `def moves(self, position):` "
            "that returns a dict of {move: position after it}."
        )

    def score(self, position: Position) -> float:
        """A finished game's worth to whoever would move next: above 0 a win, below 0 a loss."""
        return -1

    def estimate(self, position: Position) -> Any:
        """A guess at an unfinished position's worth to the player to move, in the units of `score`.

        It makes `expert` stronger in a game that is too big to solve. No exact tool uses it.
        """
        raise NimkitError(
            f"{type(self).__name__} has no estimate: give it a method that begins with exactly "
            "`def estimate(self, position):`."
        )

    def chances(self, position: Position) -> Any:
        """{move: weight} where dice choose the move, or None where a player does. Needs `turn`."""
        return None

    def parse(self, typed: Any) -> Position:
        """The position that a person means by `typed`."""
        return typed

    def position_text(self, position: Position) -> str:
        """How the tools show a position that they have no picture for."""
        return str(position)

    def canonical_position(self, position: Position) -> Position:
        """One position that stands for all those equivalent to this one, such as its mirror."""
        return position

    def position_grid(self, position: Position) -> Any:
        """The rows of a board to click, top first, as in ["X..", ".O."]. A dot is an empty cell."""
        return None

    def move_cells(self, position: Position, move: Move) -> Any:
        """The (row, column) cells to click for a move, in order. A set means any one of its cells.

        Left out, a move of (row, column) is that cell, a pair of them is from and to, and a whole
        number is a cell counted row by row.
        """
        return None

    def move_text(self, position: Position, move: Move) -> str | None:
        """A move in words, for buttons, trees and reports."""
        return None

    # No game needs the rest. They give a game a finer picture, more words or more speed.

    def position_look(self, position: Position) -> Any:
        """A `Look` that draws and describes this position, or None for the usual one."""
        return None

    def rules_in_words(self) -> str:
        """The rules in a sentence or two, to stand beside a board."""
        return ""

    def own_opponents(self) -> list[Callable[..., Any]]:
        """Strategies made for this game, which a board offers in its menu."""
        return []

    def solver_class(self) -> type | None:
        """A subclass of `Solver` that knows a quicker way to this game's answers."""
        return None

    def fewest_positions(self, position: Position) -> int:
        """A number of positions that play surely reaches, so a huge game is refused at once."""
        return 1

    @property
    def _alternates(self) -> bool:
        """Does every move pass the turn? Then no search need ask whose it is."""
        return not callable(getattr(self, "turn", None))

    @property
    def _has_dice(self) -> bool:
        return callable(self.chances) and getattr(self.chances, "__func__", 0) is not Game.chances

    def _is_misjudged(self, finished: Position) -> bool:
        """Is this ending, which a subclass has reached, one that our `score` was not made for?"""
        return False

    def __add__(self, other: "Game") -> "Game":
        """Both games at once: on your turn, move in one of them."""
        from nimkit.core.sums import Sum  # a sum is a game too, so that file needs this one

        return Sum(self, other)

    def __radd__(self, other: Any) -> "Game":
        return self if other == 0 else Game.__add__(other, self)  # sum(games) begins with 0

    # These explain a mistake in a new class, and let a board offer code that makes its game again.

    _arguments: tuple[tuple[Any, ...], dict[str, Any]] = ((), {})

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        game = super().__new__(cls)
        if (args or keywords) and cls.__init__ is object.__init__:
            raise NimkitError(
                f"{cls.__name__} takes no arguments: write {cls.__name__}(), or add an __init__."
            )
        for name in OF_A_POSITION:
            method = inspect.getattr_static(game, name, None)
            code = method.__code__ if inspect.isfunction(method) else None
            if code and code.co_argcount < 2 and not code.co_flags & inspect.CO_VARARGS:
                raise NimkitError(
                    f"{cls.__name__}.{name} needs two parameters: "
                    f"begin it with `def {name}(self, position):`."
                )
        vars(game)["_arguments"] = (args, keywords)
        return game

    def __repr__(self) -> str:
        args, keywords = self._arguments
        written = [*map(repr, args), *(f"{name}={value!r}" for name, value in keywords.items())]
        return f"{type(self).__name__}({', '.join(written)})"
