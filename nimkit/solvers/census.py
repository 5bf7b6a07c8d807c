"""Count a game's positions and the ways it can be played."""

from dataclasses import dataclass

from nimkit.games import grid
from nimkit.games.checks import canonical, legal_moves, read_position
from nimkit.games.game import Game, Position
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.solvers.backwards import work_backwards
from nimkit.solvers.budget import STEPS_PER_POSITION, Budget, bulk
from nimkit.solvers.size import refuse_if_huge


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
    start = read_position(game)
    budget = Budget(f"Counting {type(game).__name__}", limit)
    # A canonical position need not be playable, so the first one met stands for its kind.
    stand_ins = {canonical(game, start): start}
    games_from: dict[Position, int] = {}
    finished = 0
    views = len(grid.symmetries(game.shape)) if isinstance(game, TicTacToe) else 1
    steps_per_canonical = 4 + views * (1 + bulk(start))

    def distinct(position: Position) -> set[Position]:
        after = legal_moves(game, position).values()
        budget.spend(steps_per_canonical * len(after))
        return {stand_ins.setdefault(canonical(game, each), each) for each in after}

    def count_games(position: Position, counts: list[int]) -> int:
        nonlocal finished
        finished += not counts
        games = sum(counts) or 1
        budget.spend(games.bit_length() // 128)  # in a long game the counts themselves grow huge
        return games

    with budget:
        if not symmetry or type(game) is Sticks:  # no two piles are equivalent
            refuse_if_huge(game, start, budget, STEPS_PER_POSITION)
        follow = distinct if symmetry else None
        games = work_backwards(game, start, games_from, count_games, budget, follow)
    return Census(len(games_from), finished, games)
