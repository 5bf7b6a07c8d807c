"""Who sits at a board, and who else could."""

from nimkit.games.calling import name_of
from nimkit.games.game import Game, Position, keeps_rules
from nimkit.games.nim import Nim
from nimkit.games.sticks import Sticks
from nimkit.games.tictactoe import TicTacToe
from nimkit.pictures.prose import shorten
from nimkit.solvers.outcomes import out_of_reach
from nimkit.strategies.expert import expert
from nimkit.strategies.nim_sum import nim_sum
from nimkit.strategies.perfect import perfect
from nimkit.strategies.player import Strategy
from nimkit.strategies.rule_list import newell_simon
from nimkit.strategies.simple import mod4, random_move

Menu = dict[str, Strategy | None]  # None is a person


def strategies_on_offer(game: Game, start: Position, given: list[Strategy | None]) -> Menu:
    """The strategies that were `given`, then the built-in ones that suit this game."""
    suited: list[Strategy] = [expert if out_of_reach(game, start) else perfect]
    if isinstance(game, Sticks) and keeps_rules(game, Sticks) and game.take == Sticks.take:
        suited.append(mod4)
    if keeps_rules(game, Nim):
        suited.append(nim_sum)
    if isinstance(game, TicTacToe) and keeps_rules(game, TicTacToe) and game.shape == (3, 3):
        suited.append(newell_simon)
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
