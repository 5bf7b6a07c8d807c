"""Ask a game a question, and explain the mistake if the answer makes no sense."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import isclose, isfinite
from numbers import Rational
from typing import Any

from nimkit.core.errors import NimkitError, brief, is_bool, is_number
from nimkit.core.game import Game, Move, Position


def read_position(game: Game, typed: Any = None) -> Position:
    """Where every public tool begins: check the game, and parse the position or the start."""
    check_game(game)
    position = game.parse(game.start if typed is None else typed)
    check_position(position, "The start" if typed is None else "The position")
    return position


def check_game(game: Any) -> None:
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
    score: float = game.score(position)
    if type(score) is int:
        return score
    if not is_number(score):
        raise NimkitError(
            f"{type(game).__name__}.score({brief(position)}) gave {brief(score)}: it must return "
            "a number for the player who would move next (1 a win, 0 a draw, -1 a loss)."
        )
    return exact(score) if game._has_dice else score


def exact(number: Any) -> Any:
    """The fraction that a float was written for.

    >>> exact(0.1), exact(1 / 6), exact(1 - 0.9), exact(3)
    (Fraction(1, 10), Fraction(1, 6), Fraction(1, 10), 3)
    """
    if isinstance(number, Rational) or not isfinite(number):
        return number
    simple = Fraction(float(number)).limit_denominator(10**6)
    return simple if isclose(simple, number, rel_tol=1e-14) else Fraction(str(number))


def read_move(game: Game, position: Position, move: Any) -> tuple[Move, Position]:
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
