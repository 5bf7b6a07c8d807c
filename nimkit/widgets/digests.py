"""Name a move in saved progress, so that it is found again or known to be missing."""

import re
from dataclasses import fields, is_dataclass
from hashlib import sha256
from typing import Any

from nimkit.core.game import Move, Position


def digest(thing: Any) -> str:
    """A short name for any value, which is the same in every kernel."""
    return sha256(_spelling(thing).encode(errors="replace")).hexdigest()[:12]


def _spelling(thing: Any, open_objects: bool = True) -> str:
    """Its `repr`, without the order of a set or the address of an object."""
    if isinstance(thing, set | frozenset):
        return str(sorted(_spelling(each, open_objects) for each in thing))
    if isinstance(thing, tuple | list):
        return f"({', '.join(_spelling(each, open_objects) for each in thing)})"
    if is_dataclass(thing) and not isinstance(thing, type):
        compared = [getattr(thing, each.name) for each in fields(thing) if each.compare]
        return _spelling(compared, open_objects)
    if open_objects and repr(thing) == object.__repr__(thing):
        # That shows only its class. Its parts may lead back to it, so go one level down.
        return _spelling(sorted(getattr(thing, "__dict__", {}).items()), open_objects=False)
    return re.sub(r" at 0x\w+", "", repr(thing))


def saved_move(move: Move, after: Position) -> str:
    """A student's moves may be anything, and may come in another order in another kernel."""
    return digest((move, after))


def move_saved_as(saved: str | int, moves: dict[Move, Position]) -> Move:
    """That move again, or a `LookupError` if there is none that leads where it did."""
    if isinstance(saved, int):  # up to format 3
        return list(moves)[saved]
    return {saved_move(*each): each[0] for each in moves.items()}[saved]
