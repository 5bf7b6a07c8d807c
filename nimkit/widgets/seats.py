"""Who sits at a board, and who else could."""

from nimkit.analysis.outcomes import out_of_reach
from nimkit.backstage.answers import Position
from nimkit.backstage.calling import name_of
from nimkit.backstage.shortcuts import own
from nimkit.core.game import Game
from nimkit.core.perfect import perfect
from nimkit.guard.player import Strategy
from nimkit.strategies.expert import expert
from nimkit.strategies.random_move import random_move
from nimkit.support.prose import shorten

Menu = dict[str, Strategy | None]  # None is a person


def strategies_on_offer(game: Game, start: Position, given: list[Strategy | None]) -> Menu:
    """The strategies that were `given`, then the built-in ones that suit this game."""
    suited: list[Strategy] = [expert if out_of_reach(game, start) else perfect]
    suited += own(game, "own_opponents") or []
    menu: Menu = {}
    for strategy in [*given, *suited, random_move]:
        if strategy is not None and not any(strategy is listed for listed in menu.values()):
            name = " ".join(shorten(name_of(strategy), 40).split())
            while name in menu:
                name += "′"
            menu[name] = strategy
    return menu


def without_spoilers(opponent: Strategy | None) -> Menu:
    """Opponents under names that give nothing away."""
    strong = perfect if opponent is None or opponent is random_move else opponent
    return {"The computer": strong, "The computer, guessing": random_move}


def name_in(menu: Menu, strategy: Strategy | None) -> str:
    """What a menu calls `strategy`."""
    return next(name for name, listed in menu.items() if listed is strategy)
