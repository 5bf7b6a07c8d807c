"""What a strategy is, and what the tools need to know of one: how to call it, and whose it is."""

import inspect
import random
from collections.abc import Callable, Iterator, KeysView
from contextlib import contextmanager
from functools import partial
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from nimkit.core.errors import PACKAGE, NimkitError, brief
from nimkit.core.game import Game, Move, Position

Function: TypeAlias = Callable[..., Any]
Strategy: TypeAlias = Callable[..., Any]
Weights: TypeAlias = dict[Move, int]  # how many times each move was offered, in the game's order
SEVERAL = (list, set, frozenset, range, KeysView)
NOT_MY_MOVE = "I would not choose that move now."  # when asked why
Same = TypeVar("Same", bound=Function)


class Guess(NamedTuple):
    """The move that looks best, where the solver has run out of time."""

    move: Move
    how: str  # what was done, as in "I played 900 random games"
    value: float | None = None  # what the position seems to be worth to the player to move
    forced: bool = False  # the move is proved to win after all


def bind(game: Game, function: Any, role: str = "strategy") -> Callable[[Position], Any]:
    """`function` as a function of the position alone. `role` names it in a complaint."""
    if not callable(function):
        raise NimkitError(
            f"The {role} should be a function, but it is {brief(function)}: write one with "
            "`def`, and give its name with no brackets or quotes, as in mine rather than mine()."
        )
    name = name_of(function)
    if isinstance(function, type):
        raise NimkitError(f"{name} is a class: make one of it with brackets, as in {name}(...).")
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # some of Python's own functions have no signature
        return function  # type: ignore[no-any-return]
    required = [each for each in signature.parameters.values() if each.default is each.empty]
    required = [each for each in required if each.kind <= each.POSITIONAL_OR_KEYWORD]
    arguments = (game,) if len(required) == 2 else ()
    try:
        signature.bind(*arguments, None)
    except TypeError:
        raise NimkitError(
            f"{name}({', '.join(signature.parameters)}) cannot be the {role}: "
            "it must take (position) or (game, position)."
        ) from None
    return partial(function, *arguments)


def name_of(function: Any) -> str:
    """What to call a function, partial, method or callable object in a sentence."""
    if isinstance(function, partial) and not hasattr(function, "__name__"):
        return name_of(function.func)
    name = str(getattr(function, "__name__", type(function).__name__))
    return "lambda" if name == "<lambda>" else name


def is_built_in(function: Any) -> bool:
    """Is all of this code ours? `Rules` and `lookahead` may hold functions that are not."""
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    ours = code is not None and code.co_filename.startswith(PACKAGE)
    return ours and all(map(is_built_in, getattr(function, "parts", ())))


def is_ours(game: Game) -> bool:
    """Is this one of nimkit's games, and no subclass of one?"""
    return type(game).__module__.startswith("nimkit.")


def explained_by(why: Callable[[Game, Position, Move], str]) -> Callable[[Same], Same]:
    """Give a strategy a `.why(game, position, move)`, which a board shows after its move."""

    def attach(strategy: Same) -> Same:
        vars(strategy)["why"] = why
        return strategy

    return attach


def pick(weights: Weights, random: Random) -> Move:
    """Draw one move, as if from a bag that holds each as many times as its weight."""
    return random.sample(list(weights), 1, counts=weights.values())[0]


@contextmanager
def random_state_restored() -> Iterator[None]:
    """What this block seeds or draws has no effect on the numbers drawn after it."""
    state = random.getstate()
    try:
        yield
    finally:
        random.setstate(state)
