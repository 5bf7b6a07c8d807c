"""A few random games, which are the same each time and soon over."""

import random
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from math import inf
from time import monotonic
from typing import Any

from nimkit.core.game import Game, Position
from nimkit.core.inheritance import same_rules
from nimkit.core.strategy import random_state_restored
from nimkit.core.support.limits import size_of, someone_waits
from nimkit.core.support.tool_cache import cached
from nimkit.core.turns import Turns
from nimkit.core.validation import final_score, legal_moves, read_position

GAMES, MOST_MOVES_LISTED = 30, 5_000
BYTES_PER_MOVE = 300  # a move to a larger position counts as several, since all are kept
FEW_GAMES = 4  # are enough where every game ends alike
SAMPLE_SECONDS = 0.3  # where a person waits; only a game with very slow moves needs them all


def sample_of(game: Game) -> "Sample":
    """One for as long as a tool runs."""
    return cached((Sample, id(game)), lambda: Sample(game))


class Sample:
    """A fault in the game only ends it early. That is for the tool that meets it to explain."""

    def __init__(self, game: Game) -> None:
        self.game, self._listed = game, 0
        self.deadline = monotonic() + SAMPLE_SECONDS if someone_waits() else inf
        self.answers: dict[tuple[str, Position], Any] = {}  # the first that each method gave
        self.lines: list[list[Position]] = []  # the last may be unfinished
        self.endings: list[tuple[float, int]] = []  # each score, and the player, 1 or 2, it is for
        is_plain = same_rules(game, Game, "score", "turn")
        with random_state_restored():
            random.seed(0)
            chance, before = random.Random(0), random.getstate()
            with suppress(Exception):
                turns = Turns(game)
                for _ in range(FEW_GAMES if is_plain else GAMES):
                    if not self._play(turns, chance):
                        break
            self.uses_random = random.getstate() != before

    def _play(self, turns: Turns, chance: random.Random) -> bool:
        """Add one game, and say whether there was room to finish it."""
        game, position, player = self.game, read_position(self.game), 1
        self.lines.append([position])
        while True:
            if callable(turn := getattr(game, "turn", None)):
                self._ask("turn", turn, position)
            if not (moves := self._ask("moves", lambda at: legal_moves(game, at), position)):
                self._ask("score", game.score, position)
                self.endings.append((final_score(game, position), player))
                return True
            weights = self._ask("chances", game.chances, position) if turns.has_dice else None
            after = chance.choice([moves[move] for move in moves if not weights or weights[move]])
            position, player = after, turns.player_after(position, after, player)
            self.lines[-1].append(position)
            self._listed += len(moves) * (1 + size_of(position) // BYTES_PER_MOVE)
            if self._listed > MOST_MOVES_LISTED or monotonic() > self.deadline:
                return False

    def _ask(self, name: str, method: Callable[[Position], Any], position: Position) -> Any:
        if (name, position) not in self.answers:
            self.answers[name, position] = copy(method(position))  # it may reuse one dict
        return self.answers[name, position]
