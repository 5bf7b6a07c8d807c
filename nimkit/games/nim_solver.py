"""Nim by Bouton's theorem: the player to move loses when the heaps' binary digits pair off."""

from functools import reduce
from operator import xor
from typing import Any

from nimkit.core.errors import NimkitError, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.solver.general import Solver
from nimkit.core.solver.grundy import insist_on_a_loss
from nimkit.core.strategy import NOT_MY_MOVE, explained_by
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import current_budget, spend
from nimkit.core.validation import read_position

Heaps = tuple[int, ...]
STEPS_PER_LISTED_MOVE = 4


def are_heaps(position: Position) -> bool:
    sizes = position if isinstance(position, tuple) else ()
    return len(sizes) > 0 and all(type(size) is int and size >= 0 for size in sizes)


def heap_sum(heaps: Heaps) -> int:
    """The nim-sum: add the heaps in binary, without carrying.

    >>> heap_sum((3, 4, 5))
    2
    """
    return reduce(xor, heaps, 0)


def winning_moves(heaps: Heaps, misere: bool) -> list[tuple[int, int]]:
    """Every move that leaves a lost position. There is at most one in each heap.

    >>> winning_moves((1, 1, 5), misere=False), winning_moves((1, 1, 5), misere=True)
    ([(2, 5)], [(2, 4)])
    """
    total, big = heap_sum(heaps), sum(size > 1 for size in heaps)
    moves = []
    for heap, size in enumerate(heaps):
        leave = size ^ total
        # Misère play differs only when the other heaps are single sticks: leave an odd number.
        if misere and big == (size > 1):
            leave ^= 1
        if leave < size:
            moves.append((heap, size - leave))
    return moves


class NimSolver(Solver):
    """Answers for heaps of any size, with no search."""

    method = "nim-sum"
    game: Any  # a Nim

    def value(self, position: Heaps) -> float:
        swapped = self.game.misere and max(position) <= 1
        return 1 if bool(heap_sum(position)) != swapped else -1

    def best_moves(self, position: Heaps) -> list[Move]:
        if self.value(position) > 0:
            return winning_moves(position, self.game.misere)
        if sum(position) * STEPS_PER_LISTED_MOVE > current_budget().limit:
            raise current_budget().too_big("every move loses here, so ask only for the value")
        return [(heap, n) for heap, size in enumerate(position) for n in range(1, size + 1)]

    def distance(self, position: Heaps) -> int:
        if self.value(position) > 0:
            return min(self._wins_in(position).values(), default=0)
        # The loser takes one stick from the heap with the fewest factors of 2, and the only
        # winning answer takes one too. In misère play, one move near the end takes two.
        return sum(position) - (self.game.misere and max(position) > 1)

    def timely_moves(self, position: Heaps) -> list[Move]:
        distance = self.distance(position)
        if self.value(position) > 0:
            return [move for move, moves in self._wins_in(position).items() if moves == distance]
        slow = [(heap, n) for heap, size in enumerate(position) for n in (1, 2) if n <= size]
        spend(2 * len(slow) * len(position))
        lengths = map(self.distance, self.positions_after(position, slow))
        return [move for move, length in zip(slow, lengths, strict=True) if length == distance - 1]

    def immediate_wins(self, position: Heaps) -> list[Move]:
        wins, sticks = winning_moves(position, self.game.misere), sum(position)
        return [(heap, taken) for heap, taken in wins if taken == sticks]

    def positions_after(self, position: Heaps, moves: list[Move]) -> list[Heaps]:
        # Huge heaps have too many moves for `game.moves` to list.
        return [(*position[:at], position[at] - n, *position[at + 1 :]) for at, n in moves]

    def grundy(self, position: Heaps) -> int:
        insist_on_a_loss(self.game, (0,) * len(position))
        return heap_sum(position)

    def moves_to_grundy(self, position: Heaps, wanted: int) -> list[tuple[int, int]]:
        """They are the moves that would win if there were one more heap, of that size."""
        wins = winning_moves((*position, wanted), misere=False)
        return [(heap, taken) for heap, taken in wins if heap < len(position)]

    def _wins_in(self, position: Heaps) -> dict[Move, int]:
        """Each winning move, with the length of the game if it is played."""
        # As `distance` shows, a lost position lasts a move for each stick, or one move fewer.
        sticks, big = sum(position), sum(size > 1 for size in position)
        shorter = self.game.misere and big > 1
        wins = winning_moves(position, self.game.misere)
        return {(heap, taken): 1 + sticks - taken - shorter for heap, taken in wins}


def _why(game: Game, position: Any, move: Move) -> str:
    if move not in nim_sum(game, position):
        return NOT_MY_MOVE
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
    note_help()
    heaps = read_position(game, typed)
    if not are_heaps(heaps):
        raise NimkitError(
            f"nim_sum needs a tuple of heap sizes, not {brief(heaps)}: "
            "use it with a game such as nk.Nim(3, 4, 5)."
        )
    return heaps, bool(getattr(game, "misere", False))
