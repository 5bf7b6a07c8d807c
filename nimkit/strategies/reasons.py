"""Let a strategy say, in its own terms, why it chose a move."""

from collections.abc import Callable
from typing import Any, TypeVar

from nimkit.games.game import Game, Move, Position

Function = TypeVar("Function", bound=Callable[..., Any])


def explained_by(why: Callable[[Game, Position, Move], str]) -> Callable[[Function], Function]:
    """Give a strategy a `.why(game, position, move)`, which a board shows after its move."""

    def attach(strategy: Function) -> Function:
        vars(strategy)["why"] = why
        return strategy

    return attach
