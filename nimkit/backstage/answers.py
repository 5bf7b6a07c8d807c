"""Ask a game a question, and explain the mistake if the answer makes no sense."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar, Self, TypeAlias

from nimkit.backstage.shortcuts import has_outgrown
from nimkit.support.errors import NimkitError, brief, is_bool, is_number

Position: TypeAlias = Any  # any hashable value but None
Move: TypeAlias = Any  # any hashable value
AnyGame: TypeAlias = Any  # a `Game`, which core/ defines on top of this folder


class CheckedGame:
    """What `Game` does unseen: it looks over a new class, and remembers how each game was made."""

    _arguments: tuple[tuple[Any, ...], dict[str, Any]] = ((), {})
    make_sum: ClassVar[type]  # games/sums/ fills this in, since a sum is a game like any other

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        game = super().__new__(cls)
        if (args or keywords) and cls.__init__ is object.__init__:
            raise NimkitError(
                f"{cls.__name__} takes no arguments: write {cls.__name__}(), or add an __init__."
            )
        for name in ("moves", "score", "parse", "position_text", "canonical_position"):
            method = inspect.getattr_static(game, name)
            code = method.__code__ if inspect.isfunction(method) else None
            if code and code.co_argcount < 2 and not code.co_flags & inspect.CO_VARARGS:
                raise NimkitError(
                    f"{cls.__name__}.{name} needs two parameters: "
                    f"begin it with `def {name}(self, position):`."
                )
        vars(game)["_arguments"] = (args, keywords)  # so a board can offer code that makes it again
        return game

    def __add__(self, other: AnyGame) -> AnyGame:
        """Both games at once: on your turn, move in one of them."""
        return self.make_sum(self, other)

    def __radd__(self, other: AnyGame) -> AnyGame:
        return self if other == 0 else self.make_sum(other, self)  # sum(games) begins with 0

    def __repr__(self) -> str:
        args, keywords = self._arguments
        written = [*map(repr, args), *(f"{name}={value!r}" for name, value in keywords.items())]
        return f"{type(self).__name__}({', '.join(written)})"


def read_position(game: AnyGame, typed: Any = None) -> Position:
    """Where every public tool begins: check the game, and parse the position or the start."""
    check_game(game)
    position = game.parse(game.start if typed is None else typed)
    check_position(position, "The start" if typed is None else "The position")
    return position


def check_game(game: AnyGame) -> None:
    """Refuse anything but an instance of `Game` that has a start."""
    if isinstance(game, type):
        name = game.__name__
        raise NimkitError(f"{name} is a class, not a game yet: add brackets, as in {name}().")
    if not isinstance(game, CheckedGame):
        if hasattr(game, "moves") and not hasattr(game, "winner"):
            name = type(game).__name__
            raise NimkitError(f"{name} is not a Game: begin it with `class {name}(nk.Game):`.")
        raise NimkitError(f"{brief(game)} is not a game: give one such as nk.Sticks(21) first.")
    if not hasattr(game, "start") or type(game.start).__name__ == "method":
        raise NimkitError(
            f"{type(game).__name__} has no start position: add a line such as `start = 10` "
            "to the class."
        )


def check_position(position: Position, what: str) -> None:
    """Refuse a position that could not be a key in a table of answers."""
    if position is None:
        raise NimkitError(f'{what} is None, which cannot be a position: use 0, "" or () instead.')
    try:
        hash(position)
    except TypeError:
        raise NimkitError(
            f"{what} is {brief(position)}, but a position cannot be or hold a list, set or dict: "
            "use a tuple, a string or a number."
        ) from None


def legal_moves(game: AnyGame, position: Position) -> dict[Move, Position]:
    """`game.moves(position)`, checked."""
    moves: Any = game.moves(position)
    if type(moves) is not dict and not isinstance(moves, Mapping):
        cure = "return {} when the game is over, and otherwise" if moves is None else "return"
        raise NimkitError(
            f"{type(game).__name__}.moves({brief(position)}) gave {brief(moves)}"
            f"{', a list' if isinstance(moves, list) else ''}: it must {cure} "
            "a dict of {move: position after it}."
        )
    try:
        sound = None not in set(moves.values())
    except TypeError:
        sound = False
    if not sound:
        for move, after in moves.items():
            check_position(after, f"The position after {brief(move)} from {brief(position)}")
    return moves if isinstance(moves, dict) else dict(moves)


def final_score(game: AnyGame, position: Position) -> float:
    """`game.score(position)`, checked."""
    score: float = game.score(position)
    if type(score) is not int and not is_number(score):
        raise NimkitError(
            f"{type(game).__name__}.score({brief(position)}) gave {brief(score)}: it must return "
            "a number for the player who would move next (1 a win, 0 a draw, -1 a loss)."
        )
    return score


def canonical(game: AnyGame, position: Position) -> Position:
    """`game.canonical_position(position)`, checked."""
    stand_in = game.canonical_position(position)
    check_position(stand_in, f"The result of {type(game).__name__}.canonical_position")
    return stand_in


def canonical_for(game: AnyGame) -> Callable[[Position], Position]:
    """`canonical` for one game. A symmetry that it has outgrown merges nothing."""
    if has_outgrown(game, "canonical_position"):
        return lambda position: position
    return partial(canonical, game)


def read_move(game: AnyGame, position: Position, move: Any) -> tuple[Move, Position]:
    """The game's own key for a move that someone has chosen, and the position after it."""
    legal = legal_moves(game, position)
    if not legal:
        raise NimkitError(f"The game is over, so {brief(move)} cannot be played: start anew.")
    for key in find_move(legal, move):
        return key, legal[key]
    moves = list(legal)
    choices = brief(moves, 80)
    if len(moves) >= 10:
        choices = f"the {len(moves)} legal moves, such as {brief(moves[0])} or {brief(moves[-1])}"
    raise NimkitError(
        f"{brief(move)} is not a legal move at {brief(position)}: choose from {choices}."
    )


