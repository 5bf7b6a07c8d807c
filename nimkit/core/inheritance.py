"""The one rule for what a subclass inherits, which every tool follows for every parent.

A fast solver, a symmetry or a sentence about the rules is written for the rules of one class. It
applies to a game only if that game has replaced none of them, in its class or on itself. The rules
are `moves`, `score`, `turn`, `chances` and whatever they might use: all that the class has, but for
its `start`, its pictures and words, and the settings that it takes as arguments.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from inspect import signature
from typing import Any

from nimkit.core.errors import NimkitError

# These are not rules, so replacing one of them changes nothing else.
SHORTCUTS = {
    "best_score",
    "canonical_position",
    "estimate",
    "fewest_positions",
    "own_opponents",
    "solver_class",
}
PICTURES = ["position_text", "position_grid", "move_cells"]
WORDS = {
    *PICTURES,
    "start",
    "draw_after",
    "entry_pace",
    "can_draw",
    "move_text",
    "parse",
    "position_look",
    "rules_in_words",
}
# Most optional methods rest on all the rules. This one is still of use under new ones.
RESTS_ON = {"position_look": PICTURES}


def ask_optional(game: Any, name: str, *arguments: Any) -> Any:
    """What the optional method `name` gives, or None if it was written for other rules.

    >>> from nimkit import Sticks
    >>> class Drawn(Sticks):
    ...     def score(self, sticks):
    ...         return 0
    >>> ask_optional(Sticks(), "fewest_positions", 9), ask_optional(Drawn(), "fewest_positions", 9)
    (10, None)
    """
    return getattr(game, name)(*arguments) if applies(game, name) else None


def applies(game: Any, name: str) -> bool:
    """Has `game` an optional method of this name, written for the rules that it has now?"""
    return callable(getattr(game, name)) and is_current(game, name)


def is_current(game: Any, name: str) -> bool:
    """Was this attribute given to `game` itself, or to a class with the rules that it has now?"""
    return name in vars(game) or same_rules(game, author_of(game, name), *RESTS_ON.get(name, ()))


def for_these_rules(parse: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """Keep a `parse` from refusing or rewriting the positions of a subclass with other moves."""

    @wraps(parse)
    def lenient(game: Any, typed: Any) -> Any:
        author = next(each for each in type(game).__mro__ if vars(each).get("parse") is lenient)
        moves_alike = type(game) is author or same_rules(
            game, author, *{*_rules_of(author)[0]} - {"score"}
        )
        if moves_alike or not _alike(typed, game.start):
            return parse(game, typed)
        try:  # text may be as a person typed it
            return parse(game, typed) if isinstance(typed, str) else typed
        except NimkitError:
            return typed

    return lenient


def _alike(one: Any, other: Any) -> bool:
    """Are these made of the same kinds of part, with text of the same length?"""
    if type(one) is not type(other) or (isinstance(one, str) and len(one) != len(other)):
        return False
    return not isinstance(one, tuple) or all(map(_alike, one, other))


def author_of(game: Any, name: str) -> type:
    """The class that gave `game` this method."""
    return next(each for each in type(game).__mro__ if name in vars(each))


def same_rules(game: Any, parent: type, *names: str) -> bool:
    """Is `game` a `parent` with these methods unchanged? By default they are all its rules."""
    kind, (methods, others) = type(game), (names, ()) if names else _rules_of(parent)
    if not vars(game).keys().isdisjoint(methods):
        return False
    return kind is parent or (
        isinstance(game, parent)
        and all(_found(kind, name) is _found(parent, name) for name in (*methods, *others))
    )


def _found(kind: type, name: str) -> Any:
    """What the class has under this name, just as it was written."""
    for each in kind.__mro__:
        if name in vars(each):
            return vars(each)[name]
    return None


@lru_cache(maxsize=64)
def _rules_of(parent: type) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Its methods, and its other attributes. Any game may hold its own values of those."""
    settings = signature(_found(parent, "__init__")).parameters.keys()
    names = [name for name in {*dir(parent)} - SHORTCUTS - WORDS if name[:2] != "__"]
    methods = {"turn", *(name for name in names if callable(getattr(parent, name)))}
    return tuple(methods), tuple({*names} - methods - settings)
