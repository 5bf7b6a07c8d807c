"""Ask any strategy for its moves. Every tool plays through `Player`, so all treat it alike."""

import traceback
from collections import Counter
from collections.abc import Callable, KeysView
from random import Random
from typing import Any, TypeAlias

from nimkit.games.calling import bind, name_of
from nimkit.games.checks import find_move, is_number, legal_moves, same_move
from nimkit.games.errors import NimkitError, TooBig, brief
from nimkit.games.game import Game, Move, Position
from nimkit.pictures.words import count, position_words, shorten
from nimkit.strategies.guard import timed
from nimkit.strategies.slips import Slip, own_line, returning_line, wrong_answer, wrong_exception

Strategy: TypeAlias = Callable[..., Any]
Weights: TypeAlias = dict[Move, int]  # how many times each move was offered, in the game's order
SEVERAL = (list, set, frozenset, range, KeysView)
PRINTED_KEPT = 300  # characters


class Player:
    """A strategy in one game, with a student's code under guard."""

    def __init__(self, game: Game, strategy: Strategy, seconds: float = 5, name: str = "") -> None:
        self.game, self.strategy, self.seconds = game, strategy, read_seconds(seconds)
        self._ask = bind(game, strategy)
        self.name = name or name_of(strategy)
        self.built_in = is_built_in(strategy)
        self._printed, self._lines_printed = "", 0

    def weights(self, position: Position, legal: dict[Move, Position] | None = None) -> Weights:
        """The moves that the strategy offers at an unfinished position, or a `Slip`."""
        if legal is None:
            legal = legal_moves(self.game, position)
        if self.built_in and hasattr(self.strategy, "weights"):  # spares a list of every bead
            return self.strategy.weights(self.game, position)  # type: ignore[no-any-return]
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

    def take_printed(self) -> str:
        """The beginning of what the strategy has printed since this was last called."""
        lines, total = self._printed.splitlines()[:3], self._lines_printed
        self._printed, self._lines_printed = "", 0
        if not lines:
            return ""
        total = max(total, len(lines))
        lead = f"{self.name} printed {count(total, 'line')}{', beginning' * (total > len(lines))}:"
        return "\n".join([lead, *(f"  {shorten(line, 100)}" for line in lines)])

    def keep_printed(self, text: str) -> None:
        """Called by the guard with each piece that the strategy prints."""
        self._lines_printed += text.count("\n")
        self._printed += text[: PRINTED_KEPT - len(self._printed)]

    def overdue(self, position: Position, stack: traceback.StackSummary) -> Slip:
        """Called by the guard when a move has taken too long."""
        problem = (
            f"was too slow or endless, with no move after {self.seconds:g} s: look for a loop "
            f"that never ends, or allow more time with seconds={max(30, self.seconds * 10):g}"
        )
        return self._slip(position, problem, own_line(stack))

    def _answer(self, position: Position) -> Any:
        try:
            return self._ask(position)
        except (Exception, SystemExit) as error:
            if self.built_in and isinstance(error, TooBig):
                raise
            line = own_line(traceback.extract_tb(error.__traceback__))
            blank = isinstance(error, NotImplementedError)
            raise self._slip(position, wrong_exception(error), line, blank=blank) from None

    def _key(self, position: Position, legal: dict[Move, Position], move: Any, answer: Any) -> Move:
        """The game's own key for one move of an answer."""
        for key in legal:
            if key is move:
                return key
        if found := find_move(legal, move):
            return found[0]
        a_pair_as_a_list = isinstance(answer, list) and any(same_move(k, (*answer,)) for k in legal)
        if move is answer or a_pair_as_a_list:
            raise self._wrong(position, answer, wrong_answer(self.game, position, legal, answer))
        problem = f"a list that holds {wrong_answer(self.game, position, legal, move)}"
        raise self._wrong(position, answer, problem)

    def _wrong(self, position: Position, answer: Any, problem: str) -> Slip:
        printed, line = (self._printed, self._lines_printed), ""
        if not self.built_in:
            line = timed(self, lambda at: returning_line(self._ask, at, answer), position)
        self._printed, self._lines_printed = printed
        blank = answer is None or answer is ...
        return self._slip(position, f"returned {problem}", line, blank=blank)

    def _slip(self, position: Position, problem: str, line: str, *, blank: bool = False) -> Slip:
        where = position_words(self.game, position)
        slip = Slip(f"At {where}, {self.name} {problem}.{line}", position, blank=blank)
        slip.culprit = self
        return slip


def pick(weights: Weights, random: Random) -> Move:
    """Draw one move, as if from a bag that holds each as many times as its weight."""
    ticket = random.randrange(sum(weights.values()))
    for move, weight in weights.items():
        ticket -= weight
        if ticket < 0:
            return move


def is_built_in(function: Any) -> bool:
    """Is all of this code ours? `Rules` and `lookahead` may hold functions that are not."""
    module = getattr(function, "__module__", None) or ""
    return module.startswith("nimkit.") and all(map(is_built_in, getattr(function, "parts", ())))


def read_seconds(seconds: Any) -> float:
    """The time allowed for one move."""
    if not is_number(seconds) or seconds <= 0:
        raise NimkitError(f"seconds must be a number above 0, such as 5, not {brief(seconds)}.")
    return float(seconds)


def read_seed(seed: Any) -> Random:
    """The source of all chance in a game."""
    if hasattr(seed, "__index__"):
        seed = int(seed)
    if not isinstance(seed, int | float | str | None):
        raise NimkitError(f"seed must be a whole number, such as 1, not {brief(seed)}.")
    return Random(seed)
