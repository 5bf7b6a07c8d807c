"""Name a move in saved progress, so that it is found again or known to be missing."""

import re
from hashlib import sha256
from typing import Any

from nimkit.core.game import Move, Position


def digest(thing: Any) -> str:
    """A short name for any value, which is the same in every kernel."""
    return sha256(_spelling(thing).encode(errors="replace")).hexdigest()[:12]


def _spelling(thing: Any) -> str:
    """Its `repr`, without the order of a set or the address of an object."""
    if isinstance(thing, set | frozenset):
        return str(sorted(map(_spelling, thing)))
    if isinstance(thing, tuple | list):
        return f"({', '.join(map(_spelling, thing))})"
    if parts := getattr(thing, "__dict__", None):
        return _spelling(sorted(parts.items()))
    return re.sub(r" at 0x\w+", "", repr(thing))


def saved_move(move: Move, after: Position) -> str:
    """A student's moves may be anything, and may come in another order in another kernel."""
    return digest((move, after))


def move_saved_as(saved: str | int, moves: dict[Move, Position]) -> Move:
    """That move again, or a `LookupError` if there is none that leads where it did."""
    if isinstance(saved, int):  # up to format 3
        return list(moves)[saved]
    return {saved_move(*each): each[0] for each in moves.items()}[saved]
