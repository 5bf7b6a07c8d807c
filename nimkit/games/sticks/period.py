"""`period`: prove where a stick game's pattern begins to repeat, and how often."""

from nimkit.analysis.grundy import mex
from nimkit.backstage.answers import check_game
from nimkit.backstage.shortcuts import keeps
from nimkit.backstage.work import Work
from nimkit.core.game import Game
from nimkit.games.sticks.pile_solver import Pattern, wins
from nimkit.games.sticks.stick_game import Sticks
from nimkit.support.arguments import yes_or_no
from nimkit.support.errors import NimkitError


def period(sticks: Game, *, grundy: bool = False, limit: int | None = None) -> tuple[int, int]:
    """The first pile from which wins and losses (or Grundy values) repeat, and how often.

    >>> period(Sticks(take=(2, 4, 7))), period(Sticks(take=(2, 4, 7)), grundy=True)
    ((4, 3), (8, 3))
    """
    check_game(sticks)
    if not (isinstance(sticks, Sticks) and keeps(sticks, Sticks)):
        raise NimkitError(
            f"A period can be proved only for the rules of Sticks, and {type(sticks).__name__} "
            "has others: give a game such as nk.Sticks(take=(1, 3, 4))."
        )
    if yes_or_no(grundy, "grundy") and sticks.misere:
        raise NimkitError(
            "Grundy values need a game where whoever cannot move loses: "
            "leave out misere=True or grundy=True."
        )
    pattern = Pattern(sticks.take, mex) if grundy else wins(sticks.take, sticks.misere)
    with Work("Finding the period", limit) as work:
        if 3 * pattern.window > work.limit:
            raise work.too_big("try smaller amounts in take")
        while not pattern.cycle:
            pattern.grow()
    return pattern.cycle
