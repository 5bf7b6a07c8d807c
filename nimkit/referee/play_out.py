"""Let two strategies play one game."""

from random import Random

from nimkit.backstage.answers import legal_moves, loop_error
from nimkit.backstage.sharing import remembering
from nimkit.backstage.work import Work, keep, spend
from nimkit.core.game import Game
from nimkit.core.match import Match
from nimkit.guard.player import Player, Strategy, pick, refereeing
from nimkit.support.errors import TooBig, read_seed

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
    players = [Player(game, strategy, seconds) for strategy in (first, second)]
    with remembering():
        return refereeing(players, lambda: finish(start, players, random, limit))


def finish(match: Match, players: list[Player], random: Random, limit: int | None) -> Match:
    game, line = match.game, {match.position: None}
    with Work(f"Playing {type(game).__name__}", limit) as work:
        while legal := legal_moves(game, match.position):
            try:
                spend(STEPS_PER_MOVE)
                keep(match.position, legal)
            except TooBig:
                cure = f"play was still going after {len(line):,} moves, so check that it ends"
                raise work.too_big(cure) from None
            offered = players[match.turn - 1].weights(match.position, legal)
            match = match.after(pick(offered, random))
            if match.position in line:
                raise loop_error(game, line, match.position)
            line[match.position] = None
    return match
