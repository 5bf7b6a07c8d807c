"""Ask strategies for moves. A student's code needs the guard, which is loaded on first use."""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from nimkit.core.errors import TooBig, read_seconds
from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import Strategy, Weights, is_built_in
from nimkit.core.validation import legal_moves

Result = TypeVar("Result")


class BuiltInPlayer:
    """One of our own strategies in one game. It needs no guard."""

    def __init__(self, game: Game, strategy: Any) -> None:
        self.game, self.strategy = game, strategy
        self.steady = not hasattr(strategy, "weights")  # it always gives the same answer

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        """How many times the strategy offers each move, in the game's order."""
        if not self.steady:
            return dict(self.strategy.weights(self.game, position))
        legal = legal_moves(self.game, position) if legal is None else legal
        try:
            answer = self.strategy(self.game, position)
            offered = Counter(answer if isinstance(answer, list) else [answer])
        except TooBig:
            raise
        except Exception:
            offered = Counter()
        if not offered or not offered.keys() <= legal.keys():  # as `mod4` may in another game
            return _under_guard(  # which explains the fault
                self.game, [self.strategy], 5, lambda players: dict(players[0].weights(position))
            )
        return {move: offered[move] for move in legal if move in offered}


def play_with(
    game: Game, strategies: list[Strategy], seconds: float, job: Callable[[list[Any]], Result]
) -> Result:
    """Run `job` on a player for each strategy. A student's has `seconds` for each move."""
    read_seconds(seconds)
    if all(is_built_in(each) and not isinstance(each, type) for each in strategies):
        return job([BuiltInPlayer(game, each) for each in strategies])
    return _under_guard(game, strategies, seconds, job)


def _under_guard(
    game: Game, strategies: list[Strategy], seconds: float, job: Callable[[list[Any]], Result]
) -> Result:
    # The library's one import from a layer above it. Our own strategies never come here.
    from nimkit.referee.guard.player import Player, refereeing

    players = [Player(game, each, seconds) for each in strategies]
    return refereeing(players, lambda: job(players))
