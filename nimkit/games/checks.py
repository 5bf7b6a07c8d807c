"""Ask a game a question, and explain the mistake if the answer makes no sense."""

import operator
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import Any

from nimkit.games.game import Game, Move, Position
from nimkit.support.errors import NimkitError, brief


def read_position(game: Game, typed: Any = None) -> Position:
    """Where every public tool begins: check the game, and parse the position or the start."""
    check_game(game)
    position = game.parse(game.start if typed is None else typed)
    check_position(position, "The start" if typed is None else "The position")
    return position


def check_game(game: object) -> None:
    """Refuse anything but an instance of `Game` that has a start."""
    if isinstance(game, type):
        name = game.__name__
        raise NimkitError(f"{name} is a class, not a game yet: add brackets, as in {name}().")
    if not isinstance(game, Game):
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


def legal_moves(game: Game, position: Position) -> dict[Move, Position]:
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


def final_score(game: Game, position: Position) -> float:
    """`game.score(position)`, checked."""
    score = game.score(position)
    if type(score) is not int and not is_number(score):
        raise NimkitError(
            f"{type(game).__name__}.score({brief(position)}) gave {brief(score)}: it must return "
            "a number for the player who would move next (1 a win, 0 a draw, -1 a loss)."
        )
    return score


def canonical(game: Game, position: Position) -> Position:
    """`game.canonical_position(position)`, checked."""
    stand_in = game.canonical_position(position)
    check_position(stand_in, f"The result of {type(game).__name__}.canonical_position")
    return stand_in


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


def loop_error(game: Game, line: Iterable[Position], again: Position) -> NimkitError:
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


def whole_number(typed: Any, what: str, least: int = 0) -> int:
    """`typed` as an int, from any kind of integer or a string of digits."""
    try:
        number = int(typed) if isinstance(typed, str) else operator.index(typed)
    except (TypeError, ValueError):
        number = least - 1
    if number < least or is_bool(typed):
        raise NimkitError(f"{what} must be a whole number, {least} or more, not {brief(typed)}.")
    return number


def whole_numbers(typed: Any, what: str, least: int = 0) -> tuple[int, ...]:
    """Several whole numbers, from a collection or from text such as "1, 3, 4"."""
    if isinstance(typed, str):
        typed = typed.strip().strip("()[]{}").replace(",", " ").split()
    return tuple(whole_number(each, what, least) for each in typed)


def yes_or_no(typed: Any, what: str) -> bool:
    """`typed` as a bool. The string "False" is true to Python, so text is refused."""
    if typed not in (True, False):
        raise NimkitError(f"{what} must be True or False, not {brief(typed)}.")
    return bool(typed)


def is_number(value: Any) -> bool:
    """Can `value` be a score? NaN cannot be compared, and False would be taken for a draw."""
    return isinstance(value, Real) and not is_bool(value) and value == value


def is_bool(value: object) -> bool:
    """Is `value` Python's True or False, or numpy's?"""
    return type(value).__name__ in ("bool", "bool_")
