"""Find what can be proved of a whole match in a few seconds, working back from its end."""

from collections.abc import Iterable
from typing import NamedTuple

from nimkit.core.dice import chances_at, has_dice, same_value
from nimkit.core.game import Move, Position
from nimkit.core.match import Match
from nimkit.core.scores import pays_off
from nimkit.core.solver.deepening import Tactics, sign_of
from nimkit.core.solver.outcomes import UNKNOWN, Outcome, between
from nimkit.core.solver.solution import solver_for
from nimkit.core.support.limits import answers_within, at_most, current_budget, waiting_budget
from nimkit.core.turns import bounds_times
from nimkit.core.validation import final_score, legal_moves
from nimkit.referee.mistakes import Mistake
from nimkit.strategies.guessing import guess

SOLVING, DEEPENING, NAMING, GUESSING = 1.6, 1.6, 0.6, 1.0  # seconds, at most


class Oversight(NamedTuple):
    """A move that missed a short win, or allowed one. It is not proved to change the result."""

    missed: bool
    length: int  # of that win, in moves
    better: list[Move]


class Analysis:
    """`outcomes` are for the player to move at each position. Moves are numbered from 1."""

    def __init__(self, match: Match) -> None:
        self._game, self._solver = match.game, solver_for(match.game)
        self._positions, self._moves = match.positions, match.moves
        self.outcomes = [UNKNOWN] * len(self._positions)
        self._tactics: dict[int, Tactics] = {}  # at the positions that are not solved
        # No roll and no forced move can be a mistake.
        self.choices = [n for n, at in enumerate(self._positions[:-1], 1) if self._is_choice(at)]
        if match.over and not match.out_of_moves:  # a limit on play is no part of the value
            self.outcomes[-1] = Outcome(final_score(match.game, match.position))
        with waiting_budget("Reviewing", SOLVING):
            self._payoffs = pays_off(match.game) or has_dice(match.game)
            self._solve_backwards()
        with waiting_budget("Reviewing", DEEPENING), at_most(1):
            self._deepen()
        self._back_up()
        with waiting_budget("Reviewing", NAMING):
            self._judge_moves()

    def _is_choice(self, position: Position) -> bool:
        moves = legal_moves(self._game, position)
        return len(moves) > 1 and not chances_at(self._game, position, moves)

    def _latest_first(self) -> list[int]:
        return [n for n in reversed(range(len(self.outcomes))) if self.outcomes[n].value is None]

    def _solve_backwards(self) -> None:
        """Who wins, and then by how much. Each stops at a position that is too hard."""
        with at_most(0.6 if self._payoffs and not has_dice(self._game) else 0.9):
            for n in self._latest_first():
                self.outcomes[n] = between(*self._solver.bounds(self._positions[n]))
        with at_most(1):
            for n in reversed(range(len(self.outcomes))):
                if self.outcomes[n].only_who_wins and self._payoffs:
                    self.outcomes[n] = Outcome(self._solver.value(self._positions[n]))

    def _deepen(self) -> None:
        """Look for short wins at all the other positions, and then deeper at the latest."""
        for n in self._latest_first():
            current_budget().spend(1)
            self._tactics[n] = Tactics(self._game, self._positions[n])
        going = list(self._tactics.values())
        with at_most(0.65):
            while going := [each for each in going if each.result is None and each.deepen()]:
                pass
        for each in going:
            each.deepen_until_settled()

    def _back_up(self) -> None:
        for n in self._latest_first():
            moves = legal_moves(self._game, self._positions[n])
            is_roll = bool(chances_at(self._game, self._positions[n], moves))
            played = self._worth(n + 1) if n < len(self._moves) else UNKNOWN
            tactics = self._tactics.get(n)
            if len(moves) == 1 and played.value is not None:
                self.outcomes[n] = played
            elif not is_roll and (played.value or 0) > 0 and not has_dice(self._game):
                self.outcomes[n] = Outcome(1, only_who_wins=True)
            elif tactics and tactics.result and (not is_roll or tactics.result < 0):
                self.outcomes[n] = Outcome(tactics.result, only_who_wins=True)

    def _worth(self, number: int) -> Outcome:
        """The outcome after a move, for whoever made it."""
        after = self.outcomes[number]
        sign = self._solver.turns.sign(self._positions[number - 1], self._positions[number])
        return after._replace(value=after.value and sign * after.value)

    def _judge_moves(self) -> None:
        self.mistakes: dict[int, Mistake] = {}
        self.oversights: dict[int, Oversight] = {}
        self.unjudged: list[int] = []
        harmful = {}
        for number in self.choices:
            position = self._positions[number - 1]
            before, after = self.outcomes[number - 1], self._worth(number)
            vague = before.only_who_wins or after.only_who_wins
            # An expected value cannot be set against a bare win or loss.
            if before.value is None or after.value is None or (vague and has_dice(self._game)):
                self.unjudged.append(number)
                self._look_for_an_oversight(number)
                continue
            was, now = (sign_of(each) if vague else each for each in (before.value, after.value))
            if not self._is_as_good(now, was):
                harmful[number] = Mistake(position, self._moves[number - 1], [], was, now, vague)
        for done, (number, mistake) in enumerate(harmful.items()):
            with at_most(1 / (len(harmful) - done)):
                mistake.better.extend(self._better_moves(number, mistake))
            if mistake.better:
                self.mistakes[number] = mistake
            else:  # it was a mistake, but we cannot say what was right
                self.unjudged = sorted([*self.unjudged, number])

    def _better_moves(self, number: int, mistake: Mistake) -> Iterable[Move]:
        if number - 1 in self._tactics:
            return self._tactics[number - 1].wins
        solver, moves = self._solver, legal_moves(self._game, mistake.position)
        ask = solver.bounds if mistake.only_who_wins else lambda at: (solver.value(at),) * 2
        found, better = answers_within(ask, list(moves.values())), []
        for move, after in moves.items():
            if after in found:
                least, _ = bounds_times(solver.turns.sign(mistake.position, after), *found[after])
                worth = sign_of(least) if mistake.only_who_wins else least
                if self._is_as_good(worth, mistake.value_before):
                    better.append(move)
        return better

    def _is_as_good(self, worth: float, value: float) -> bool:
        return worth > value or same_value(self._game, worth, value)

    def _look_for_an_oversight(self, number: int) -> None:
        if not (tactics := self._tactics.get(number - 1)):
            return
        played = self._moves[number - 1]
        if tactics.wins and played not in tactics.wins:
            self.oversights[number] = Oversight(True, min(tactics.wins.values()), [*tactics.wins])
        elif tactics.losses.get(played, tactics.depth + 1) <= tactics.depth and tactics.open_moves:
            length = tactics.losses[played] - 1
            self.oversights[number] = Oversight(False, length, tactics.open_moves)

    def guesses(self, numbers: list[int]) -> dict[int, float]:
        """What those of these positions that are not proved seem to be worth."""
        found, wanted = {}, [n for n in numbers if self.outcomes[n].value is None]
        with waiting_budget("Reviewing", GUESSING):
            while wanted:
                position = self._positions[wanted[0]]
                with at_most(1 / len(wanted)):
                    moves = list(legal_moves(self._game, position))
                    if (value := guess(self._game, position, moves).value) is not None:
                        found[wanted[0]] = value
                # If that share of the time was too small, guess at every other position.
                wanted = wanted[1:] if wanted[0] in found or len(wanted) == 1 else wanted[::2]
        return found
