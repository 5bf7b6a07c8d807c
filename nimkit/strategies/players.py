"""Ask strategies for moves. A student's code needs the guard, which is loaded on first use."""

from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from nimkit.core.errors import TooBig, read_seconds
from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import Strategy, Weights, is_built_in
from nimkit.core.validation import legal_moves

GUARD = "nimkit.referee.guard.player"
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
            explained = import_module(GUARD).Player(self.game, self.strategy)
            return dict(explained.weights(position, legal))
        return {move: offered[move] for move in legal if move in offered}


def play_with(
    game: Game, strategies: list[Strategy], seconds: float, job: Callable[[list[Any]], Result]
) -> Result:
    """Run `job` on a player for each strategy. A student's has `seconds` for each move."""
    read_seconds(seconds)
    if all(is_built_in(each) and not isinstance(each, type) for each in strategies):
        return job([BuiltInPlayer(game, each) for each in strategies])
    guard = import_module(GUARD)
    players = [guard.Player(game, each, seconds) for each in strategies]
    result: Result = guard.refereeing(players, lambda: job(players))
    return result
