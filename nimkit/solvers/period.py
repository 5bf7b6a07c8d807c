"""In the stick game every pattern repeats in the end, and a repeated window proves it."""

from bisect import bisect
from collections.abc import Callable

from nimkit.games.checks import check_game, yes_or_no
from nimkit.games.game import Game, keeps_rules
from nimkit.games.sticks import Sticks
from nimkit.solvers.budget import LIMIT, Budget
from nimkit.support.errors import NimkitError


class Pattern:
    """A number for every pile, which `rule` works out from those of the piles one move on."""

    def __init__(self, game: Sticks, rule: Callable[[list[int]], int]) -> None:
        self.takes, self.rule = sorted(game.take), rule
        self.window = self.takes[-1]  # no move reaches further back than this
        self.terms: list[int] = []
        self.cycle: tuple[int, int] | None = None  # the pile where it starts, and its length

    def at(self, pile: int, budget: Budget) -> int:
        """The number for a pile of any size."""
        while pile >= len(self.terms) and not self.cycle:
            self.grow(budget)
        if self.cycle and pile >= len(self.terms):
            return self._repeated(pile, *self.cycle)
        return self.terms[pile]

    def grow(self, budget: Budget) -> None:
        """Work out half as many piles again, and look for a cycle in them."""
        terms, takes = self.terms, self.takes
        for pile in range(len(terms), len(terms) * 3 // 2 + 16):
            allowed = takes[: bisect(takes, pile)]
            budget.spend(4 + len(allowed) // 6)
            terms.append(self.rule([terms[pile - taken] for taken in allowed]))
        if len(terms) > self.window:
            self.cycle = self._find_cycle(budget)
        if not self.cycle and len(terms) > max(budget.limit, LIMIT) // 3:
            self.terms = []  # many questions must not fill memory
            raise budget.too_big()

    def _find_cycle(self, budget: Budget) -> tuple[int, int] | None:
        # The last window decides all that follows. If it has come before, so will all that did.
        backwards = "".join(map(chr, reversed(self.terms)))
        length = backwards.find(backwards[: self.window], 1)
        if length < 0:
            return None
        start = len(self.terms) - length
        while start and self.terms[start - 1] == self.terms[start - 1 + length]:
            start -= 1
        return start, length

    def _repeated(self, pile: int, start: int, length: int) -> int:
        return self.terms[start + (pile - start) % length]


def wins(game: Sticks) -> Pattern:
    """1 for each pile where the player to move wins, and 0 for the rest."""
    return Pattern(game, lambda after: int(0 in after if after else game.misere))


def mex(numbers: list[int]) -> int:
    """The smallest whole number that is missing.

    >>> mex([0, 1, 3]), mex([])
    (2, 0)
    """
    present, missing = set(numbers), 0
    while missing in present:
        missing += 1
    return missing


def period(sticks: Game, *, grundy: bool = False, limit: int | None = None) -> tuple[int, int]:
    """The first pile from which wins and losses (or Grundy values) repeat, and how often.

    >>> period(Sticks(take=(2, 4, 7))), period(Sticks(take=(2, 4, 7)), grundy=True)
    ((4, 3), (8, 3))
    """
    check_game(sticks)
    if not (isinstance(sticks, Sticks) and keeps_rules(sticks, Sticks)):
        raise NimkitError(
            f"A period can be proved only for the rules of Sticks, and {type(sticks).__name__} "
            "has others: give a game such as nk.Sticks(take=(1, 3, 4))."
        )
    if yes_or_no(grundy, "grundy") and sticks.misere:
        raise NimkitError(
            "Grundy values need a game where whoever cannot move loses: "
            "leave out misere=True or grundy=True."
        )
    pattern = Pattern(sticks, mex) if grundy else wins(sticks)
    with Budget("Finding the period", limit) as budget:
        if 3 * pattern.window > budget.limit:
            raise budget.too_big("try smaller amounts in take")
        while not pattern.cycle:
            pattern.grow(budget)
    return pattern.cycle
