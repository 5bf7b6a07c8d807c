"""The stick game for any pile: each pattern repeats in the end, as a repeated window proves."""

from bisect import bisect
from collections.abc import Callable, Iterable
from typing import Any

from nimkit.core.game import Move
from nimkit.core.solver.general import Solver
from nimkit.core.solver.grundy import insist_on_a_loss, mex
from nimkit.core.support.limits import LIMIT, current_budget, spend


class SticksSolver(Solver):
    """Answers for piles of any size."""

    method = "period"

    def __init__(self, game: Any, limit: int | None = None) -> None:
        super().__init__(game, limit)
        self._misere, self._grundy = game.misere, Pattern(game.take, mex)
        self._wins, self._lengths = wins(game.take, game.misere), Distances(game.take, game.misere)

    def value(self, position: int) -> float:
        return 1 if self._wins.at(position) else -1

    def distance(self, position: int) -> int:
        return self._lengths.at(position)

    def immediate_wins(self, position: int) -> list[Move]:
        takes = self._wins.takes
        last = takes[bisect(takes, position - takes[0]) : bisect(takes, position)]
        return [] if self._misere else last

    def grundy(self, position: int) -> int:
        """The Grundy values repeat too."""
        insist_on_a_loss(self.game, 0)
        return self._grundy.at(position)


class Pattern:
    """A number for every pile, which `rule` works out from those of the piles one move on."""

    def __init__(self, takes: Iterable[int], rule: Callable[[list[int]], int]) -> None:
        self.takes, self.rule = sorted(takes), rule
        self.window = self.takes[-1]  # no move reaches further back than this
        self.terms: list[int] = []
        self.cycle: tuple[int, int] | None = None  # the pile where it starts, and its length

    def at(self, pile: int) -> int:
        """The number for a pile of any size."""
        while pile >= len(self.terms) and not self.cycle:
            self.grow()
        if self.cycle and pile >= len(self.terms):
            return self._repeated(pile, *self.cycle)
        return self.terms[pile]

    def grow(self) -> None:
        """Work out half as many piles again, and look for a cycle in them."""
        terms, takes = self.terms, self.takes
        for pile in range(len(terms), len(terms) * 3 // 2 + 16):
            allowed = takes[: bisect(takes, pile)]
            spend(4 + len(allowed) // 6)
            terms.append(self.rule([terms[pile - taken] for taken in allowed]))
        if len(terms) > self.window:
            self.cycle = self._find_cycle()
        if not self.cycle and len(terms) > max(current_budget().limit, LIMIT) // 3:
            self.terms = []  # many questions must not fill memory
            raise current_budget().too_big()

    def _find_cycle(self) -> tuple[int, int] | None:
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


def wins(takes: Iterable[int], misere: bool) -> Pattern:
    """1 for each pile where the player to move wins, and 0 for the rest."""
    return Pattern(takes, lambda after: int(0 in after if after else misere))


class Distances(Pattern):
    """How long play lasts. Each turn of the cycle adds a fixed number of moves to a pile's."""

    def __init__(self, takes: Iterable[int], misere: bool) -> None:
        super().__init__(takes, self._count_up)
        self._lost_parity = int(misere)  # in normal play a loss takes an even number of moves

    def _count_up(self, after: list[int]) -> int:
        lost = [moves for moves in after if moves % 2 == self._lost_parity]
        return 1 + (min(lost) if lost else max(after, default=-1))

    def _find_cycle(self) -> tuple[int, int] | None:
        end = len(self.terms)
        for length in range(1, (end - self.window) // 2 + 1):
            if self._repeats(end - 2 * length, length):
                return end - 2 * length, length
        return None

    def _repeats(self, start: int, length: int) -> bool:
        """Is it proved that from `start`, `length` more sticks always add the same to a pile?"""
        terms = self.terms

        def gain(pile: int) -> int:
            return terms[pile + length] - terms[pile]

        # The gains repeat over a whole window, and turn no win into a loss.
        for pile in range(start - self.window, start):
            spend(4)
            if gain(pile) != gain(pile + length) or gain(pile) % 2:
                return False
        # No other move gains in a way that would make it the better one in a later turn.
        for pile in range(start, start + length):
            spend(6 + len(self.takes))
            after = [pile - taken for taken in self.takes]
            lost = [each for each in after if terms[each] % 2 == self._lost_parity]
            if gain(pile) != (min(map(gain, lost)) if lost else max(map(gain, after))):
                return False
        return True

    def _repeated(self, pile: int, start: int, length: int) -> int:
        turns, place = divmod(pile - start, length)
        first, second = self.terms[start + place], self.terms[start + place + length]
        return first + turns * (second - first)
