"""Call a user's function with `(game, position)` or with the position alone, as it asks."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.games.game import Game, Position
from nimkit.support.errors import NimkitError, brief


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
    required = [
        each
        for each in signature.parameters.values()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]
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
