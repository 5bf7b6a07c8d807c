"""Let two strategies play one game."""

from random import Random
from typing import Any

from nimkit.core.dice import roll
from nimkit.core.errors import TooBig, read_seed
from nimkit.core.game import Game
from nimkit.core.game_check import warn_of_doubts
from nimkit.core.match import Match
from nimkit.core.strategy import Strategy, pick
from nimkit.core.support.assistance import note_help
from nimkit.core.support.limits import Budget, keep, spend
from nimkit.core.support.tool_cache import caching
from nimkit.core.validation import legal_moves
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
    """The finished `Match`. The same `seed` breaks ties and rolls dice the same way.

    >>> from nimkit import Sticks, mod4
    >>> play_out(Sticks(9), mod4, mod4)
    Match(Sticks(9), moves=[1, 1, 3, 1, 3])
    """
    note_help()
    start, random = Match(game), read_seed(seed)
    with caching():
        warn_of_doubts(game)
        return play_with(
            game, [first, second], seconds, lambda players: finish(start, players, random, limit)
        )


def finish(match: Match, players: list[Any], random: Random, limit: int | None) -> Match:
    game, made = match.game, 0
    with Budget(f"Playing {type(game).__name__}", limit) as budget:
        while not match.out_of_moves and (legal := legal_moves(game, match.position)):
            try:
                spend(STEPS_PER_MOVE)
                keep(match.position, legal)
            except TooBig:
                cure = f"play was still going after {made:,} moves, so check that it ends"
                raise budget.too_big(cure) from None
            if chances := match.chances:
                move = roll(chances, random)
            else:
                move = pick(players[match.turn - 1].weights(match.position, legal), random)
            match, made = match.after(move), made + 1
    return match
