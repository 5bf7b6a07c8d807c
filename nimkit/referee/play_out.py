"""Let two strategies play one game."""

from random import Random

from nimkit.games.checks import legal_moves, loop_error
from nimkit.games.game import Game
from nimkit.games.match import Match
from nimkit.solvers.budget import Budget
from nimkit.solvers.solution import remembering
from nimkit.solvers.survey import keeping_steps
from nimkit.strategies.player import Player, Strategy, pick, read_seed, refereeing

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
    """Play on to the end."""
    game, line = match.game, {match.position: None}
    with Budget(f"Playing {type(game).__name__}", limit) as budget:
        while legal := legal_moves(game, match.position):
            steps = STEPS_PER_MOVE + keeping_steps(match.position, len(legal))
            if budget.spent + steps > budget.limit:
                cure = f"play was still going after {len(line):,} moves, so check that it ends"
                raise budget.too_big(cure)
            budget.spend(steps)
            match = match.after(
                pick(players[match.turn - 1].weights(match.position, legal), random)
            )
            if match.position in line:
                raise loop_error(game, line, match.position)
            line[match.position] = None
    return match
