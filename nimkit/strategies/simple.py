"""Two simple players: one knows nothing, and one sees only a few moves ahead."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nimkit.core.dice import has_dice
from nimkit.core.errors import is_number, whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import pays_off
from nimkit.core.searches.log import Search
from nimkit.core.searches.minimax import alphabeta
from nimkit.core.strategy import NOT_MY_MOVE, bind, explained_by, name_of
from nimkit.core.support.assistance import note_help
from nimkit.core.support.prose import count, number_words
from nimkit.core.validation import check_game, exact, legal_moves, read_position

HUGE = 2**300  # dividing by a power of 2 loses no digit of a float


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
    for the player to move. In a game of wins, draws and losses, a win outranks any guess.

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
        return self._search(game, position)[0].best_moves

    def why(self, game: Game, position: Any, move: Move) -> str:
        """How far it looked, and what it made of `move`."""
        search, scale = self._search(game, position)
        if move not in search.best_moves:
            return NOT_MY_MOVE
        looked = f"I looked {count(self.depth, 'move')} ahead"
        if 1 < len(search.best_moves) == len(game.moves(search.log.root)):
            return f"{looked}, and every move looked the same."
        worth = search.log.worth(move)
        if scale != 1 and abs(worth) >= 1:
            return f"{looked}, and saw {'a win' if worth > 0 else 'that every move loses'}."
        return f"{looked}, and no move beat this one's {number_words(worth * scale, signed=True)}."

    def _search(self, game: Game, position: Any) -> tuple[Search, float]:
        """The search, and the number that its guesses were divided by to keep them below a win."""
        look = partial(alphabeta, game, position, depth=self.depth, limit=self.limit)
        check_game(game)
        if self.evaluate is None or pays_off(game):
            return look(evaluate=self.evaluate), 1
        # With dice, guesses are averaged with wins, so they are made no smaller than they must be.
        guess = ScaledGuess(game, self.evaluate, 1 if has_dice(game) else HUGE)
        while (search := look(evaluate=guess)).best_moves and guess.largest > guess.scale:
            guess.scale = 2 * exact(guess.largest)
        return search, guess.scale

    def __repr__(self) -> str:
        return self.__name__


class ScaledGuess:
    """An `evaluate` function, divided by a `scale`."""

    def __init__(self, game: Game, evaluate: Callable[..., float], scale: float) -> None:
        self._ask, self.__name__ = bind(game, evaluate, "evaluate function"), name_of(evaluate)
        self.scale, self.largest = scale, 0.0

    def __call__(self, position: Position) -> Any:
        if not is_number(guess := self._ask(position)) or self.scale == 1 >= abs(guess):
            return guess  # the search explains one that is no number
        guess = max(-HUGE / 2, min(guess, HUGE / 2))
        self.largest = max(self.largest, abs(guess))
        return guess / self.scale
