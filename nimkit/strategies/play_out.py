"""Let two strategies play one game."""

from random import Random
from typing import Any

from nimkit.core.errors import TooBig, read_seed
from nimkit.core.game import Game
from nimkit.core.limits import Budget, keep, spend
from nimkit.core.match import Match
from nimkit.core.strategy import Strategy, pick
from nimkit.core.tool_cache import caching
from nimkit.core.validation import legal_moves, loop_error
from nimkit.strategies.players import play_with

STEPS_PER_MOVE = 30


def play_out(
    game: Game,
    first: Strategy,
    second: Strategy,
    *,
    seed: int | None = None,
    seconds: float = 5,
    limit: int | None = None,
) -> Match:
    """The finished `Match`. The same `seed` breaks ties the same way.

    >>> from nimkit import Sticks, mod4
    >>> play_out(Sticks(9), mod4, mod4)
    Match(Sticks(9), moves=[1, 1, 3, 1, 3])
    """
    start, random = Match(game), read_seed(seed)
    with caching():
        return play_with(
            game, [first, second], seconds, lambda players: finish(start, players, random, limit)
        )


def finish(match: Match, players: list[Any], random: Random, limit: int | None) -> Match:
    game, line = match.game, {match.position: None}
    with Budget(f"Playing {type(game).__name__}", limit) as budget:
        while legal := legal_moves(game, match.position):
            try:
                spend(STEPS_PER_MOVE)
                keep(match.position, legal)
            except TooBig:
                cure = f"play was still going after {len(line):,} moves, so check that it ends"
                raise budget.too_big(cure) from None
            offered = players[match.turn - 1].weights(match.position, legal)
            match = match.after(pick(offered, random))
            if match.position in line:
                raise loop_error(game, line, match.position)
            line[match.position] = None
    return match
