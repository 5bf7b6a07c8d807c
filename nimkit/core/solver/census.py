"""Count a game's positions and the ways it can be played."""

from dataclasses import dataclass

from nimkit.core.game import Game, Position
from nimkit.core.solver.backwards import work_backwards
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
    games: int


def census(game: Game, *, symmetry: bool = False, limit: int | None = None) -> Census:
    """Count from the start. With `symmetry`, equivalent positions count once.

    >>> from nimkit import TicTacToe
    >>> census(TicTacToe())
    Census(positions=5478, finished=958, games=255168)
    """
    note_help()
    start, finished, kind_of = read_position(game), 0, canonical_for(game)
    # A canonical position need not be playable, so the first one met stands for its kind.
    stand_ins = {kind_of(start): start}

    def distinct(position: Position) -> set[Position]:
        after = counted_moves(game, position).values()
        spend(STEPS_PER_CANONICAL * len(after))
        budget.hold(size_of(position) + PER_ENTRY)
        return {stand_ins.setdefault(kind_of(each), each) for each in after}

    def count_games(position: Position, counts: list[int]) -> int:
        nonlocal finished
        finished += not counts
        games = sum(counts) or 1
        budget.hold(games.bit_length() // 7)  # in a long game the counts themselves grow huge
        return games

    with Budget(f"Counting {type(game).__name__}", limit) as budget:
        if not (symmetry and has_symmetry(game)):
            refuse_if_huge(game, start, STEPS_PER_POSITION)
        games = work_backwards(game, start, count_games, distinct if symmetry else None)
    return Census(len(games), finished, games[start])
