"""Count a game's positions and the ways it can be played."""

from collections.abc import Collection
from dataclasses import dataclass
from math import inf

from nimkit.core.game import Game, Position
from nimkit.core.game_check import check_rules
from nimkit.core.solver.backwards import components
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import (
    PER_ENTRY,
    STEPS_PER_CANONICAL,
    STEPS_PER_POSITION,
    Budget,
    counted_moves,
    refuse_if_huge,
    size_of,
    spend,
)
from nimkit.core.symmetry import canonical_for, has_symmetry
from nimkit.core.validation import read_position


@dataclass(frozen=True)
class Census:
    """How many positions play can reach, how many of them are finished, and how many games."""

    positions: int
    finished: int
    games: int | float  # infinity, if a position can come back


def census(game: Game, *, symmetry: bool = False, limit: int | None = None) -> Census:
    """Count from the start. With `symmetry`, equivalent positions count once.

    >>> from nimkit import TicTacToe
    >>> census(TicTacToe())
    Census(positions=5478, finished=958, games=255168)
    """
    note_help()
    start, kind_of = read_position(game), canonical_for(game)
    check_rules(game)
    # A canonical position need not be playable, so the first one met stands for its kind.
    stand_ins = {kind_of(start): start}
    onward: dict[Position, Collection[Position]] = {}
    games: dict[Position, int] = {}
    finished, repeats = 0, False

    def follow(position: Position) -> Collection[Position]:
        after: Collection[Position] = tuple(counted_moves(game, position).values())
        if symmetry:
            spend(STEPS_PER_CANONICAL * len(after))
            budget.hold(size_of(position) + PER_ENTRY)
            after = {stand_ins.setdefault(kind_of(each), each) for each in after}
        onward[position] = after
        return after

    with Budget(f"Counting {type(game).__name__}", limit) as budget:
        if not (symmetry and has_symmetry(game)):
            refuse_if_huge(game, start, STEPS_PER_POSITION)
        for group in components(start, follow, done=games):
            for position in group:
                after = onward.pop(position)
                finished += not after
                repeats = repeats or len(group) > 1 or position in after
                games[position] = 0 if repeats else sum(map(games.__getitem__, after)) or 1
                budget.hold(games[position].bit_length() // 7)  # in a long game these grow huge
    return Census(len(games), finished, inf if repeats else games[start])
