"""Ask any strategy for its moves. Every tool plays through `Player`, so all treat it alike."""

import inspect
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from nimkit.core.errors import TooBig, brief
from nimkit.core.game import Game, Move, Position
from nimkit.core.strategy import SEVERAL, Strategy, Weights, bind, is_built_in, name_of, pick
from nimkit.core.validation import find_move, legal_moves
from nimkit.drawing.boards import look, position_words
from nimkit.referee.guard.student_errors import StudentError, exit_of, is_blank, wrong_answer
from nimkit.referee.guard.watchdog import Result, timed, watch
from nimkit.referee.guard.watched import Watched


class Player(Watched):
    """A strategy in one game, with a student's code under guard."""

    def __init__(self, game: Game, strategy: Strategy, seconds: float = 5, name: str = "") -> None:
        super().__init__(name or name_of(strategy), seconds)
        self.game, self.strategy, self._ask = game, strategy, bind(game, strategy)
        self.built_in = is_built_in(strategy)
        self._learns = self.built_in and hasattr(strategy, "weights")
        self.steady = self.built_in and not self._learns  # it always gives the same answer

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        """The moves that the strategy offers at an unfinished position, or a `StudentError`."""
        if legal is None:
            legal = legal_moves(self.game, position)
        if self._learns:  # spares a list with an entry for every bead
            return self.strategy.weights(self.game, position)  # type: ignore
        answer = self._answer(position) if self.built_in else timed(self, self._answer, position)
        if not isinstance(answer, SEVERAL) or (type(answer) is frozenset and answer in legal):
            return {self._key(position, legal, answer, answer): 1}
        if not answer:
            raise self._wrong(position, answer, "an empty list: offer at least one move")
        offered = Counter(self._key(position, legal, move, answer) for move in answer)
        return {move: offered[move] for move in legal if move in offered}

    def choose(self, position: Position, random: Random) -> Move:
        """One move, with ties broken by `random`."""
        return pick(self.weights(position), random)

    def why(self, position: Position, move: Move) -> str:
        """The strategy's own reason for `move`, if it is a strategy that gives reasons."""
        why = getattr(self.strategy, "why", None)
        if not callable(why):
            return ""
        if self.built_in:
            return str(why(self.game, position, move))
        return str(timed(self, lambda at: why(self.game, at, move), position))

    def lead(self, position: Position) -> str:
        return f"At {position_words(self.game, position)}, {self.name}"

    def given(self, position: Position) -> str:
        if self.built_in:
            return ""
        try:
            named = inspect.signature(self.strategy).bind(position).arguments
        except TypeError:
            named = inspect.signature(self.strategy).bind(self.game, position).arguments
        except ValueError:  # some of Python's own functions have no signature
            named = {"position": position}
        values = " and ".join(f"{name}={brief(value, 70)}" for name, value in named.items())
        if len(named) == 2 and "game" not in named:
            values += ", since two parameters mean (game, position)"
        return f" It was given {values}. {look(self.game, position).contract()}"

    def _answer(self, position: Position) -> Any:
        try:
            return self._ask(position)
        except (Exception, SystemExit) as error:
            if self.built_in and isinstance(error, TooBig):
                raise
            raise self.crashed(position, error) from None

    def _key(self, position: Position, legal: dict[Move, Position], move: Any, answer: Any) -> Move:
        """The game's own key for one move of an answer."""
        for key in legal:
            if key is move:
                return key
        if found := find_move(legal, move):
            return found[0]
        a_pair_as_a_list = isinstance(answer, list) and find_move(legal, tuple(answer))
        if move is answer or a_pair_as_a_list:
            raise self._wrong(position, answer, wrong_answer(self.game, position, legal, answer))
        problem = f"a list that holds {wrong_answer(self.game, position, legal, move)}"
        raise self._wrong(position, answer, problem)

    def _wrong(self, position: Position, answer: Any, problem: str) -> StudentError:
        why, line = exit_of(self.strategy, answer)
        problem, line = problem.replace("None", f"None{why}", 1), self.given(position) + line
        return self.failure(position, f"returned {problem}", line, blank=is_blank(answer))


def refereeing(players: list[Player], job: Callable[[], Result]) -> Result:
    """Run a job that asks `players` many times, then show a little of what they printed."""
    try:
        return job() if all(player.built_in for player in players) else watch(job)
    finally:
        for printed in filter(None, map(Watched.take_printed, players)):
            print(printed)
