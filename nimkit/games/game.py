"""What a game is: a start position, and the moves from each position."""

import inspect
from typing import Any, Self, TypeAlias

from nimkit.support.errors import NimkitError

Position: TypeAlias = Any  # any hashable value but None
Move: TypeAlias = Any  # any hashable value


class Game:
    """A game for two players who take turns. Give it a `start` and a `moves` method.

    >>> class Halving(Game):
    ...     start = 30
    ...     def moves(self, n):
    ...         return {"take one": n - 1, "halve": n // 2} if n else {}
    >>> Halving().moves(30)
    {'take one': 29, 'halve': 15}
    """

    start: Position
    _arguments: tuple[tuple[Any, ...], dict[str, Any]] = ((), {})

    def moves(self, position: Position) -> dict[Move, Position]:
        """Each legal move, with the position after it. Empty when the game is over."""
        raise NimkitError(
            f"{type(self).__name__} has no moves method: add `def moves(self, position):` "
            "that returns a dict of {move: position after it}."
        )

    def score(self, position: Position) -> float:
        """A finished game's result for whoever would move next: win 1, draw 0, loss -1."""
        return -1

    def parse(self, typed: Any) -> Position:
        """The position that a person means by `typed`."""
        return typed

    def position_text(self, position: Position) -> str:
        """How the tools show a position that they have no picture for."""
        return str(position)

    def canonical_position(self, position: Position) -> Position:
        """One position that stands for all those equivalent to this one."""
        return position

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        # Kept so that a board can offer a line of code that makes the same game again.
        game = super().__new__(cls)
        if (args or keywords) and cls.__init__ is object.__init__:
            raise NimkitError(
                f"{cls.__name__} takes no arguments: write {cls.__name__}(), or add an __init__."
            )
        _check_methods(game)
        vars(game)["_arguments"] = (args, keywords)
        return game

    def __repr__(self) -> str:
        args, keywords = self._arguments
        written = [*map(repr, args), *(f"{name}={value!r}" for name, value in keywords.items())]
        return f"{type(self).__name__}({', '.join(written)})"


def _check_methods(game: Game) -> None:
    for name in ("moves", "score", "parse", "position_text", "canonical_position"):
        method = inspect.getattr_static(game, name)
        code = method.__code__ if inspect.isfunction(method) else None
        if code and code.co_argcount < 2 and not code.co_flags & inspect.CO_VARARGS:
            raise NimkitError(
                f"{type(game).__name__}.{name} needs two parameters: "
                f"begin it with `def {name}(self, position):`."
            )


def keeps_rules(game: Game, parent: type[Game]) -> bool:
    """Is `game` a `parent` with its rules unchanged? Only then do its shortcuts hold."""
    return isinstance(game, parent) and not any(
        overrides(game, parent, name) for name in ("moves", "score", "turn", "lines")
    )


def overrides(game: Game, parent: type[Game], name: str) -> bool:
    """Has `game` put something of its own in place of the method `parent.name`?"""
    original = getattr(parent, name, None)
    return original is not None and (
        name in vars(game) or getattr(type(game), name) is not original
    )
