"""The stick game for any pile, from the patterns that its wins and its distances fall into."""

from bisect import bisect
from typing import Any

from nimkit.analysis.grundy import insist_on_a_loss, mex
from nimkit.backstage.answers import Move
from nimkit.core.solver import Solver
from nimkit.games.sticks.patterns import Distances, Pattern, wins


class SticksSolver(Solver):
    """Answers for piles of any size."""

    method = "period"

    def __init__(self, game: Any, limit: int | None = None) -> None:
        super().__init__(game, limit)
        self._misere = game.misere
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
        return Pattern(self._wins.takes, mex).at(position)
