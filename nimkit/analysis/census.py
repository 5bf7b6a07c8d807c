"""Count a game's positions and the ways it can be played."""

from dataclasses import dataclass

from nimkit.analysis.backwards import work_backwards
from nimkit.backstage.answers import canonical_for, read_position
from nimkit.backstage.shortcuts import keeps
from nimkit.backstage.work import (
    STEPS_PER_CANONICAL,
    STEPS_PER_POSITION,
    Work,
    bulk,
    counted_moves,
    refuse_if_huge,
    spend,
)
from nimkit.core.game import Game, Position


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
    start, finished, kind_of = read_position(game), 0, canonical_for(game)
    # A canonical position need not be playable, so the first one met stands for its kind.
    stand_ins = {kind_of(start): start}

    def distinct(position: Position) -> set[Position]:
        after = counted_moves(game, position).values()
        spend((STEPS_PER_CANONICAL + bulk(start)) * len(after))
        return {stand_ins.setdefault(kind_of(each), each) for each in after}

    def count_games(position: Position, counts: list[int]) -> int:
        nonlocal finished
        finished += not counts
        games = sum(counts) or 1
        spend(games.bit_length() // 128)  # in a long game the counts themselves grow huge
        return games

    with Work(f"Counting {type(game).__name__}", limit):
        if not (symmetry and has_symmetry(game)):
            refuse_if_huge(game, start, STEPS_PER_POSITION)
        games = work_backwards(game, start, count_games, distinct if symmetry else None)
    return Census(len(games), finished, games[start])


def has_symmetry(game: Game) -> bool:
    """Does the game, or a parent of it, say which positions are equivalent?"""
    return not keeps(game, Game, "canonical_position")
