"""A strong player for any game, which proves what it can in a second and guesses the rest."""

from functools import partial
from typing import Any, NamedTuple

from nimkit.core.errors import TooBig, read_seconds
from nimkit.core.game import Game, Move, Position
from nimkit.core.scores import pays_off
from nimkit.core.solver.deepening import Tactics
from nimkit.core.solver.general import Solver
from nimkit.core.solver.solution import solver_for
from nimkit.core.strategy import NOT_MY_MOVE, explained_by
from nimkit.core.support.limits import (
    Budget,
    answers_within,
    at_most,
    current_budget,
    read_limit,
    waiting_budget,
)
from nimkit.core.support.prose import count
from nimkit.core.support.tool_cache import cached, caching
from nimkit.core.turns import bounds_times
from nimkit.core.validation import legal_moves, read_position
from nimkit.strategies.guessing import guess_move
from nimkit.strategies.perfect import exact_reason, perfect_moves

PATIENCE = 1.6  # it takes this much longer while the game may yet prove small enough to solve


class Decision(NamedTuple):
    moves: list[Move]
    reason: str = ""  # none if the solver found these moves, since it has a reason for each


def _why(game: Game, position: Any, move: Move) -> str:
    with caching():
        position, player = read_position(game, position), _player(game, None, 1)
        moves, reason = player.decision(position)
        if move not in moves:
            return NOT_MY_MOVE
        return reason or f"I solved this exactly: {exact_reason(player.solver, position, move)}"


@explained_by(_why)
def expert(
    game: Game, position: Any, *, limit: int | None = None, seconds: float = 1
) -> list[Move]:
    """Play like `perfect` where about so many `seconds` can, and otherwise make a good guess.

    The guess uses the game's `estimate` if it has one, and else random games. With a `limit` it
    counts that many steps and ignores the clock, so it plays the same moves on any computer.

    >>> from nimkit import TicTacToe
    >>> expert(TicTacToe(), "X........")
    [4]
    >>> expert.why(TicTacToe(), "X........", 4)
    'I solved this exactly: I can force a draw but not a win, and this move keeps the draw.'
    """
    position = read_position(game, position)
    with caching():
        return list(
            _player(game, read_limit(limit), read_seconds(seconds)).decision(position).moves
        )


def _player(game: Game, limit: int | None, seconds: float) -> "Expert":
    solver = solver_for(game, limit)
    return cached((Expert, solver, seconds), partial(Expert, solver, limit, seconds))


class Expert:
    """It lasts as long as a board or a tool does, and its solver's table with it."""

    def __init__(self, solver: Solver, limit: int | None, seconds: float) -> None:
        self.solver, self._game, self._limit, self._seconds = solver, solver.game, limit, seconds
        self._is_hopeful = True  # until the solver has failed, and again once it succeeds
        self._decisions: dict[Position, Decision] = {}

    def decision(self, position: Position) -> Decision:
        """It is remembered, so that the reason is the one that the move was made for."""
        if position not in self._decisions:
            task, seconds = "Choosing a move", self._seconds * (PATIENCE if self._is_hopeful else 1)
            with Budget(task, self._limit) if self._limit else waiting_budget(task, seconds):
                self._decisions[position] = self._decide(position)
        return self._decisions[position]

    def _decide(self, position: Position) -> Decision:
        try:
            moves = legal_moves(self._game, position)
        except TooBig:  # a huge heap has too many moves to list, but it has a solver
            return Decision(perfect_moves(self.solver, position))
        if not moves or self.solver.turns.chances(position, moves):
            return Decision([])
        if len(moves) == 1:
            return Decision(list(moves), "It was my only move.")
        if best := self._perfect_moves(position, 0.05):  # a small game needs no more
            self._is_hopeful = True
            return Decision(best)

        tactics = Tactics(self._game, position)
        tactics.check_threats()
        with at_most(0.05):
            tactics.deepen_until_settled()
        if not pays_off(self._game) and tactics.wins:
            soon = count(min(tactics.wins.values()), "move")
            return Decision(list(tactics.wins), f"I proved that I can force a win in {soon}.")

        least = None
        most = 0.5 if self.solver.turns.has_dice else 0.8  # luck takes a guess long to average out
        with at_most(most if self._is_hopeful else 0.2):
            least, _ = self.solver.bounds(position)
        self._is_hopeful = least is not None
        if least is not None and (best := self._perfect_moves(position, 0.8)):
            return Decision(best)
        return self._unsolved(position, least, tactics)

    def _perfect_moves(self, position: Position, share: float) -> list[Move]:
        """Those that `perfect` would play, if this share of the budget finds them."""
        with at_most(share):
            best = perfect_moves(self.solver, position, current_budget().limit)
            # If time ran out, these keep the value but may pass over a quicker win.
            if not current_budget().is_used_up or pays_off(self._game):
                return best
        return []

    def _unsolved(self, position: Position, least: float | None, tactics: Tactics) -> Decision:
        if tactics.wins:
            return self._one_of(position, list(tactics.wins), "wins")
        if least is not None and least >= 0 and (moves := self._moves_worth(position, least)):
            return self._one_of(position, moves, "wins" if least else "at least draws")
        return self._guess(position, tactics, is_lost=least is not None and least < 0)

    def _moves_worth(self, position: Position, least: float) -> list[Move]:
        """Those that the solver has proved, on its way to proving the position."""
        moves, found = legal_moves(self._game, position), {}
        with at_most(0.4):
            found = answers_within(self.solver.bounds, list(moves.values()))
        sign = partial(self.solver.turns.sign, position)
        return [
            move
            for move, after in moves.items()
            if after in found and bounds_times(sign(after), *found[after])[0] >= min(least, 1)
        ]

    def _one_of(self, position: Position, moves: list[Move], result: str) -> Decision:
        """A proved move. If the score matters too, the one that looks to score most."""
        if not pays_off(self._game):
            return Decision(moves, f"I proved that this move {result}.")
        if len(moves) > 1:
            moves = [guess_move(self.solver, position, moves).move]
        return Decision(moves, f"I proved that this move {result}, but not the final score.")

    def _guess(self, position: Position, tactics: Tactics, is_lost: bool) -> Decision:
        if not (moves := tactics.open_moves):
            slowest = max(tactics.losses.values())
            moves = [move for move, length in tactics.losses.items() if length == slowest]
            if not pays_off(self._game):
                return Decision(moves, "I proved that I lose against best play, so I delay it.")
            moves = list(tactics.moves)
        if len(moves) == 1:
            return Decision(moves, f"I proved that every other move loses{' sooner' * is_lost}.")
        guess = guess_move(self.solver, position, moves)
        if guess.forced:
            return Decision([guess.move], "I proved that this move begins a forced win.")
        if not guess.how:
            return Decision(moves, "I had no time to compare the moves, so I chose at random.")
        known = "I proved that I lose against best play" if is_lost else "I could not solve this"
        return Decision([guess.move], f"{known}, so {guess.how} and guessed.")
