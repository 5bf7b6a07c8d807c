"""Play a game to its end at random, as quickly as can be."""

from bisect import bisect
from itertools import accumulate
from random import Random

from nimkit.core.errors import whole_number
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import best_score, checked_score
from nimkit.core.support.limits import LARGE_POSITION, current_budget, size_of
from nimkit.core.turns import Turns
from nimkit.core.validation import legal_moves

STEPS_PER_MOVE = 10
NUMBERS = 2_003  # in the table that games with dice draw from


class Playouts:
    """With `extra_turns`, a player who can move again usually does. That makes better guesses."""

    def __init__(self, game: Game, chance: Random, extra_turns: bool = False) -> None:
        self._game, self._chance, self._turns = game, chance, Turns(game)
        self._best_score = best_score(game)
        self._longest = whole_number(game.draw_after, "draw_after", least=1)
        # With dice, going on is often the gamble, and no gift.
        self.likes_extra_turns = extra_turns and not (self._turns.alternate or self._turns.has_dice)
        self._numbers = [chance.random() for _ in range(NUMBERS if self._turns.has_dice else 0)]

    def score(self, position: Position, trial: int, turn: int) -> float:
        """One game's score for the player to move. `turn` counts the turns before `position`.

        With dice, playouts of the same `trial` have the same luck in the same turn. So when two
        moves are compared, the luck cancels out (common random numbers).
        """
        budget, sign, step, length, size = current_budget(), 1, 0, 0, 0
        seen: set[Position] = set()
        while moves := legal_moves(self._game, position):
            if length % 4 == 0 and (size := size_of(position)) > LARGE_POSITION:
                raise budget.too_big()
            budget.spend(2 if position in seen else STEPS_PER_MOVE + len(moves) * (1 + size // 400))
            seen.add(position)
            length += 1
            if length % self._longest == 0:
                if len(seen) < self._longest:  # drawn as a `Match` is, since it has gone round
                    return 0
                seen.clear()
            if self._numbers:
                luck = self._numbers[hash((trial, turn, step)) % NUMBERS]
                after = self._by_luck(position, moves, luck)
            else:
                after = self._chance.choice(self._choices(position, moves))
            if self._turns.sign(position, after) < 0:
                sign, turn, step = -sign, turn + 1, 0
            position, step = after, step + 1
        return sign * checked_score(self._game, position, self._best_score)

    def _choices(self, position: Position, moves: dict[Move, Position]) -> list[Position]:
        if self.likes_extra_turns and self._chance.random() < 0.9:
            again = [after for after in moves.values() if self._turns.sign(position, after) > 0]
            return again or list(moves.values())
        return list(moves.values())

    def _by_luck(self, position: Position, moves: dict[Move, Position], luck: float) -> Position:
        if not (weights := self._game.chances(position)):
            return list(moves.values())[int(luck * len(moves))]
        try:
            totals = list(accumulate(weights[move] for move in moves))
            return list(moves.values())[bisect(totals, luck * totals[-1])]
        except (LookupError, TypeError):
            self._turns.chances(position, moves)  # this check is slow, and explains the fault
            raise
