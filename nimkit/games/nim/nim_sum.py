"""The winning strategy for Nim (Bouton, 1901)."""

from typing import Any

from nimkit.backstage.answers import Move, read_position
from nimkit.backstage.calling import explained_by
from nimkit.core.game import Game
from nimkit.games.nim.bouton import Heaps, are_heaps, heap_sum, winning_moves
from nimkit.support.errors import NimkitError, brief
from nimkit.support.lending import lend


def _why(game: Game, position: Any, move: Move) -> str:
    heaps, misere = _read(game, position)
    winning = bool(winning_moves(heaps, misere))
    if misere and sum(size > 1 for size in heaps) < 2:
        if winning:
            return "I leave an odd number of single sticks, so the last one is yours."
        return "I face an odd number of single sticks, so all I can do is take one."
    if winning:
        return f"The nim-sum is {brief(heap_sum(heaps))}, so I make it 0."
    return "The nim-sum is already 0, so I take one stick and hope."


@explained_by(_why)
def nim_sum(game: Game, position: Any) -> list[Move]:
    """Leave a nim-sum of 0, or if no move does, take one stick from a largest heap.

    In misère play the aim changes at the very end: leave an odd number of single sticks.

    >>> from nimkit import Nim
    >>> nim_sum(Nim(), (3, 4, 5)), nim_sum(Nim(), (1, 2, 3))
    ([(0, 2)], [(2, 1)])
    """
    heaps, misere = _read(game, position)
    largest = max(heaps)
    stalling = [(heap, 1) for heap, size in enumerate(heaps) if size == largest > 0]
    return winning_moves(heaps, misere) or stalling


def _read(game: Game, typed: Any) -> tuple[Heaps, bool]:
    lend()
    heaps = read_position(game, typed)
    if not are_heaps(heaps):
        raise NimkitError(
            f"nim_sum needs a tuple of heap sizes, not {brief(heaps)}: "
            "use it with a game such as nk.Nim(3, 4, 5)."
        )
    return heaps, bool(getattr(game, "misere", False))
