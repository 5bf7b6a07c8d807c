"""A strategy that sees only a few moves ahead."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nimkit.games.calling import bind, name_of
from nimkit.games.checks import legal_moves, whole_number
from nimkit.games.game import Game, Move
from nimkit.pictures.prose import count, number_words
from nimkit.solvers.budget import Budget
from nimkit.solvers.search import plan_search
from nimkit.solvers.walk import walk


def lookahead(
    depth: int, evaluate: Callable[..., float] | None = None, *, limit: int | None = None
) -> "Lookahead":
    """The strategy that searches `depth` moves ahead, counting both players' moves.

    Where the game is not over by then, `evaluate(position)` (by default 0) guesses the value
    for the player to move. Keep guesses between -1 and 1, or one may outweigh a real win.

    >>> from nimkit import Sticks
    >>> lookahead(2)(Sticks(), 9), lookahead(4)(Sticks(), 9)
    ([1, 2, 3], [1])
    """
    if evaluate is not None:
        bind(Game(), evaluate, "evaluate function")  # a faulty one is refused now, not mid-game
    return Lookahead(whole_number(depth, "depth", least=1), evaluate, limit)


class Lookahead:
    """What `lookahead` makes: it likes every move that its search rates highest."""

    def __init__(
        self, depth: int, evaluate: Callable[..., float] | None, limit: int | None
    ) -> None:
        self.depth, self.evaluate, self.limit = depth, evaluate, limit
        self.parts = () if evaluate is None else (evaluate,)
        self.__name__ = f"lookahead({', '.join([str(depth), *map(name_of, self.parts)])})"

    def __call__(self, game: Game, position: Any) -> list[Move]:
        ratings = self._ratings(game, position)
        best = max(ratings.values(), default=0)
        return [move for move, rating in ratings.items() if rating == best]

    def why(self, game: Game, position: Any, move: Move) -> str:
        """How far it looked, and what it made of `move`."""
        ratings = self._ratings(game, position)
        looked = f"I looked {count(self.depth, 'move')} ahead"
        if len(ratings) > 1 and len(set(ratings.values())) == 1:
            return f"{looked}, and every move looked the same."
        return f"{looked}, and no move beat this one's {number_words(ratings[move], signed=True)}."

    def _ratings(self, game: Game, position: Any) -> dict[Move, Any]:
        plan = plan_search(game, position, True, self.depth - 1, self.evaluate)
        ratings = {}
        with Budget(f"Looking {self.depth} moves ahead", self.limit) as budget:
            for move, after in legal_moves(game, plan.root).items():
                (last_step,) = deque(walk(replace(plan, root=after), budget), maxlen=1)
                ratings[move] = -(last_step.value or 0)
        return ratings

    def __repr__(self) -> str:
        return self.__name__