def find_move(legal: Iterable[Move], move: Any) -> list[Move]:
    """The game's own key for `move`, in a list that is empty if the move is not legal.

    >>> find_move([1, 2, 3], 2.0), find_move([1, 2, 3], True)
    ([2], [])
    """
    return [key for key in legal if same_move(key, move)][:1]


def same_move(key: Move, move: Any) -> bool:
    """Moves match by equality, but a bool matches only a bool."""
    if isinstance(key, tuple) or isinstance(move, tuple):
        both = isinstance(key, tuple) and isinstance(move, tuple)
        return both and len(key) == len(move) and all(map(same_move, key, move))
    equal = key == move  # a numpy array answers with another array
    return is_bool(equal) and bool(equal) and is_bool(key) == is_bool(move)


def loop_error(game: AnyGame, line: Iterable[Position], again: Position) -> NimkitError:
    """The complaint about a `line` of play that has come back to the position `again`."""
    played = list(line)
    loop = [*played[played.index(again) :], again]
    shown = [brief(position, 30) for position in loop]
    if len(shown) > 9:
        shown[4:-4] = ["..."]
    return NimkitError(
        f"{type(game).__name__} can go round in a loop, {' -> '.join(shown)}, so play might "
        "never end: change moves so that no position can come back."
    )


def distinct_moves(game: AnyGame, moves: dict[Move, Position], symmetry: bool) -> dict[Move, int]:
    """The first move of each kind, with the number of equivalent moves that it stands for."""
    kinds: dict[object, list[Move]] = {}
    kind_of = canonical_for(game) if symmetry else None
    for move, after in moves.items():
        kinds.setdefault(kind_of(after) if kind_of else move, []).append(move)
    return {same[0]: len(same) for same in kinds.values()}
