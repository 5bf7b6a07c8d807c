"""The stick game for any pile, from the patterns that its wins and its distances fall into."""

from bisect import bisect

from nimkit.games.game import Move, keeps_rules
from nimkit.games.sticks import Sticks
from nimkit.solvers.budget import Budget
from nimkit.solvers.general import Solver
from nimkit.solvers.period import Pattern, wins

LARGEST_TAKE = 100_000  # past this a table of every pile is mostly piles that play never reaches


def has_patterns(game: Sticks) -> bool:
    """Do the patterns hold for this game, and are they the quick way to its answers?"""
    return keeps_rules(game, Sticks) and max(game.take) <= LARGEST_TAKE


class Distances(Pattern):
    """How long play lasts. Each turn of the cycle adds a fixed number of moves to a pile's."""

    def __init__(self, game: Sticks) -> None:
        super().__init__(game, self._count_up)
        self._lost_parity = int(game.misere)  # in normal play a loss takes an even number of moves

    def _count_up(self, after: list[int]) -> int:
        lost = [moves for moves in after if moves % 2 == self._lost_parity]
        return 1 + (min(lost) if lost else max(after, default=-1))

    def _find_cycle(self, budget: Budget) -> tuple[int, int] | None:
        end = len(self.terms)
        for length in range(1, (end - self.window) // 2 + 1):
            if self._repeats(end - 2 * length, length, budget):
                return end - 2 * length, length
        return None

    def _repeats(self, start: int, length: int, budget: Budget) -> bool:
        """Is it proved that from `start`, `length` more sticks always add the same to a pile?"""
        terms = self.terms

        def gain(pile: int) -> int:
            return terms[pile + length] - terms[pile]

        # The gains repeat over a whole window, and turn no win into a loss.
        for pile in range(start - self.window, start):
            budget.spend(4)
            if gain(pile) != gain(pile + length) or gain(pile) % 2:
                return False
        # No other move gains in a way that would make it the better one in a later turn.
        for pile in range(start, start + length):
            budget.spend(6 + len(self.takes))
            after = [pile - taken for taken in self.takes]
            lost = [each for each in after if terms[each] % 2 == self._lost_parity]
            if gain(pile) != (min(map(gain, lost)) if lost else max(map(gain, after))):
                return False
        return True

    def _repeated(self, pile: int, start: int, length: int) -> int:
        turns, place = divmod(pile - start, length)
        first, second = self.terms[start + place], self.terms[start + place + length]
        return first + turns * (second - first)


class SticksSolver(Solver):
    """Answers for piles of any size."""

    method = "period"
    game: Sticks

    def __init__(self, game: Sticks, limit: int | None = None) -> None:
        super().__init__(game, limit)
        self._wins, self._lengths = wins(game), Distances(game)

    def value(self, position: int) -> float:
        with self.working() as budget:
            return 1 if self._wins.at(position, budget) else -1

    def distance(self, position: int) -> int:
        with self.working() as budget:
            return self._lengths.at(position, budget)

    def immediate_wins(self, position: int) -> list[Move]:
        takes = self._wins.takes
        last = takes[bisect(takes, position - takes[0]) : bisect(takes, position)]
        return [] if self.game.misere else last
