"""Two simple players: one knows nothing, and one sees only a few moves ahead."""

from collections.abc import Callable
from typing import Any

from nimkit.core.errors import whole_number
from nimkit.core.game import Game, Move
from nimkit.core.searches.log import Search
from nimkit.core.searches.minimax import alphabeta
from nimkit.core.strategy import bind, explained_by, name_of
from nimkit.core.support.assistance import note_help
from nimkit.core.support.prose import count, number_words
from nimkit.core.validation import legal_moves, read_position


@explained_by(lambda game, position, move: "I chose at random.")
def random_move(game: Game, position: Any) -> list[Move]:
    """Like every legal move equally. Whoever runs the game picks one."""
    note_help()
    return list(legal_moves(game, read_position(game, position)))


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
        return self._search(game, position).best_moves

    def why(self, game: Game, position: Any, move: Move) -> str:
        """How far it looked, and what it made of `move`."""
        search = self._search(game, position)
        looked = f"I looked {count(self.depth, 'move')} ahead"
        if 1 < len(search.best_moves) == len(game.moves(search.log.root)):
            return f"{looked}, and every move looked the same."
        worth = number_words(search.log.worth(move), signed=True)
        return f"{looked}, and no move beat this one's {worth}."

    def _search(self, game: Game, position: Any) -> Search:
        return alphabeta(game, position, depth=self.depth, evaluate=self.evaluate, limit=self.limit)

    def __repr__(self) -> str:
        return self.__name__
